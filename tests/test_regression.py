import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import sparse
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

import logit_core as lc
from logit_core.evaluation import Predictions
from logit_core.lessons.curve import fit_curve
from logit_core.regression.objective import Objective, Penalty
from logit_core.regression.separation import _can_be_pushed_apart
from logit_core.regression.sigmoid import log_loss, logit, sigmoid
from logit_core.tables.fitted import fit_with_light_penalty
from pages.state.paths import DATA

seeds = st.integers(0, 10_000)


def sample(seed, rows=150, columns=3):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    return x, (random.random(rows) < sigmoid(x @ random.normal(size=columns))).astype(int)


@given(seeds, st.lists(st.integers(-8, 8), min_size=3, max_size=3), st.sampled_from([0, 50, 2000]))
def test_agrees_with_statsmodels_at_any_scale(seed, powers, shift):
    x, y = sample(seed)
    oracle, scale = sm.Logit(y, sm.add_constant(x)).fit(disp=0, tol=1e-12), 10.0 ** np.array(powers)
    fit = lc.fit((x + shift) * scale, y)
    assert fit.status == "converged"
    assert fit.weights * scale == approx(oracle.params[1:], rel=1e-7)
    assert fit.standard_errors * scale == approx(oracle.bse[1:], rel=1e-7)
    assert fit.predict_proba((x + shift) * scale) == approx(oracle.predict(), abs=1e-8)


@pytest.mark.parametrize("columns", [1, 2, 10, 20])
def test_agrees_with_statsmodels_on_the_cancer_table(columns):
    table = pd.read_csv(DATA / "breast_cancer.csv")
    x, y = table.iloc[:, :columns], table.diagnosis == "malignant"
    fit, oracle = lc.fit(x, y), sm.Logit(y, sm.add_constant(x)).fit(disp=0)
    assert np.append(fit.intercept, fit.weights) == approx(oracle.params.to_numpy(), rel=1e-6)
    assert np.append(fit.intercept_error, fit.standard_errors) == approx(oracle.bse.to_numpy(), rel=1e-6)
    assert np.log(fit.odds_ratios[0, 1:]) == approx(oracle.conf_int().iloc[1].to_numpy(), rel=1e-6)
    assert fit.predict_proba(x.iloc[:, ::-1]) == approx(oracle.predict(), abs=1e-7)


def test_all_thirty_cancer_columns_separate_until_penalised():
    table = pd.read_csv(DATA / "breast_cancer.csv")
    x, y = table.iloc[:, :30].to_numpy(), (table.diagnosis == "malignant").to_numpy(dtype=int)
    assert lc.fit(x, y).status == "separable"
    assert fit_with_light_penalty(x, y).status == "converged"


@pytest.mark.parametrize(("penalty", "l1_ratio"), [("l2", 0), ("l1", 1)])
@pytest.mark.parametrize("c", [0.08, 1])
def test_penalties_agree_with_scikit_learn(penalty, l1_ratio, c):
    x, y = sample(1, columns=6)
    oracle = LogisticRegression(C=c, l1_ratio=l1_ratio, solver="saga", tol=1e-12, max_iter=50_000).fit(x, y)
    fit = lc.fit(x, y, penalty, c)
    assert fit.status == "converged"
    assert np.append(fit.weights, fit.intercept) == approx(
        np.append(oracle.coef_, oracle.intercept_), abs=1e-5
    )
    assert ((fit.weights == 0) == (oracle.coef_[0] == 0)).all()


@pytest.mark.parametrize("seed", range(150))
def test_separation_is_found_exactly_when_it_exists(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 3, (random.integers(4, 16), random.integers(1, 4)))
    y = np.append([0, 1], random.integers(0, 2, len(x) - 2))
    # A best fit exists if and only if strictly positive row weights can balance the two classes.
    signed = np.column_stack([np.ones(len(x)), x]) * (2 * y - 1)[:, None]
    balanced = linprog(np.zeros(len(x)), A_eq=signed.T, b_eq=np.zeros(signed.shape[1]), bounds=(1, None))
    fit = lc.fit(x, y)
    assert fit.status == ("converged" if balanced.success else "separable")
    assert np.isfinite(fit.predict_proba(x)).all()


def test_a_rare_category_with_one_outcome_is_separation():
    x, y = sample(2, rows=3000)
    rare = np.zeros(3000)
    rare[np.flatnonzero(y)[:2]] = 1
    fit = lc.fit(np.column_stack([x, rare]), y)
    assert fit.status == "separable" and np.isnan(fit.standard_errors).all()


@pytest.mark.parametrize("others", [0, 1])
def test_one_row_among_many_decides_whether_a_rare_level_separates(others):
    x, y = sample(3, rows=60_000)
    level = np.zeros(len(y))
    level[np.flatnonzero(y == 1)[1:6]] = level[np.flatnonzero(y == 0)[7 : 7 + others]] = 1
    x = np.column_stack((x, level))
    fit = lc.fit(x, y)
    assert fit.status == ["separable", "converged"][others]
    if others:
        peer = sm.Logit(y, sm.add_constant(x)).fit(disp=False, tol=1e-12)
        assert fit.weights == approx(peer.params[1:], rel=1e-7)
        assert fit.standard_errors == approx(peer.bse[1:], rel=1e-7)


def test_a_large_table_has_its_repeated_column_named_and_its_head_start_leaves_no_trace():
    x, y = sample(4, rows=60_000)
    fit = lc.fit(np.column_stack((x + 2000, x[:, 0] - x[:, 1])), y)
    peer = sm.Logit(y, sm.add_constant(x)).fit(disp=False, tol=1e-12)
    assert fit.redundant.tolist() == [False, False, False, True]
    assert fit.weights[:3] == approx(peer.params[1:], rel=1e-8)


@pytest.mark.parametrize("seed", range(40))
def test_columns_that_nearly_repeat_fit_as_their_difference_does(seed):
    x, y = sample(seed, rows=15 + seed)
    near = np.column_stack((x[:, 0], x[:, 0] + 1e-6 * x[:, 1], x[:, 2])) + 5
    plain, fit = lc.fit(x, y), lc.fit(near, y)
    assert fit.status == plain.status
    assert fit.log_likelihood == approx(plain.log_likelihood, abs=1e-5)


@pytest.mark.parametrize("others", [0, 1])
def test_the_linear_programme_finds_the_one_row_that_it_did_not_watch_at_first(others):
    x, y = sample(3, rows=5000)
    level = np.zeros(len(y))
    level[np.flatnonzero(y == 1)[1:6]] = level[np.flatnonzero(y == 0)[7 : 7 + others]] = 1
    assert _can_be_pushed_apart(np.column_stack((x, level)), y) == (others == 0)


def test_a_far_point_on_the_right_side_changes_nothing(exam):
    fit = lc.fit(np.append(exam[0], 1e6), np.append(exam[1], 1))
    assert (fit.status, fit.weights[0]) == ("converged", approx(lc.fit(*exam).weights[0], rel=1e-7))


def test_constant_and_duplicate_columns_are_named():
    x, y = sample(3, columns=2)
    fit = lc.fit(np.column_stack([x, np.full(len(x), 7), x @ [2, -1] + 3]), y)
    assert fit.redundant.tolist() == [False, False, True, True]
    assert fit.weights == approx([*lc.fit(x, y).weights, 0, 0])
    assert np.isnan(fit.standard_errors).tolist() == fit.redundant.tolist()


@pytest.mark.parametrize(
    ("x", "y", "shape", "at_two"),
    [
        ([1], [1], "one_row", 1),
        ([1, 3], [0, 0], "one_class", 0),
        ([2, 2, 2, 2], [0, 1, 1, 1], "same_x", 0.75),
        ([1, 3], [1, 0], "separable", 0.5),
        ([1, 2, 2, 2, 2, 3], [0, 0, 1, 1, 1, 1], "tied", 0.75),
        ([1, 1, 3, 3], [0, 1, 0, 1], "flat", 0.5),
        ([0, 1, 3, 4], [1, 0, 1, 0], "falling", 0.5),
    ],
)
def test_degenerate_tables_get_a_true_curve(x, y, shape, at_two):
    curve = fit_curve(np.array(x, dtype=float), np.array(y))
    assert (curve.shape, curve.probability(2)) == (shape, approx(at_two))


def test_one_class_is_not_a_converged_fit():
    fit = lc.fit([1, 2, 3], [1, 1, 1])
    assert (fit.status, fit.predict_proba([9]).tolist()) == ("one_class", [1])


@pytest.mark.parametrize(
    ("x", "y", "code"),
    [
        ([], [], "no_rows"),
        ([1, np.nan], [0, 1], "not_numbers"),
        (["a", "b"], [0, 1], "not_numbers"),
        ([1, 2], [0, 0.5], "bad_labels"),
        ([1, 2], ["a", None], "bad_labels"),
        ([1, 2, 3], [0, 1], "length_mismatch"),
    ],
)
def test_bad_input(x, y, code):
    with pytest.raises(lc.InputError) as caught:
        lc.fit(x, y)
    assert caught.value.code == code and str(caught.value)


def test_loss_is_stable_at_any_score():
    assert log_loss([1e300, -1e300, 1000, 40], [1, 1, 0, 1]) == approx(
        [0, 1e300, 1000, np.exp(-40)], rel=1e-12, abs=0
    )


@given(seeds, st.sampled_from([np.asarray, sparse.csr_array]))
def test_derivatives_match_finite_differences_dense_or_sparse(seed, layout):
    x, y = sample(seed)
    objective = Objective.mean(layout(x), y, Penalty(l2=0.3))
    theta, v = np.random.default_rng(seed).normal(size=(2, 4))

    def change(function):
        ahead, behind = (function(t, objective.scores(t)) for t in (theta + 1e-6 * v, theta - 1e-6 * v))
        return (ahead - behind) / 2e-6

    z = objective.scores(theta)
    assert objective.gradient(theta, z) @ v == approx(change(objective.value), abs=1e-6)
    bend = objective.loss.curvature(z).diagonal @ objective.scores(v) ** 2 + 0.3 * v[1:] @ v[1:]
    assert bend == approx(change(objective.gradient) @ v, abs=1e-6)


@given(seeds, st.sampled_from([0.3, 0.5, 0.7]), st.sampled_from([1, 1e-4]))
def test_scores_agree_with_scikit_learn(seed, threshold, spread):
    x, y = sample(seed)
    p = sigmoid(logit(threshold) + spread * x[:, 0].round(1))  # with ties, and crowding the threshold
    predictions, called = Predictions(y, p), p > threshold
    cells = predictions.confusion(threshold)
    assert predictions.auc == approx(metrics.roc_auc_score(y, p))
    assert cells.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, called))
    assert (cells.precision, cells.recall) == approx(
        (metrics.precision_score(y, called), metrics.recall_score(y, called))
    )
    assert cells.accuracy_interval == approx(proportion_confint(cells.right, len(y), method="wilson"))
    alarms = p[predictions.rows_in_cell(0, 1, threshold)]
    assert alarms.tolist() == sorted(p[called & (y == 0)], reverse=True)
    said, seen, sizes = predictions.calibration()
    assert (said @ sizes, seen @ sizes) == approx((p.sum(), y.sum()))


def test_a_weight_that_is_exactly_zero_is_reported_so():
    assert lc.fit([0.1, 0.1, 0.1, 0.7, 0.7, 0.7], [0, 1, 1, 0, 1, 1]).weights.tolist() == [0]
