"""A term's value in a review: (a function of its count) × (a scale for the term) ÷ (the review's length).

    weighting   function of count   scale                  length
    count       count               1                      1
    presence    1                   1                      1
    tfidf       1 + ln(count)       IDF                    Euclidean
    nb          1                   |log-count ratio|      Euclidean
    nb_ending   1 to 2, by place    |log-count ratio|^0.9  Euclidean

Dividing by the length blows a text of three words up to the size of a review. So a text under
`least_length` keeps only a share of its score, the bias included.
No value is negative, so a weight's sign is always the term's sentiment.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from logit_core.arrays import Floats, Ints, Mask
from logit_core.regression.softmax import row_spreads
from logit_core.text.counting.matrix import TermMatrix, with_data
from logit_core.text.recipe import UNSCALED

NB_SMOOTHING = 2.0  # added to each count of reviews; chosen in benchmarks/accuracy.py
ENDING_POWER = 0.9
SHORT_SHARE = 0.15  # of the training reviews are shorter than a cautious model's least length


@dataclass(frozen=True, eq=False)
class Weighting:
    """What the training reviews say about each term, and so how counts become values."""

    kind: str
    document_frequency: Ints  # [label, term]: how many training reviews of that class hold the term
    class_sizes: Ints
    known: Mask  # the terms that the model uses; the others always have the value 0
    least_length: float = 0.0

    @cached_property
    def scales(self) -> Floats:
        if self.kind == "tfidf":
            return self.known * idf(self.document_frequency.sum(axis=0), int(self.class_sizes.sum()))
        if self.kind == "nb":
            return np.where(self.known, row_spreads(self.log_count_ratios(NB_SMOOTHING)), 0.0)
        if self.kind == "nb_ending":
            return self.known * row_spreads(self.log_count_ratios(NB_SMOOTHING)) ** ENDING_POWER
        return self.known.astype(float)

    def log_count_ratios(self, smoothing: float) -> Floats:
        """Naive Bayes's weight: the log of a term's share in class 1 over its share in class 0.

        With more classes, there is one for each: over the geometric mean of the term's shares.
        """
        smoothed = self.document_frequency + smoothing
        shares = smoothed / (smoothed * self.known).sum(axis=1, keepdims=True)
        if len(shares) == 2:
            return np.log(shares[1] / shares[0])
        return (np.log(shares) - np.log(shares).mean(axis=0)).T

    def of_counts(self, counts: Ints | Floats, dtype: type = np.float64) -> Floats:
        if self.kind == "tfidf":
            return tf(counts, dtype)
        if self.kind == "nb_ending":  # its counts are of emphasis, which is 1 at the last token
            return 1 + np.minimum(counts, 1).astype(dtype)
        return counts.astype(dtype) if self.kind == "count" else np.ones(len(counts), dtype)

    def length(self, sum_of_squares: Floats) -> Floats:
        if self.kind in UNSCALED:
            return np.ones_like(sum_of_squares)
        return np.sqrt(np.where(sum_of_squares > 0, sum_of_squares, 1))

    def share_kept(self, sum_of_squares: Floats) -> Floats:
        """Of each text's score."""
        if not self.least_length:
            return np.ones(len(sum_of_squares))
        return np.minimum(np.sqrt(sum_of_squares, dtype=float) / self.least_length, 1)

    def of_new_texts(self, counts: sparse.csr_array) -> tuple[Floats, Floats, Floats]:
        """The value of each entry of `counts`; then what each text was divided by, and its share kept."""
        texts = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        values = self.of_counts(counts.data) * self.scales[counts.indices]
        squares = np.bincount(texts, values**2, counts.shape[0]).astype(float)
        lengths = np.maximum(self.length(squares), self.least_length)
        return values / lengths[texts], lengths, self.share_kept(squares)

    def of_corpus(
        self, counts: TermMatrix, dtype: type, typical: Mask | None, has_bias: bool
    ) -> tuple["Weighting", TermMatrix, Floats]:
        """The values to learn from, a block of columns on each core, and what each row then keeps.

        The `typical` rows, if any, set the least length of the weighting that is returned.
        """
        scales: Floats = self.scales.astype(dtype)

        def scaled(block: sparse.csc_array, terms: slice) -> sparse.csc_array:
            data = self.of_counts(block.data, dtype)
            data *= np.repeat(scales[terms], np.diff(block.indptr))
            return with_data(block, data)

        def sum_of_squares(block: sparse.csc_array, _: slice) -> Floats:
            return with_data(block, block.data**2) @ np.ones(block.shape[1], dtype)

        values = TermMatrix(counts.each_block(scaled))
        squares, weighting = np.add.reduce(values.each_block(sum_of_squares)), self
        if typical is not None and self.kind not in UNSCALED:
            weighting = replace(self, least_length=float(np.quantile(squares[typical], SHORT_SHARE)) ** 0.5)
        lengths, kept = weighting.length(squares), weighting.share_kept(squares)
        if not has_bias:  # the values are then the whole score, so it can learn from the shares themselves
            lengths, kept = np.maximum(lengths, weighting.least_length), np.ones_like(kept)
        values.each_block(lambda block, _: np.divide(block.data, lengths[block.indices], out=block.data))
        return weighting, values, kept


def tf(counts: Ints | Floats, dtype: type = np.float64) -> Floats:
    """Term frequency, 1 + ln(count): the tenth mention says less than the first."""
    values = np.log(counts, dtype=dtype, casting="unsafe")
    values += 1
    return values


def idf(document_frequency: Ints, reviews: int) -> Floats:
    """Inverse document frequency, smoothed as if one more review held every term."""
    return np.log((1 + reviews) / (1 + document_frequency)) + 1


def count_documents(counts: TermMatrix, labels: Ints, rows: Mask) -> Ints:
    """For each class and term, how many of the chosen rows hold it."""
    members = [(rows & (labels == label)).astype(np.int32) for label in range(labels.max() + 1)]

    def count(block: sparse.csc_array, _: slice) -> Ints:
        presence = with_data(block, np.ones_like(block.data, dtype=np.int32)).T
        return np.array([presence @ member for member in members])

    return np.hstack(counts.each_block(count))
