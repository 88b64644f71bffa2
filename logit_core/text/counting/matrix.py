"""A sparse reviews-by-terms matrix, kept in a few blocks of columns so that each core can take one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from logit_core.arrays import Floats, Ints
from logit_core.parallel import in_parallel

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class TermMatrix:
    blocks: list[sparse.csc_array]

    __array_ufunc__ = None  # makes numpy hand `vector @ matrix` over to us

    @property
    def shape(self) -> tuple[int, int]:
        return self.blocks[0].shape[0], self._columns[-1].stop

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.blocks[0].dtype

    def each_block(self, work: Callable[[sparse.csc_array, slice], Result]) -> list[Result]:
        return in_parallel(lambda pair: work(*pair), zip(self.blocks, self._columns, strict=True))

    def __matmul__(self, per_term: Floats) -> Floats:
        pairs = zip(self._for_products, self._columns, strict=True)
        return np.add.reduce(in_parallel(lambda pair: pair[0] @ per_term[pair[1]], pairs))

    def __rmatmul__(self, per_review: Floats) -> Floats:
        return np.concatenate(in_parallel(lambda transposed: transposed @ per_review, self._transposed))

    def __getitem__(self, index: tuple[slice, Ints]) -> "TermMatrix":
        """matrix[:, terms], for sorted term numbers."""
        _, terms = index

        def own_terms(block: sparse.csc_array, columns: slice) -> sparse.csc_array:
            return block[:, terms[(terms >= columns.start) & (terms < columns.stop)] - columns.start]

        return TermMatrix(self.each_block(own_terms))

    def __pow__(self, power: int) -> "TermMatrix":
        return TermMatrix(self.each_block(lambda block, _: with_data(block, block.data**power)))

    def column_squares(self, per_review: Floats) -> Floats:
        """per_review @ self**2, a block at a time to spare memory."""
        per_review = per_review.astype(self.dtype)
        return np.concatenate(self.each_block(lambda block, _: per_review @ with_data(block, block.data**2)))

    @cached_property
    def _columns(self) -> list[slice]:
        stops = np.cumsum([block.shape[1] for block in self.blocks]).tolist()
        return [slice(stop - block.shape[1], stop) for block, stop in zip(self.blocks, stops, strict=True)]

    @cached_property
    def _for_products(self) -> list[sparse.sparray]:
        """Most columns of a small corpus hold one review, and a product is quicker along its long rows."""
        return [self.blocks[0].tocsr()] if len(self.blocks) == 1 else self.blocks

    @cached_property
    def _transposed(self) -> list[sparse.sparray]:
        return [block.T for block in self._for_products]


def with_data(block: sparse.csc_array, data: Floats) -> sparse.csc_array:
    """New values in the same places. The positions are shared, not copied."""
    return sparse.csc_array((data, block.indices, block.indptr), shape=block.shape)
