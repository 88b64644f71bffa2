"""Terms as points. With more than two classes, a term's weights are a vector, and like words lie close."""

from functools import cached_property

import numpy as np
from scipy.linalg import orthogonal_procrustes

from logit_core.arrays import Floats, Ints, Mask
from logit_core.regression.softmax import for_each_class
from logit_core.text.model import Model
from logit_core.text.selection import LEAST_WEIGHT, allowed_terms, is_borne_out, largest, leanings

_MOST_HEAVY, _MOST_COMMON, _MOST_OTHERS = 180, 40, 1500
_NEIGHBOURS = 5


class WordMap:
    """The options are those of a cloud."""

    def __init__(self, model: Model, kind: str, letters_only: bool, everything: bool) -> None:
        self.model, allowed = model, allowed_terms(model, kind, letters_only, everything)
        self._trusted: Mask = allowed.copy() if everything else allowed & is_borne_out(model)
        classes, strengths = leanings(model)
        count = len(model.class_names)
        heavy = [
            largest(strengths, self._trusted & (classes == k), _MOST_HEAVY // count) for k in range(count)
        ]
        common = largest(model.weighting.document_frequency.sum(axis=0), allowed, _MOST_COMMON)
        # The first of each list, then the second of each, and so on: that is who gets a label first.
        ranks = np.concatenate([np.arange(len(terms)) for terms in (*heavy, common)])
        in_turn = np.concatenate((*heavy, common))[np.argsort(ranks, kind="stable")]
        self.terms: Ints = np.array(list(dict.fromkeys(in_turn.tolist())), dtype=int)
        # The heavier, the likelier: a fair draw would find next to none but the rarest terms.
        luck = np.random.default_rng(0).exponential(size=len(allowed))
        allowed[self.terms] = False
        self.others: Ints = largest(strengths**2 / luck, allowed, _MOST_OTHERS)

    def places(self, terms: Ints) -> Floats:
        """Rows of (x, y). With two classes: log₁₀ of how many reviews hold the term, and its weight."""
        if self.model.has_many_classes:
            return self._vectors(terms) @ self.directions
        holders = self.model.weighting.document_frequency[:, terms].sum(axis=0)
        return np.column_stack((np.log10(np.maximum(holders, 1)), self.model.coefficients[terms]))

    def labels(self, terms: Ints) -> list[int | None]:
        """The class that each clearly speaks for."""
        classes = leanings(self.model, terms)[0]
        second, first = np.sort(for_each_class(self.model.coefficients[terms]))[:, -2:].T
        is_clear = self._trusted[terms] & (first - second >= LEAST_WEIGHT)
        return [label if is_it else None for label, is_it in zip(classes.tolist(), is_clear, strict=True)]

    def neighbours(self, term: int) -> Ints:
        """The nearest vectors, in all their dimensions, among the terms that the reviews bear out."""
        if not self.model.has_many_classes:
            return np.empty(0, dtype=int)
        others = np.setdiff1d(np.union1d(np.flatnonzero(self._trusted), self.terms), [term])
        distances = np.linalg.norm(self._vectors(others) - self._vectors(np.array([term])), axis=1)
        return others[np.argsort(distances.round(9), kind="stable")[:_NEIGHBOURS]]

    @cached_property
    def directions(self) -> Floats:
        """Where a weight of 1 for each class leads. More than three are seen from their widest side."""
        vectors, count = self._vectors(self.terms), len(self.model.class_names)
        spread = vectors.T @ vectors + 1e-9 * (np.eye(count) - 1 / count)
        plane = np.linalg.eigh(spread).eigenvectors[:, -2:]
        # Turned so that the classes come round clockwise, from the lower left to the lower right.
        angles = 1.5 * np.pi - 2 * np.pi * (np.arange(count) + 0.5) / count
        return plane @ orthogonal_procrustes(plane, np.column_stack((np.cos(angles), np.sin(angles))))[0]

    @property
    def share_shown(self) -> float:
        """Of the vectors' squared lengths, how much the plane keeps."""
        whole = (self._vectors(self.terms) ** 2).sum()
        return float((self.places(self.terms) ** 2).sum() / whole) if whole else 1.0

    def _vectors(self, terms: Ints) -> Floats:
        """Adding a constant to a term's weights changes nothing, so it must not move the term."""
        weights = self.model.coefficients[terms]
        return weights - weights.mean(axis=1, keepdims=True)
