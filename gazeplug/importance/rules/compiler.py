"""Turns a parsed script into a list of nodes, checking that conditions and numbers are not mixed up."""

from operator import and_, or_, xor
from typing import Any, NamedTuple

import numpy as np
from lark import Token, Transformer_NonRecursive, v_args

from gazeplug.importance.measures import MEASURED
from gazeplug.importance.rules.evaluation import Node
from gazeplug.importance.rules.names import EXCLUDE, Names
from gazeplug.importance.rules.syntax import Script

MAX_STEPS = 20_000

_ARITHMETIC = {"PLUS": np.add, "MINUS": np.subtract, "TIMES": np.multiply, "DIVIDE": np.divide}
_COMPARISONS: dict[str, np.ufunc] = {
    "<": np.less,
    ">": np.greater,
    **dict.fromkeys(("<=", "≤"), np.less_equal),
    **dict.fromkeys((">=", "≥"), np.greater_equal),
    **dict.fromkeys(("=", "=="), np.equal),
    **dict.fromkeys(("!=", "<>", "≠"), np.not_equal),
}


class Value(NamedTuple):
    """An expression: its node, whether it reads only size, place and saliency, and where it starts."""

    place: int
    is_flag: bool
    geometric: bool
    token: Token


Operand = Value | Token
"""A bare name stays a token until its use shows whether it is a flag or a number."""


@v_args(inline=True)
class Compiler(Transformer_NonRecursive[Token, list[int]]):
    """Has a method for each rule of the grammar. It gives the places of the selection and of `Exclude`."""

    def __init__(self, script: Script) -> None:
        super().__init__(visit_tokens=False)
        self.names, self._script = Names(script), script
        self.nodes: dict[Node, int] = {}
        self.selected: dict[str, Value] = {}
        self._defined: dict[str, Value] = {}

    def start(self, *_: object) -> list[int]:
        return [
            each.place for each in (*self.selected.values(), self._named(EXCLUDE, Token("NAME", EXCLUDE)))
        ]

    def rule(self, condition: Operand, target: Token) -> None:
        flag, name = self._flag(condition), self.names.define(target)
        geometric = flag.geometric and self._defined.get(name, flag).geometric
        self._defined[name] = self._step(or_, self._named(name, target), flag)._replace(geometric=geometric)

    def selection(self, *tokens: Token) -> None:
        for token in tokens:
            if (name := self.names.spell(token)) != EXCLUDE:
                self.selected[name] = self._flag(token)

    def either(self, left: Operand, sign: Token, right: Operand) -> Value:
        return self._step(or_, self._flag(left), self._flag(right))

    def both(self, left: Operand, sign: Token, right: Operand) -> Value:
        return self._step(and_, self._flag(left), self._flag(right))

    def negation(self, sign: Token, operand: Operand) -> Value:
        return self._step(xor, self._leaf("truth", True, sign), self._flag(operand))

    def comparison(self, *parts: Any) -> Value:
        result = self._compared(*parts[:3])
        for place in range(2, len(parts) - 2, 2):
            result = self._step(and_, result, self._compared(*parts[place : place + 3]))
        return result

    def sum(self, left: Operand, sign: Token, right: Operand) -> Value:
        return self._step(_ARITHMETIC[sign.type], self._number(left), self._number(right))

    product = sum

    def signed(self, sign: Token, operand: Operand) -> Value:
        return self.sum(self._leaf("number", 0.0, sign), sign, operand)

    def name(self, token: Token) -> Token:
        return token

    def number(self, token: Token) -> Value:
        return self._leaf("number", float(token), token)

    def truth(self, token: Token) -> Value:
        return self._leaf("truth", token.type == "TRUE", token)

    def _compared(self, left: Operand, sign: Token, right: Operand) -> Value:
        operation = _COMPARISONS[sign]
        flags = (side.is_flag if isinstance(side, Value) else side in self._defined for side in (left, right))
        if operation in (np.equal, np.not_equal) and any(flags):
            differ = self._step(xor, self._flag(left), self._flag(right))
            return self.negation(sign, differ) if operation is np.equal else differ
        sides = self._number(left), self._number(right)
        return self._differ(*sides) if operation is np.not_equal else self._step(operation, *sides)

    def _differ(self, left: Value, right: Value) -> Value:
        """Like every comparison, false where a value is missing."""
        return self._step(or_, self._step(np.less, left, right), self._step(np.greater, left, right))

    def _flag(self, operand: Operand) -> Value:
        if isinstance(operand, Value):
            if operand.is_flag:
                return operand
        elif (name := self.names.read(operand, as_number=False)) not in MEASURED:
            return self._named(name, operand)
        token = operand.token if isinstance(operand, Value) else operand
        example = token if token.type == "NAME" else "velocity"
        problem = f"this is a number, where true or false is needed. Did you mean '{example} > 0.5'?"
        raise self._script.error(token, problem)

    def _number(self, operand: Operand) -> Value:
        if isinstance(operand, Value):
            if not operand.is_flag:
                return operand
        elif (name := self.names.read(operand, as_number=True)) not in self._defined:
            return self._leaf("column", name, operand)
        problem = "this is true or false, where a number is needed. Did you mean 'and' or 'or'?"
        raise self._script.error(operand.token if isinstance(operand, Value) else operand, problem)

    def _named(self, name: str, token: Token) -> Value:
        """A name is true if it is a tag, a property other than 0, or set by an earlier rule."""
        if name in self._defined:
            return self._defined[name]._replace(token=token)
        differs = self._differ(self._leaf("column", name, token), self._leaf("number", 0.0, token))
        return self._step(or_, self._leaf("tag", name, token), differs)

    def _leaf(self, kind: str, value: object, token: Token) -> Value:
        geometric = kind in ("truth", "number") or (value in MEASURED and value != "screen_velocity")
        return Value(
            self.nodes.setdefault((kind, value, None), len(self.nodes)),
            kind in ("truth", "tag"),
            geometric,
            token,
        )

    def _step(self, operation: Any, left: Value, right: Value) -> Value:
        place = self.nodes.setdefault((operation, left.place, right.place), len(self.nodes))
        if place >= MAX_STEPS:
            raise self._script.error(right.token, f"a script may have {MAX_STEPS} operations. Shorten it.")
        return Value(
            place, operation not in _ARITHMETIC.values(), left.geometric and right.geometric, left.token
        )
