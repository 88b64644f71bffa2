"""How good are a model's probabilities? Plain counting, for tables and texts alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats, Ints, Mask
from logit_core.errors import InputError
from logit_core.regression.result import Z_95
from logit_core.regression.sigmoid import logit
from logit_core.regression.softmax import likeliest
from logit_core.shown import Figure, drawing

_BANDS = 64


@dataclass(frozen=True, eq=False)
class Confusion:
    counts: Ints  # [true class, called class]

    @property
    def right(self) -> int:
        return int(self.counts.trace())

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def sizes(self) -> Ints:
        return self.counts.sum(axis=1)

    @property
    def accuracy(self) -> float:
        return float(_share(self.right, self.total))

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays inside 0 to 1 even for a few rows."""
        spread = Z_95 * (self.right * (1 - self.accuracy) + Z_95**2 / 4) ** 0.5
        middle, total = self.right + Z_95**2 / 2, self.total + Z_95**2
        return (middle - spread) / total, (middle + spread) / total

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the largest class."""
        return float(_share(self.sizes.max(), self.total))

    @property
    def beats_guessing(self) -> bool:
        """Is it right more often than the same calls, dealt out at random? The z-test of Cohen's kappa."""
        true, called = self.sizes / self.total, self.counts.sum(axis=0) / self.total
        expected = true @ called
        variance = (expected + expected**2 - true * called @ (true + called)) / self.total
        return bool(variance > 1e-15 and self.accuracy - expected > Z_95 * variance**0.5)

    @property
    def precisions(self) -> Floats:
        """For each class, the share of the rows called so that really are."""
        return _share(self.counts.diagonal(), self.counts.sum(axis=0))

    @property
    def recalls(self) -> Floats:
        """For each class, the share of its rows that were found."""
        return _share(self.counts.diagonal(), self.sizes)

    @property
    def f1_scores(self) -> Floats:
        """The harmonic mean of the two."""
        return _share(2 * self.counts.diagonal(), self.sizes + self.counts.sum(axis=0))

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recalls.mean())

    @property
    def by_chance(self) -> float:
        """The balanced accuracy of any way of guessing."""
        return 1 / len(self.counts)

    @property
    def precision(self) -> float:
        """Like the next two, of class 1."""
        return float(self.precisions[1])

    @property
    def recall(self) -> float:
        return float(self.recalls[1])

    @property
    def false_alarm_rate(self) -> float:
        return float(_share(self.counts[:, 1].sum() - self.cell(1, 1), self.total - self.sizes[1]))

    def cell(self, actual: int, predicted: int) -> int:
        return int(self.counts[actual, predicted])


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """The threshold, and all from `roc` on, are for two classes."""

    labels: Ints
    probabilities: Floats  # of class 1, or with a column for each of more classes

    def __repr__(self) -> str:
        return f"<Predictions: {len(self.labels):,} rows, {self.class_count} classes>"

    def plot_roc(self, threshold: float = 0.5) -> Figure:
        return drawing("plots").of_scores("roc", self, threshold)

    def plot_scores(self, threshold: float = 0.5) -> Figure:
        """A histogram for each class."""
        return drawing("plots").of_scores("histograms", self, threshold)

    def plot_calibration(self) -> Figure:
        return drawing("plots").of_scores("calibration", self)

    @property
    def class_count(self) -> int:
        return 2 if self.probabilities.ndim == 1 else self.probabilities.shape[1]

    def called(self, threshold: float = 0.5) -> Ints:
        return likeliest(self.probabilities, threshold)

    def confusion(self, threshold: float = 0.5) -> Confusion:
        count = self.class_count
        cells = count * self.labels + self.called(threshold)
        return Confusion(np.bincount(cells, minlength=count**2).reshape(count, count))

    def wrong(self, threshold: float = 0.5) -> Mask:
        return self.called(threshold) != self.labels

    def rows_in_cell(self, actual: int, predicted: int, threshold: float = 0.5) -> Ints:
        """The rows of one cell of the confusion matrix, the most confident first."""
        rows = np.flatnonzero((self.labels == actual) & (self.called(threshold) == predicted))
        p = self.probabilities[rows]
        doubt = p * (1 - 2 * predicted) if p.ndim == 1 else -p[:, predicted]
        return rows[np.argsort(doubt, kind="stable")]

    @cached_property
    def roc(self) -> tuple[Floats, Floats]:
        """False-alarm rate and recall, as the threshold falls past each distinct probability."""
        if self.class_count > 2:
            raise InputError("two_classes_only", name="The ROC curve", found=self.class_count)
        _, level = np.unique(-self.probabilities, return_inverse=True)
        zeros, ones = (np.insert(np.bincount(level, self.labels == k).cumsum(), 0, 0) for k in (0, 1))
        return zeros / max(zeros[-1], 1), ones / max(ones[-1], 1)

    @property
    def auc(self) -> float:
        false_alarms, recall = self.roc
        return float(np.trapezoid(recall, false_alarms))

    def histograms(self) -> tuple[Ints, Floats]:
        """How many rows of each class have a score z in each band, and the bands' edges.

        The end bands hold all that lie beyond. As with a threshold, a z on an edge belongs below it.
        """
        z = logit(self.probabilities)
        reach = np.clip(np.ceil(np.abs(z).max()), 3, 16)
        edges = reach * np.linspace(-1, 1, _BANDS + 1)
        band = np.searchsorted(edges[1:-1], z)
        return np.bincount(_BANDS * self.labels + band, minlength=2 * _BANDS).reshape(2, _BANDS), edges

    def calibration(self, bins: int = 10) -> tuple[Floats, Floats, Ints]:
        """For each occupied band of P: the mean P, the share that really is class 1, and the row count."""
        band = np.minimum((self.probabilities * bins).astype(int), bins - 1)
        sizes = np.bincount(band)
        used = sizes > 0
        said, seen = (np.bincount(band, v)[used] / sizes[used] for v in (self.probabilities, self.labels))
        return said, seen, sizes[used]


def _share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """NaN out of none."""
    with np.errstate(invalid="ignore"):
        return np.divide(part, whole)
