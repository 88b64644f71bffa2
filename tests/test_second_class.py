"""The playground, the regions, the word map and the homework statistics."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

import logit_core as lc
from logit_core.lessons.playground import PENALTIES, POWERS, fit_scene, losses_by_penalty
from logit_core.lessons.regions import SURE, Grid, regions
from logit_core.lessons.scenes import MOST_DOTS, SHAPES, Dot, Scene
from logit_core.regression.softmax import for_each_class, softmax
from logit_core.tables.columns import label_values
from logit_core.tables.design import Design, build_design, every_class
from logit_core.tables.fitted import cross_validate, fit_design, units
from logit_core.text.insight import Insight
from pages.state import settings
from pages.state.paths import DATA
from tests.test_softmax import drawn, reviews


def design_of(x, y):
    return Design([], x, y, tuple(map(str, range(y.max() + 1))), np.arange(len(y)), {})


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_playground_is_scikit_learns_fit_of_the_training_points(shape, classes):
    scene = Scene(shape, classes, penalty=-5, powers=tuple(POWERS))
    table, fit = np.array(scene.dots), fit_scene(scene)
    x, y, held = PolynomialFeatures(6).fit_transform(table[:, :2])[:, 1:], table[:, 2], table[:, 3] == 1
    theirs = LogisticRegression(C=1e5 / (~held).sum(), solver="newton-cholesky", tol=1e-12, max_iter=200)
    theirs.fit(x[~held], y[~held])
    for ours, rows in ((fit.training, ~held), (fit.held_out, held)):
        assert ours.loss == pytest.approx(log_loss(y[rows], theirs.predict_proba(x[rows])), rel=1e-4)
        assert ours.right == (theirs.predict(x[rows]) == y[rows]).sum()
    assert losses_by_penalty(scene)[1][PENALTIES.index(-5)] == pytest.approx(fit.held_out.loss, rel=0.01)


@pytest.mark.parametrize(("step", "power"), [("xor", "product"), ("ring", "squares")])
def test_no_line_will_do_but_one_switch_does(step, power):
    scene = settings.SCENES[step].default
    assert fit_scene(scene).held_out.right < 42
    assert fit_scene(replace(scene, powers=(power,))).held_out.right >= 58


def test_overfitting_and_its_cure():
    scene = settings.SCENES["overfit"].default
    training, held_out = losses_by_penalty(scene)
    assert (np.diff(training) > 0).all() and PENALTIES[held_out.argmin()] == -3
    assert fit_scene(scene).held_out.loss > 5 * held_out.min()


def test_a_link_keeps_its_sample_and_its_points():
    stored = settings.SCENES["straight"]
    assert stored.parse("moons,2,0.2,3,-4,").dots[0] == (0.353, -0.305, 0, False)
    scene = (
        replace(stored.default, classes=3).painted([(0.12345, -7), (0, 0), (0.5, 0.5)], 2).moved(0, 0.3, 0.4)
    )
    assert scene.own[-3:] == ((0.123, -1, 2, False), (0, 0, 2, False), (0.5, 0.5, 2, True))
    assert stored.parse(stored.spell(scene)) == scene
    two = stored.parse(stored.spell(replace(scene, classes=2).without(5)))
    assert len(two.dots) == 119 and replace(two, classes=3).dots == scene.without(5).dots
    for damaged in (
        "",
        "own,2,0.2,0,-4,,0:0:3:0",
        "ring,2,nan,0,-4,",
        "ring,2,0,0,-99,",
        "own,2,0,0,0,,nan:0:0:0",
    ):
        with pytest.raises(ValueError):
            stored.parse(damaged)


def test_few_points_or_too_many():
    one = Scene("own", 3).painted([(0, 0)], 2)
    assert fit_scene(Scene("own")) is None and fit_scene(one) is None and one.erased([(0.05, 0)]).dots == ()
    fit = fit_scene(one.with_dots([*one.dots, Dot(0, 0, 0, False), Dot(1, 1, 1, True)]))
    assert (fit.labels, fit.training.loss, fit.held_out.loss) == ([0, 2], pytest.approx(np.log(2)), np.inf)
    with pytest.raises(lc.InputError, match="holds up to 500"):
        one.painted([(0, 0)] * MOST_DOTS, 0)


def is_inside(area, points):
    """By the even–odd rule, as the browser fills it."""
    start, stop = area[:, None], np.roll(area, -1, axis=0)[:, None]
    (x0, y0), (x1, y1), (x, y) = np.moveaxis(start, 2, 0), np.moveaxis(stop, 2, 0), points.T
    crosses = ((y0 > y) != (y1 > y)) & (((x - x0) * (y1 - y0) < (x1 - x0) * (y - y0)) == (y1 > y0))
    return crosses.sum(axis=0) % 2 == 1


@given(st.integers(0, 1000), st.sampled_from([(), (3,), (5,)]))
def test_each_region_holds_the_points_that_its_class_wins(seed, shape):
    random, grid, powers = np.random.default_rng(seed), Grid.over((-1, 1), (-1, 1)), PolynomialFeatures(4)
    theta, points = random.normal(0, 4, (15, *shape)), random.uniform(-1, 1, (100, 2))
    found = regions(grid, powers.fit_transform(grid.points) @ theta)
    p = softmax(for_each_class(powers.transform(points) @ theta))
    second, first = np.sort(p)[:, -2:].T
    is_clear = (first - second > 0.05) & (np.abs(first - SURE) > 0.01)
    for label, (won, sure) in enumerate(zip(found.won, found.sure, strict=True)):
        assert (is_inside(won, points) == (p.argmax(axis=1) == label))[is_clear].all()
        assert (is_inside(sure, points) == (p[:, label] > SURE))[is_clear].all()


def test_a_border_stays_straight_beside_a_far_steeper_one():
    grid = Grid.over((-1, 1), (-1, 1))
    x, y = grid.points.T
    left = regions(grid, np.column_stack((-1e4 * (x + y / 3), 0 * x, y - 5))).borders[0]
    assert left[:, 0] + left[:, 1] / 3 == pytest.approx(0, abs=1e-6)


def test_the_map_of_three_classes_keeps_every_distance():
    insight = Insight(lc.train(*reviews(), lc.Recipe(ngrams=1, penalty="l1")))
    found, great = insight.word_map(), insight.look_up("great").number
    vectors, places = insight.model.coefficients[found.terms], found.places(found.terms)
    centred = vectors - vectors.mean(axis=1, keepdims=True)
    assert places @ places.T == pytest.approx(centred @ centred.T) and found.share_shown == pytest.approx(1)
    assert insight.model.named(found.neighbours(great))[0][0] == "superb"
    assert np.sign(found.directions.round(6)).tolist() == [[-1, -1], [0, 1], [1, -1]]


def test_the_map_of_two_classes_is_weight_against_reviews(small_model):
    insight = Insight(small_model)
    bad = insight.look_up("bad")
    place = insight.word_map().places(np.array([bad.number]))[0]
    assert place == pytest.approx([np.log10(sum(bad.document_frequency)), bad.weight])


@pytest.mark.parametrize("classes", [2, 3])
def test_held_out_scores_see_through_noise(classes):
    random = np.random.default_rng(0)
    fitted = fit_design(design_of(random.normal(size=(120, 30)), np.arange(120) % classes), is_penalised=True)
    held_out = cross_validate(fitted)
    assert fitted.training.mean_loss < np.log(classes) < held_out.mean_loss
    assert held_out.mean_loss == pytest.approx(log_loss(fitted.design.y, held_out.predictions.probabilities))
    assert (
        fitted.predictions.confusion().beats_guessing and not held_out.predictions.confusion().beats_guessing
    )


def test_an_odds_ratio_per_standard_deviation_is_that_of_the_standardised_column():
    x, y = drawn(300, 4, 3)
    x = np.column_stack((x[:, 0] * 400, x[:, 1] / 30, (x[:, 2] / 2).round(), x[:, 3] > 0))
    assert units(design_of(x, y), is_standardised=False).tolist() == [100, 0.01, 1, 1]
    ratios = lc.fit(x, y).odds_ratios_per(units(design_of(x, y), is_standardised=True))
    standardised = lc.fit(x / [*x.std(axis=0, ddof=1)[:3], 1], y)
    assert ratios[:, 1:] == pytest.approx(standardised.odds_ratios[:, 1:])


def test_irises_keep_their_three_species():
    table = lc.read_table(DATA / "iris.csv")
    design = build_design(table, "species", ["sepal length"], every_class(label_values(table, "species")))
    fit = fit_design(design, is_penalised=False).model
    assert design.class_names == ("setosa", "versicolor", "virginica")
    assert fit.weights[0].round(3).tolist() == [0, 4.816, 6.846]


def test_a_fold_without_a_best_fit_gives_no_loss():
    table = lc.read_table(DATA / "iris.csv")
    design = build_design(table, "species", table.columns[:4], (("versicolor",), ("virginica",)))
    held_out = cross_validate(fit_design(design, is_penalised=False))
    assert held_out.folds_without_fit == 2 and np.isnan(held_out.mean_loss)
    assert cross_validate(fit_design(design, is_penalised=True)).mean_loss < 0.2


def test_a_class_of_few_rows_keeps_its_many_cases():
    rows = [f"{dose},{name},10" for name in ("mild", "none") for dose in range(10)] + ["1,severe,500"]
    table = lc.read_table("\n".join(["dose,outcome,freq", *rows]).encode())
    design = build_design(table, "outcome", ["dose"], every_class(label_values(table, "outcome")), "freq")
    assert np.bincount(design.y).tolist() == [100, 100, 500]
