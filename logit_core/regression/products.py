"""Σ weight · x xᵀ over a table's rows, where x has a leading 1 for the intercept. H is such a sum.

A block of rows at a time, so that a large table is never copied, and the work stays in the processor's cache.
"""

from collections.abc import Iterator

import numpy as np

from logit_core.arrays import Floats
from logit_core.regression.losses import Pairs

_BLOCK = 15_000  # cells
_WELL_CONDITIONED = 1e-5  # the least eigenvalue, at a unit diagonal


def gram(x: Floats, weights: Floats) -> Floats:
    total = np.zeros((1 + x.shape[1], 1 + x.shape[1]))
    for roots, block in _weighted_blocks(x, weights):
        total[1:, 1:] += block.T @ block
        total[0, 1:] += roots @ block
    total[0, 0], total[1:, 0] = weights.sum(), total[0, 1:]
    return total


def gram_root(x: Floats, weights: Floats) -> Floats:
    """The triangular R for which RᵀR is that sum."""
    total = gram(x, weights)
    if is_well_conditioned(total):
        return np.linalg.cholesky(total, upper=True)
    # Columns that nearly repeat each other lose half their digits in the sum. QR never forms it.
    root = np.zeros_like(total)
    for roots, block in _weighted_blocks(x, weights):
        root = np.asarray(np.linalg.qr(np.vstack((root, np.column_stack((roots, block)))), mode="r"))
    return root


def paired_gram(x: Floats, pairs: Pairs) -> Floats:
    """H for any number of classes: such a sum for each pair, spread over the weights that it compares."""
    grams = np.array([gram(x, weights) for weights, _ in pairs])
    signs = np.array([np.outer(sides, sides) for _, sides in pairs])
    size = grams.shape[1] * signs.shape[1]
    return np.tensordot(grams, signs, (0, 0)).transpose(0, 2, 1, 3).reshape(size, size)


def paired_root(x: Floats, pairs: Pairs) -> Floats:
    """An R for which RᵀR is that H."""
    roots = [np.multiply.outer(gram_root(x, weights), sides) for weights, sides in pairs]
    return np.concatenate(roots).reshape(-1, roots[0][0].size)


def against_first(pairs: Pairs) -> Pairs:
    """With class 0's scores held at 0, as they always are where there are two classes."""
    return [(weights, sides[1:] if len(sides) > 1 else sides) for weights, sides in pairs]


def is_well_conditioned(total: Floats) -> bool:
    """Is no column of such a sum close to a mixture of the others?"""
    scale = np.sqrt(np.maximum(total.diagonal(), 1e-150))
    return bool(np.linalg.eigvalsh(total / np.outer(scale, scale))[0] > _WELL_CONDITIONED)


def with_intercept(x: Floats) -> Floats:
    return np.column_stack((np.ones(len(x)), x))


def _weighted_blocks(x: Floats, weights: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The roots of the weights, and the rows times those roots."""
    size = max(_BLOCK // (1 + x.shape[1]), 8 * x.shape[1])
    for start in range(0, len(x), size):
        roots = np.sqrt(weights[start : start + size])
        yield roots, np.einsum("ij,i->ij", x[start : start + size], roots)
