"""What homework asks for: the table of weights, a forest plot of odds ratios, and held-out scores."""

from logit_core.drawing.coefficients import coefficients, forest, how_to_read, training_and_held_out
from logit_core.tables.fitted import TableFit, units
from pages import lesson
from pages.features.choosing import held_out
from pages.state import settings
from pages.ui import controls
from pages.ui.components import show


def weights(fitted: TableFit) -> None:
    table = coefficients(fitted.model, fills=lesson.is_presenting())
    show("weights", table, how_to_read(fitted.model, fitted.is_penalised))


def ratios(fitted: TableFit) -> None:
    is_standardised = controls.segments(settings.RATIO_UNIT, "features.units") == "spread"
    plot = forest(fitted.model, units(fitted.design, is_standardised), fills=lesson.is_presenting())
    show("ratios", plot, how_to_read(fitted.model, fitted.is_penalised))


def scores(fitted: TableFit) -> None:
    show("held-out", training_and_held_out(fitted, held_out(fitted)))


STEPS = {"weights": weights, "ratios": ratios, "scores": scores}
