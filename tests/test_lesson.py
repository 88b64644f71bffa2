"""The numbers that a lecturer says aloud."""

import numpy as np
import pytest
from pytest import approx
from statsmodels.api import Logit

import logit_core as lc
from logit_core.drawing.digits import fixed
from logit_core.evaluation import Predictions
from logit_core.lessons import exercises
from logit_core.lessons.curve import Line, fit_curve, least_squares
from logit_core.lessons.cut import contradictions, fewest_mistakes, hard_cut
from logit_core.lessons.learning import (
    likelihood,
    log_cost,
    mean_loss,
    one_step,
    penalised_path,
    pulls,
    run_descent,
    run_newton,
    squared_cost,
)
from logit_core.lessons.program import descent_program
from logit_core.lessons.toy import from_weights, train_by_descent
from logit_core.regression.objective import Penalty
from logit_core.regression.sigmoid import classify, is_even, log_odds, logit, odds, sigmoid, sigmoid_slope
from pages.state.paths import DATA

TOY = ["beautiful movie", "wonderful", "terrible movie", "dull"], [1, 1, 0, 0]
SIZES, MALIGNANT = np.arange(1.0, 9), np.repeat([0, 1], 4)


def test_exam_fit(exam):
    fit = lc.fit(*exam)
    assert fit.status == "converged"
    assert (fit.weights[0], fit.intercept) == approx((1.5046, -4.0777), abs=5e-5)
    assert (fit.standard_errors[0], fit.intercept_error) == approx((0.6287, 1.7610), abs=5e-5)
    assert (fit.log_likelihood, -fit.log_likelihood / 20) == approx((-8.0299, 0.4015), abs=5e-5)
    assert fit.odds_ratios[0] == approx([4.50, 1.31, 15.44], abs=5e-3)
    assert np.ravel(fit.interval([3])) == approx([0.29, 0.85], abs=5e-3)
    expected = [0.191, 0.256, 0.334, 0.422, 0.515, 0.607, 0.693, 0.766]
    assert fit.predict_proba(np.arange(1.75, 3.6, 0.25)) == approx(expected, abs=5e-4)


def test_exam_boundary_and_mistakes(exam):
    curve = fit_curve(*exam)
    assert curve.boundary == approx(2.71, abs=5e-3)
    assert curve.x[curve.predictions.wrong()].tolist() == [1.75, 2.25, 3, 3.5]
    assert curve.predictions.confusion().right == 16


def test_exam_what_ifs(exam):
    hours, passed = exam
    lucky = fit_curve(hours, np.where(hours == 3.5, 1, passed))
    assert (lucky.line.slope, lucky.line.intercept) == approx((2.0746, -5.0490), abs=5e-5)
    assert (round(lucky.boundary, 2), lucky.predictions.confusion().right) == (2.43, 16)
    assert fit_curve(np.append(hours, 20), np.append(passed, 0)).boundary == approx(7.60, abs=5e-3)


def test_scikit_learns_default_penalty_is_another_lesson(exam):
    fit = lc.fit(*exam, penalty="l2", c=1)
    assert (fit.weights[0], fit.intercept) == approx((1.149, -3.140), abs=5e-4)


def test_class_one_is_above_one_half_exactly():
    assert is_even([0.5, 0.5004, 0.501]).tolist() == [True, True, False]
    assert classify([0.4999, 0.5, 0.5004]).tolist() == [False, False, True]


def test_a_strict_penalty_shrinks_the_probabilities_but_keeps_the_verdicts():
    reviews = lc.read_reviews(DATA / "made_up_reviews_en.csv")
    test = lc.assess(lc.Corpus(reviews.texts, reviews.labels), lc.Recipe(c=0.001)).test
    assert is_even(test.predictions.probabilities).all()
    assert test.predictions.confusion().accuracy == 1


def test_huge_tumours_move_the_line_but_not_the_logistic_cut():
    sizes, malignant = np.append(SIZES, [20, 22, 24]), np.append(MALIGNANT, [1, 1, 1])
    before, after = least_squares(SIZES, MALIGNANT), least_squares(sizes, malignant)
    assert (before.reaches(0.5), after.reaches(0.5)) == approx((4.50, 5.66), abs=5e-3)
    assert sizes[classify(after.at(sizes)) != malignant].tolist() == [5]
    assert before.at(1) < 0 and before.at(8) > 1
    for curve in (fit_curve(SIZES, MALIGNANT), fit_curve(sizes, malignant)):
        assert (curve.shape, curve.gap.low, curve.gap.high, curve.boundary) == ("separable", 4, 5, 4.5)


def test_log_odds_are_a_straight_line(exam):
    fit, hours = lc.fit(*exam), np.linspace(0, 6, 7)
    p = fit.predict_proba(hours)
    assert sigmoid(0) == 0.5
    assert log_odds(p / (1 - p)) == approx(fit.weights[0] * hours + fit.intercept)


def test_descent_takes_about_1500_steps_and_newton_a_handful(exam):
    best = fit_curve(*exam).line
    slow, quick = run_descent(*exam, Line(0, 0), rate=0.5), run_newton(*exam, Line(0, 0))
    assert 1300 < slow.arrival(best) < 1600 and not slow.overshoots
    assert quick.arrival(best) <= 6
    assert slow.losses[0] == approx(np.log(2))
    assert slow.next_thetas == approx(slow.thetas - 0.5 * slow.gradients)
    hours, passed = exam
    assert -20 * slow.gradients[0] == approx([(passed - 0.5).sum(), (passed - 0.5) @ hours])


def test_the_same_rate_fails_on_minutes(exam):
    run = run_descent(60 * exam[0], exam[1], Line(0, 0), rate=0.5)
    assert run.overshoots and not run.settles


def test_likelihood_is_the_product_of_the_shares(exam):
    best = fit_curve(*exam).line
    score = likelihood(best, *exam)
    assert score.product == approx(score.shares.prod()) == approx(np.exp(-8.0299), rel=1e-4)
    assert mean_loss(np.array(best.intercept), np.array(best.slope), *exam) == approx(0.4015, abs=5e-5)


def test_a_penalty_holds_separable_weights_and_only_l1_reaches_zero():
    free, held = (penalised_path(SIZES, MALIGNANT, penalty)[:, 1] for penalty in (Penalty(), Penalty(l2=0.1)))
    assert free[-1] - free[1000] > 0.5 > 0.05 > held[-1] - held[1000]
    assert penalised_path(SIZES, MALIGNANT, Penalty(l1=2))[-1, 1] == 0
    assert penalised_path(SIZES, MALIGNANT, Penalty(l2=2))[-1, 1] > 0


def test_toy_corpus():
    model = train_by_descent(*TOY, steps=3000)
    expected = {"beautiful": 5.915, "wonderful": 5.915, "terrible": -5.915, "dull": -5.915, "movie": 0}
    assert model.weights.to_dict() == approx(expected, abs=5e-4)
    assert fixed(model.intercept) == fixed(model.weights["movie"]) == fixed(-1e-9) == "0.000"
    assert model.explain("beautiful beautiful beautiful terrible").receipt(9).total == 11.829
    sad = model.explain("terrible terrible beautiful")
    assert (sad.score, sad.probability) == approx((-5.915, 0.003), abs=5e-4)
    assert model.predict_proba(["I love this movie", "I hate this movie"]) == approx(0.5)


@pytest.mark.parametrize(("steps", "weight"), [(300, 3.559), (30000, 8.228)])
def test_toy_weights_grow_without_end(steps, weight):
    assert train_by_descent(*TOY, steps).weights["wonderful"] == approx(weight, abs=5e-4)


def test_exercise_on_odds():
    assert np.ravel(exercises.odds_exercise(0)[:3]) == approx([0.5, 1, 0.6, 1.5, 0.9, 9])
    assert sigmoid(log_odds([1, 1.5, 9])) == approx([0.5, 0.6, 0.9])
    assert exercises.odds_exercise(1) != exercises.odds_exercise(0)
    assert odds(logit(0.9)) == approx(9)
    assert all(len(set(exercises.odds_exercise(draw))) == 6 for draw in range(50))  # none gives another away


@pytest.mark.parametrize(
    ("written", "right", "is_right"),
    [
        ("0.14", np.exp(-2), True),
        ("0.13", np.exp(-2), False),
        ("1.01", 0.9991, False),
        ("-0.001", 0.0003, False),
        ("0.96", 1, False),
        ("3/2", 1.5, True),
        ("9:1", 9, True),
        ("２０％", 0.2, True),
        ("−4", -4, True),
        ("0", -1e-17, True),
        ("0.01", 0, False),
        ("1/0", 1, False),
        ("1/2/3", 0.5, False),
        ("", 0, False),
    ],
)
def test_an_answer_needs_two_significant_digits(written, right, is_right):
    assert exercises.is_close(exercises.read_answer(written), right) == is_right


def test_newcomers_move_the_boundary_each_way_and_not_at_all(exam):
    def boundary(hours, y):
        return fit_curve(np.append(exam[0], hours), np.append(exam[1], y)).boundary

    moves = [exercises.direction(2.7101, boundary(*exercises.newcomer(draw))) for draw in range(6)]
    assert moves == [-1, 1, 0, 1, -1, 0]


def test_a_hard_cut_has_to_fail(exam):
    assert hard_cut(*exam, 1.1).wrong().sum() == 7 and fewest_mistakes(*exam) == 4
    assert contradictions(*exam).tolist() == [1.75]


def test_the_derivatives_on_the_slides_agree_with_differences(exam):
    z, step = np.linspace(-6, 6, 25), 1e-6
    assert sigmoid_slope(z) == approx((sigmoid(z + step) - sigmoid(z - step)) / (2 * step))
    for cost in (log_cost, squared_cost):
        fall = cost(sigmoid(z - step)).loss - cost(sigmoid(z + step)).loss
        assert cost(sigmoid(z)).pull == approx(fall / (2 * step), abs=1e-8)
    found = pulls(Line(1, -2), *exam)
    score = Logit(exam[1], np.column_stack((np.ones(20), exam[0]))).score([-2, 1])
    assert found.gradient.theta == approx(score) and found.upward + found.downward == approx(score[1])
    assert one_step(Line(1, -2), *exam, rate=0.5).theta == approx([-2, 1] + 0.5 * score / 20)


@pytest.mark.parametrize("seed", range(12))
def test_the_ten_lines_print_what_the_page_says(exam, seed, capsys):
    random = np.random.default_rng(seed)
    x, y = (random.random(12) * 10.0 ** (seed % 6)).round(2), random.permutation(12) % 2
    program = descent_program(*((x, y) if seed else exam), steps=2000)
    exec(program.source, {})
    assert capsys.readouterr().out.strip() == program.output and program.source.count("\n") == 9
    assert seed or program.output == "1.5046 -4.0777"


def test_the_histograms_hold_every_row_on_its_side_of_the_threshold():
    chances = np.array([0, 1e-9, 0.2, 0.5, 0.5001, 0.9, 1])
    predictions = Predictions(np.array([0, 1, 0, 1, 0, 1, 1]), chances)
    counts, edges = predictions.histograms()
    cells = predictions.confusion()
    assert counts[:, edges[1:] <= 0].sum(axis=1).tolist() == cells.counts[:, 0].tolist()
    assert counts[:, edges[1:] > 0].sum(axis=1).tolist() == cells.counts[:, 1].tolist()


def test_exercise_on_sentences():
    first, second = exercises.sentence_exercise(0).sentences
    assert (first.sentence.text, second.sentence.text) == (
        "wonderful wonderful terrible",
        "terrible terrible wonderful",
    )
    assert (first.score, first.probability, odds(first.score)) == approx((1, 0.731, np.e), abs=5e-4)
    assert (second.score, second.probability) == approx((-4, 0.018), abs=5e-4)
    assert exercises.is_close(0.73, first.probability) and not exercises.is_close(0.7, first.probability)
    assert not exercises.is_close(np.nan, 0)


def test_weights_by_hand_may_be_phrases():
    found = from_weights({"Not good": -3, "good": 1}, bias=0.5).explain("not good, not new")
    assert found.terms.term.tolist() == ["not good", "good"]
    assert (found.score, found.unknown) == (-1.5, [",", "not", "new"])
