"""A fitted table, and how far the result can be trusted."""

import reprlib
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import special

from logit_core.arrays import Floats, Mask, PerClass, as_numbers, per_row
from logit_core.errors import InputError
from logit_core.regression.inputs import Input, as_frame, coded
from logit_core.regression.products import with_intercept
from logit_core.regression.sigmoid import odds, sigmoid
from logit_core.regression.softmax import likeliest, probabilities
from logit_core.shown import Figure, Shown, drawing

Z_95 = float(special.ndtri(0.975))

Status = Literal["converged", "separable", "one_class", "not_converged"]


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Shown):
    """Unless `status` is "converged", no best fit was found and the weights are only where we stopped.

    With more than two classes, each weight is a row with an entry for every class. Without a penalty the
    first class's are 0, so that the others are measured against it.
    """

    weights: Floats
    intercept: PerClass
    status: Status
    covariance: Floats  # of (intercept, weights), row by row; NaN under a penalty or without a best fit
    redundant: Mask  # columns that are constant or repeat earlier ones; their weight is 0
    log_likelihood: float
    null_log_likelihood: float  # of the best model without inputs
    classes: tuple[Any, ...] = (0, 1)
    inputs: tuple[Input, ...] = ()  # where they came from named columns

    def __repr__(self) -> str:
        return (
            f"<Fit: {self.status}, inputs {reprlib.repr(self.names)}, classes {reprlib.repr(self.classes)}>"
        )

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.inputs] or [f"x{n + 1}" for n in range(len(self.weights))]

    def summary(self) -> pd.DataFrame:
        """A row for each input and the intercept; among many classes, for each against the first.

        NaN stands wherever nothing was estimated.
        """
        theta = self.contrasts.reshape(1 + len(self.weights), -1)
        errors = self._errors.reshape(theta.shape)
        ratios = self.odds_ratios.reshape(len(theta) - 1, theta.shape[1], 3)
        ratios = np.insert(ratios, 0, np.nan, axis=0)
        p_values = self._p_values.reshape(theta.shape)
        numbers = np.dstack((theta, errors, p_values, ratios))
        numbers[np.insert(self.redundant, 0, False) | (self.status != "converged")] = np.nan
        index = pd.Index([*self.names, "(intercept)"], name="input")
        about = f"{self.classes[1]} against {self.classes[0]}" if len(self.classes) == 2 else None
        titles = ["weight", "standard_error", "p_value", "odds_ratio", "low", "high"]
        columns = pd.Index(
            titles, name=about if self.status == "converged" else f"no best fit: {self.status}"
        )
        tables = [pd.DataFrame(rows, index, columns) for rows in np.roll(numbers, -1, axis=0).swapaxes(0, 1)]
        return (
            tables[0] if len(tables) == 1 else pd.concat(tables[1:], keys=self.classes[1:], names=["class"])
        )

    def plot(self, x: ArrayLike, y: ArrayLike) -> Figure:
        """These rows, under the curve of one input or on the regions of two."""
        return drawing("plots").of_rows(self, self._rows(x), y)

    def plot_odds_ratios(self) -> Shown:
        """A forest plot, for one unit more of each input."""
        return drawing("views").odds_ratios(self, np.ones(len(self.weights)))

    @property
    def contrasts(self) -> Floats:
        """The intercept and then the weights, each measured against the first class's."""
        theta = np.concatenate(([self.intercept], self.weights))
        return theta if theta.ndim == 1 else theta - theta[:, :1]

    @property
    def standard_errors(self) -> Floats:
        return self._errors[1:]

    @property
    def intercept_error(self) -> PerClass:
        return self._errors[0]

    @property
    def p_values(self) -> Floats:
        return self._p_values[1:]

    @property
    def intercept_p_value(self) -> PerClass:
        return self._p_values[0]

    @property
    def odds_ratios(self) -> Floats:
        """What one more unit multiplies the odds by, then its 95% interval, along the last axis."""
        return self.odds_ratios_per(np.ones(len(self.weights)))

    def odds_ratios_per(self, units: Floats) -> Floats:
        """The same for a rise of each column by its `units`. The odds are those against the first class."""
        weights, reach = self.contrasts[1:], Z_95 * self.standard_errors
        ends = np.stack((weights, weights - reach, weights + reach), axis=-1)
        return odds(ends * per_row(units, ends))

    @property
    def aic(self) -> float:
        """Akaike's criterion: twice the summed loss, and 2 for every free weight. Lower is better."""
        if np.isnan(self.covariance).all():
            return np.nan
        free = (1 + np.count_nonzero(~self.redundant)) * (len(self.classes) - 1)
        return float(2 * free - 2 * self.log_likelihood)

    @property
    def pseudo_r_squared(self) -> float:
        """McFadden's R²: the share of the loss that the inputs remove."""
        return 1 - self.log_likelihood / self.null_log_likelihood if self.status == "converged" else np.nan

    def scores(self, x: ArrayLike) -> Floats:
        return self.intercept + self._rows(x) @ self.weights

    def predict_proba(self, x: ArrayLike) -> Floats:
        return probabilities(self.scores(x))

    def predict(self, x: ArrayLike) -> NDArray[Any]:
        return np.array(self.classes)[likeliest(self.predict_proba(x))]

    def interval(self, x: ArrayLike) -> tuple[Floats, Floats]:
        """The 95% interval of P: symmetric around z, then sent through the sigmoid."""
        if len(self.classes) > 2:
            raise InputError("two_classes_only", name="interval", found=len(self.classes))
        design = with_intercept(self._rows(x))
        reach = Z_95 * np.sqrt(np.maximum((design @ self.covariance * design).sum(axis=1), 0))
        return sigmoid(self.scores(x) - reach), sigmoid(self.scores(x) + reach)

    @property
    def _p_values(self) -> Floats:
        """Wald's test: how often a true weight of 0 would give one so many standard errors from 0."""
        return 2 * special.ndtr(-np.abs(self.contrasts / self._errors))

    @property
    def _errors(self) -> Floats:
        """NaN for a weight that was not estimated, but fixed at 0."""
        variances = self.covariance.diagonal().reshape(-1, *self.weights.shape[1:])
        return np.sqrt(np.where(variances > 0, variances, np.nan))

    def _rows(self, x: ArrayLike) -> Floats:
        if self.inputs and (frame := as_frame(x, self.inputs)) is not None:
            return coded(frame, self.inputs)
        rows = np.atleast_1d(as_numbers(x))
        if rows.ndim == 1:
            rows = rows[:, None] if len(self.weights) == 1 else rows[None, :]
        if rows.shape[1:] != self.weights.shape[:1]:
            raise InputError("column_mismatch", expected=len(self.weights), given=rows.shape[1])
        return rows
