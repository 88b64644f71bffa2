"""How good are a model's probabilities? Plain counting, for tables and texts alike."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logit_core.arrays import Floats, Ints, Mask
from logit_core.regression.fitting import Z_95
from logit_core.regression.sigmoid import classify, logit

_BANDS = 64


@dataclass(frozen=True)
class Confusion:
    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @property
    def right(self) -> int:
        return self.true_negatives + self.true_positives

    @property
    def total(self) -> int:
        return self.right + self.false_positives + self.false_negatives

    @property
    def accuracy(self) -> float:
        return _share(self.right, self.total)

    @property
    def accuracy_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays inside 0 to 1 even for a few rows."""
        spread = Z_95 * (self.right * (1 - self.accuracy) + Z_95**2 / 4) ** 0.5
        middle, total = self.right + Z_95**2 / 2, self.total + Z_95**2
        return (middle - spread) / total, (middle + spread) / total

    @property
    def baseline(self) -> float:
        """The accuracy of always guessing the larger class."""
        ones = self.true_positives + self.false_negatives
        return _share(max(ones, self.total - ones), self.total)

    @property
    def beats_guessing(self) -> bool:
        """Any way of guessing calls both classes positive equally often. The z-test of those two shares."""
        ones, called = self.true_positives + self.false_negatives, self.true_positives + self.false_positives
        if ones in (0, self.total):
            return False
        pooled = called / self.total
        error = (pooled * (1 - pooled) * (1 / ones + 1 / (self.total - ones))) ** 0.5
        return self.recall - self.false_alarm_rate > Z_95 * error

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def false_alarm_rate(self) -> float:
        return _share(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + 1 - self.false_alarm_rate) / 2

    def cell(self, actual: int, predicted: int) -> int:
        rows = (self.true_negatives, self.false_positives), (self.false_negatives, self.true_positives)
        return rows[actual][predicted]


@dataclass(frozen=True, eq=False)
class Predictions:
    labels: Ints
    probabilities: Floats

    def called(self, threshold: float = 0.5) -> Mask:
        return classify(self.probabilities, threshold)

    def confusion(self, threshold: float = 0.5) -> Confusion:
        cells = 2 * self.labels + self.called(threshold)
        return Confusion(*np.bincount(cells, minlength=4).tolist())

    def wrong(self, threshold: float = 0.5) -> Mask:
        return self.called(threshold) != self.labels

    def rows_in_cell(self, actual: int, predicted: int, threshold: float = 0.5) -> Ints:
        """The rows of one cell of the confusion matrix, the most confident first."""
        rows = np.flatnonzero((self.labels == actual) & (self.called(threshold) == predicted))
        return rows[np.argsort(self.probabilities[rows] * (1 - 2 * predicted), kind="stable")]

    @cached_property
    def roc(self) -> tuple[Floats, Floats]:
        """False-alarm rate and recall, as the threshold falls past each distinct probability."""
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


def _share(part: int, whole: int) -> float:
    return part / whole if whole else float("nan")
