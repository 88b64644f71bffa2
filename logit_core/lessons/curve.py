"""Regression on one input, for drawing: the S-curve, or what stands in for it when no best fit exists."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logit_core.arrays import Floats, Ints
from logit_core.evaluation import Predictions
from logit_core.regression.fitting import fit
from logit_core.regression.result import Fit
from logit_core.regression.separation import Gap, find_gap
from logit_core.regression.sigmoid import sigmoid

Shape = Literal["empty", "one_row", "one_class", "same_x", "separable", "tied", "flat", "falling", "rising"]


@dataclass(frozen=True)
class Line:
    """z = slope · x + intercept"""

    slope: float
    intercept: float

    @property
    def theta(self) -> Floats:
        return np.array([self.intercept, self.slope], dtype=float)

    def at(self, x: ArrayLike) -> Floats:
        return self.slope * np.asarray(x, dtype=float) + self.intercept

    def reaches(self, level: float) -> float | None:
        return (level - self.intercept) / self.slope if self.slope else None

    def outline(self, low: float, high: float) -> tuple[Floats, Floats]:
        """Points along σ(z), with extra ones where it is steep."""
        x = np.linspace(low, high, 41)
        if self.slope:
            bend = (np.linspace(-7, 7, 57) - self.intercept) / self.slope
            x = np.union1d(x, bend[(bend > low) & (bend < high)])
        return x, sigmoid(self.at(x))


@dataclass(frozen=True, eq=False)
class Curve:
    x: Floats
    y: Ints
    shape: Shape
    fit: Fit | None = None  # where a best fit exists
    gap: Gap | None = None  # where the classes are separable

    @property
    def line(self) -> Line | None:
        if self.fit is None:
            return None
        return Line(0.0 if self.shape == "flat" else float(self.fit.weights[0]), self.fit.intercept)

    @property
    def boundary(self) -> float | None:
        if self.gap:
            return self.gap.middle
        return self.line.reaches(0) if self.line else None

    @property
    def predictions(self) -> Predictions:
        return Predictions(self.y, self.probability(self.x))

    def probability(self, x: ArrayLike) -> Floats:
        """Without a best fit, the limit that better and better fits tend to."""
        x = np.asarray(x, dtype=float)
        if self.line:
            return sigmoid(self.line.at(x))
        if self.gap:
            tied = self.y[self.x == self.gap.middle]
            on_cut = tied.mean() if len(tied) else 0.5
            return np.where(x == self.gap.middle, on_cut, (x > self.gap.middle) == self.gap.rising)
        return np.full_like(x, self.y.mean() if len(self.y) else np.nan)

    def outline(self, low: float, high: float) -> tuple[Floats, Floats]:
        if self.line:
            return self.line.outline(low, high)
        if self.gap:
            x = np.array([low, self.gap.middle, self.gap.middle, high])
            return x, self.probability([-np.inf, -np.inf, np.inf, np.inf])
        x = np.array([low, high] if len(self.y) else [], dtype=float)
        return x, self.probability(x)


def fit_curve(x: Floats, y: Ints) -> Curve:
    if len(x) < 2:
        return Curve(x, y, "one_row" if len(x) else "empty")
    if y.min() == y.max():
        return Curve(x, y, "one_class")
    if x.min() == x.max():
        return Curve(x, y, "same_x")
    if gap := find_gap(x, y):
        return Curve(x, y, "tied" if gap.low == gap.high else "separable", gap=gap)
    best = fit(x, y)
    rise = best.weights[0] * np.ptp(x)
    if abs(rise) < 1e-7:
        return Curve(x, y, "flat", best)
    return Curve(x, y, "rising" if rise > 0 else "falling", best)


def is_turned_by_far_point(curve: Curve) -> bool:
    """Does the curve fall only because of one point, far to the right of all the others?"""
    if curve.shape != "falling":
        return False
    others = np.argsort(curve.x)[:-1]
    rest = fit_curve(curve.x[others], curve.y[others])
    is_far = curve.x.max() - rest.x.max() > np.ptp(rest.x)
    rises = rest.gap.rising if rest.gap else rest.shape == "rising"
    return bool(is_far and rises)


def least_squares(x: Floats, y: Ints) -> Line | None:
    """The straight line with the least squared error, if the points define one."""
    if len(x) < 2 or x.min() == x.max():
        return None
    slope = float((x - x.mean()) @ (y - y.mean()) / ((x - x.mean()) @ (x - x.mean())))
    if abs(slope * np.ptp(x)) < 1e-12:  # rounding error must not give a flat line a cut
        slope = 0.0
    return Line(slope, float(y.mean() - slope * x.mean()))
