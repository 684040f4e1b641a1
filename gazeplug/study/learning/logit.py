"""Fits a conditional logit (McFadden 1974) with a Gaussian prior, by Newton's method.

A row's utility is its combination's share of the parameters, plus its terms times their coefficients.
Its chance to win its group is the softmax of the utilities. The posterior is log-concave, so the fit
does not depend on where it starts.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gazeplug.core.grid import Floats, Indices

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROUNDS = 100
_CLOSE = 1e-4  # of the log posterior, in which a fixation weighs about 0.3
_GROUPS_AT_ONCE = 2048


class Block(NamedTuple):
    """Choice sets. No group is empty.

    Attributes:
        starts: each group's first row, and then the number of rows.
        combination: each row's place in the design.
        terms: shape (terms, rows).
        won: the seconds that each row won.
        offset: a known part of the utility.
    """

    starts: Indices
    combination: Indices
    terms: Floats
    won: Floats
    offset: Floats | float = 0.0


class Logit:
    """`design` has shape (combinations, effects). Parameters are the effects, then the coefficients."""

    def __init__(self, design: "csr_array") -> None:
        self.design, self._transposed = design, design.T.tocsr()

    def expected(self, block: Block, parameters: Floats) -> tuple[float, Floats, Floats]:
        """The log likelihood, and each row's chance and expected seconds."""
        effects = self.design.shape[1]
        utility = (self.design @ parameters[:effects]).take(block.combination)
        utility += parameters[effects:] @ block.terms + block.offset
        firsts, sizes = block.starts[:-1], np.diff(block.starts)
        utility -= np.maximum.reduceat(utility, firsts).repeat(sizes)
        odds = np.exp(utility)
        sums, stakes = np.add.reduceat(odds, firsts), np.add.reduceat(block.won, firsts)
        odds /= sums.repeat(sizes)
        return float(block.won @ utility - stakes @ np.log(sums)), odds, odds * stakes.repeat(sizes)

    def gradient(self, blocks: Sequence[Block], parameters: Floats) -> Floats:
        """Of the log likelihood."""
        return self._posterior(blocks, parameters, np.zeros(len(parameters)))[1]

    def information(self, blocks: Sequence[Block], parameters: Floats) -> Floats:
        """The observed information: minus the Hessian of the log likelihood."""
        from scipy.sparse import csr_array

        (combinations, effects), total = self.design.shape, np.zeros((len(parameters),) * 2)
        sums = np.zeros((1 + len(parameters) - effects, combinations))
        for block in blocks:
            _, chance, seconds = self.expected(block, parameters)
            firsts, weighted = block.starts[:-1], block.terms * seconds
            sums += [np.bincount(block.combination, row, combinations) for row in (seconds, *weighted)]
            total[effects:, effects:] += weighted @ block.terms.T
            shares = csr_array((chance, block.combination, block.starts), (len(firsts), combinations))
            mean_terms = np.add.reduceat(block.terms * chance, firsts, axis=1).T
            roots = np.sqrt(np.add.reduceat(block.won, firsts))[:, None]
            for start in range(0, len(firsts), _GROUPS_AT_ONCE):
                part = slice(start, start + _GROUPS_AT_ONCE)
                means = np.hstack([(shares[part] @ self.design).toarray(), mean_terms[part]]) * roots[part]
                total -= means.T @ means
        total[:effects, :effects] += (self._transposed @ self.design.multiply(sums[0][:, None])).toarray()
        mixed = self._transposed @ sums[1:].T
        total[:effects, effects:] += mixed
        total[effects:, :effects] += mixed.T
        return total

    def fit(
        self, blocks: Sequence[Block], precision: Floats, near: tuple[Floats, Floats] | None = None
    ) -> Floats:
        """The MAP estimate. `near` is a starting point, with about the `information` there."""
        parameters, information = near or (np.zeros(len(precision)), None)
        value, gradient = self._posterior(blocks, parameters, precision)
        inverse = None if information is None else np.linalg.inv(information + np.diag(precision))
        gain = np.inf
        for _ in range(_ROUNDS):
            # The Hessian is costly, so the old one serves as long as each step gains much less than the last.
            if inverse is None or gradient @ inverse @ gradient > gain / 5:
                inverse = np.linalg.inv(self.information(blocks, parameters) + np.diag(precision))
            step = inverse @ gradient
            if (gain := float(gradient @ step)) < _CLOSE:
                return parameters + step
            while (tried := self._posterior(blocks, parameters + step, precision))[0] < value:
                step /= 2
            parameters, (value, gradient) = parameters + step, tried
        return parameters

    def _posterior(
        self, blocks: Sequence[Block], parameters: Floats, precision: Floats
    ) -> tuple[float, Floats]:
        combinations, effects = self.design.shape
        gradient, surplus = -precision * parameters, np.zeros(combinations)
        value = float(gradient @ parameters) / 2
        for block in blocks:
            likelihood, _, seconds = self.expected(block, parameters)
            unexpected = block.won - seconds
            value += likelihood
            surplus += np.bincount(block.combination, unexpected, combinations)
            gradient[effects:] += block.terms @ unexpected
        gradient[:effects] += self._transposed @ surplus
        return value, gradient
