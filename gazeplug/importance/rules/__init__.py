"""Rule scripts, which turn raw properties into a few true-or-false ones (Bernhard et al., section 5.1)."""

import os
import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
from lark.exceptions import VisitError
from numpy.typing import NDArray

from gazeplug.core.errors import InputError
from gazeplug.importance.features import Features
from gazeplug.importance.files import read_text
from gazeplug.importance.rules.compiler import Compiler
from gazeplug.importance.rules.evaluation import evaluate
from gazeplug.importance.rules.syntax import RuleError, Script

__all__ = ["RuleError", "Rules"]

MAX_LENGTH = 200_000


class Rules:
    """A compiled rule script. Make one with `parse` or `load`.

    Attributes:
        text: the script.
        name: what messages and results call it.
        selection: the selected properties, without `Exclude`.
        geometric: those of them that depend only on size, place on screen and saliency.
    """

    def __init__(self, text: str, name: str = "rules") -> None:
        if not isinstance(text, str):
            raise InputError(f"The script is {type(text).__name__}, not text. For a file, use Rules.load.")
        if len(text) > MAX_LENGTH:
            raise RuleError(f"{name} has {len(text)} letters; a script may have {MAX_LENGTH}. Shorten it.")
        self.text, self.name = re.sub(r"\r\n?", "\n", text), name
        script = Script(self.text, name)
        compiler = Compiler(script)
        try:
            self._outputs = compiler.transform(script.tree())
        except VisitError as error:
            raise error.orig_exc from None
        self._names, self._nodes, self.selection = (
            compiler.names,
            list(compiler.nodes),
            tuple(compiler.selected),
        )
        self.geometric = frozenset(name for name, value in compiler.selected.items() if value.geometric)

    @classmethod
    def parse(cls, text: str, name: str = "rules") -> "Rules":
        """Compile a script. A `RuleError` gives the line and column of its first fault."""
        return cls(text, name)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Rules":
        """Compile a UTF-8 file."""
        return cls(read_text(path, 4 * MAX_LENGTH), Path(path).name)

    def apply(self, features: Features) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The selected properties as (len(selection), rows), and `Exclude` as (rows,)."""
        outputs = evaluate(self._nodes, self._outputs, features)
        return outputs[:-1], outputs[-1]

    def missing(self, tags: Collection[str], numbers: Collection[str]) -> list[str]:
        """A sentence for each name that the script reads and that is not among those given."""
        return self._names.missing(tags, numbers)

    def __reduce__(self) -> tuple[type["Rules"], tuple[str, str]]:
        """Worker processes get the text, and compile it themselves."""
        return Rules, (self.text, self.name)

    def __repr__(self) -> str:
        return f"<Rules {self.name}: {', '.join(self.selection)}>"
