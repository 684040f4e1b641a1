"""Options that several commands share. Each group is a function whose parameters are its options."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

Function = Callable[..., Any]


def with_options(**groups: Function) -> Callable[[Function], Function]:
    """Show typer each group's options in the place of the parameter of its name, which gets its result."""

    def decorate(function: Function) -> Function:
        members = {name: inspect.signature(group).parameters for name, group in groups.items()}
        parameters = [
            each.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, parameter in inspect.signature(function).parameters.items()
            for each in (members[name].values() if name in groups else [parameter])
        ]

        @functools.wraps(function)
        def expanded(**values: Any) -> Any:
            results = {name: groups[name](**{it: values.pop(it) for it in members[name]}) for name in groups}
            return function(**values, **results)

        expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        expanded.__annotations__ = {each.name: each.annotation for each in parameters}
        return expanded

    return decorate
