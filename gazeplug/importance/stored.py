"""The map's file format: JSON with one entry to a line."""

import json
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gazeplug.core.errors import FileError, InputError, number
from gazeplug.importance.combinations import Combination
from gazeplug.importance.content import Entry, MapContent
from gazeplug.importance.files import read_text
from gazeplug.importance.terms import TERMS

if TYPE_CHECKING:
    from gazeplug.importance.rules import Rules

Line = TypeVar("Line")

FORMAT = "gazeplug importance map"
VERSION = 1
MAX_BYTES = 32_000_000
WEIGHTS = (1e-30, 1e30)


def document(map: MapContent) -> dict[str, Any]:
    """The file's content as plain values."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "model": map.model,
        "learned": dict(map.learned),
        "rules": map.rules.text.split("\n") if map.rules else None,
        "terms": {name: _short(coefficient) for name, coefficient in map.terms.items()},
        "typical": _short(map.typical),
        "entries": [
            {
                "properties": list(entry.properties),
                "importance": _short(entry.importance),
                "interval": [_short(entry.low), _short(entry.high)],
                "fixations": entry.fixations,
                "fixated_s": _short(entry.fixated_s),
                "visible_s": _short(entry.visible_s),
                "ratio": _short(entry.ratio),
            }
            for entry in map.entries
        ],
        "effects": [
            {"properties": sorted(names), "factor": _short(factor)} for names, factor in map.effects.items()
        ],
    }


def text(map: MapContent) -> str:
    parts = []
    for key, value in document(map).items():
        if value and isinstance(value, list):
            lines = ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            parts.append(f'  "{key}": [\n{lines}\n  ]')
        else:
            parts.append(f'  "{key}": {json.dumps(value, ensure_ascii=False)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The fields of the `MapContent` in a file."""
    content = read_text(path, MAX_BYTES)
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT in content:
            raise FileError(f"{path} is damaged: {error}. Mend its JSON there, or learn it again.") from None
        raise FileError(f"{path} is not an importance map: {error}. `gazeplug learn` makes one.") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise FileError(f'{path} is not an importance map: it lacks "format": "{FORMAT}".')
    if stored.get("version") != VERSION:
        version = stored.get("version")
        raise FileError(
            f"{path} has version {version!r}, and this gazeplug reads {VERSION}. Upgrade gazeplug."
        )
    try:
        return _arguments(stored)
    except KeyError as error:
        raise FileError(f"{path} is damaged: {error} is missing. Mend it, or learn it again.") from None
    except (InputError, OverflowError) as error:
        raise FileError(f"{path} is damaged: {error}") from None


def _arguments(stored: dict[str, Any]) -> dict[str, Any]:
    rules = None
    if stored["rules"] is not None:
        from gazeplug.importance.rules import Rules

        rules = Rules.parse("\n".join(_items("rules", stored, str)))
    terms = _typed("terms", stored, dict)
    if unknown := sorted(terms.keys() - set(TERMS)):
        raise InputError(f"The term {unknown[0]!r} is none of {', '.join(TERMS)}.")
    return {
        "model": _typed("model", stored, str),
        "rules": rules,
        "entries": tuple(_lines("entries", stored, rules, _entry).values()),
        "effects": _lines("effects", stored, rules, lambda each: number("factor", each["factor"], *WEIGHTS)),
        "terms": {name: number(name, coefficient, -1e6, 1e6) for name, coefficient in terms.items()},
        "typical": number("typical", stored["typical"], *WEIGHTS),
        "learned": _typed("learned", stored, dict),
    }


def _lines(
    key: str, stored: dict[str, Any], rules: "Rules | None", read: Callable[[dict[str, Any]], Line]
) -> dict[Combination, Line]:
    """Refuses the slips of an edit by hand that would be without effect, and names the line of any."""
    lines: dict[Combination, Line] = {}
    selected = frozenset(rules.selection if rules else ())
    for line in _items(key, stored, dict):
        names = _items("properties", line, str)
        try:
            if (combination := frozenset(names)) in lines:
                raise InputError("it comes twice. Delete one.")
            if rules and (unknown := sorted(combination - selected)):
                raise InputError(f"the map's rules do not select {unknown[0]!r}. Mend one of the two.")
            lines[combination] = read(line)
        except InputError as error:
            raise InputError(f"in {key}, at {json.dumps(names, ensure_ascii=False)}: {error}") from None
    return lines


def _entry(stored: dict[str, Any]) -> Entry:
    # An entry that was added by hand has no sample behind it.
    stored = {"interval": [stored["importance"]] * 2, "fixations": 0, "fixated_s": 0, "visible_s": 0} | stored
    if len(interval := _typed("interval", stored, list)) != 2:
        raise InputError(f"interval is {interval!r}; it must be two numbers.")
    return Entry(
        tuple(_items("properties", stored, str)),
        number("importance", stored["importance"], *WEIGHTS),
        number("interval", interval[0], 0),
        number("interval", interval[1], 0),
        int(number("fixations", stored["fixations"], 0)),
        number("fixated_s", stored["fixated_s"], 0),
        number("visible_s", stored["visible_s"], 0),
    )


def _typed(key: str, stored: dict[str, Any], kind: type) -> Any:
    if not isinstance(stored[key], kind):
        raise InputError(f"{key} is of type {type(stored[key]).__name__}; it must be a {kind.__name__}.")
    return stored[key]


def _items(key: str, stored: dict[str, Any], kind: type) -> list[Any]:
    return [
        _typed(f"an item of {key}", {f"an item of {key}": item}, kind) for item in _typed(key, stored, list)
    ]


def _short(value: float) -> float:
    return float(f"{value:.6g}")
