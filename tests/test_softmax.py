"""More than two classes, against statsmodels and scikit-learn."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import logit_core as lc
from logit_core.__main__ import main
from logit_core.evaluation import Predictions
from logit_core.regression.sigmoid import sigmoid
from logit_core.regression.softmax import softmax
from logit_core.tables.classes import all_classes
from logit_core.tables.export import predictions_table, weights_table
from logit_core.tables.labels import LabelValues
from logit_core.tables.reviews import reviews_like
from logit_core.text.assessment import score_other_file
from logit_core.text.recipe import WEIGHTINGS
from logit_core.text.selection import select
from logit_core.text.training import Trainer

WORDS = (["awful", "dull"], ["fine", "okay"], ["great", "superb"])
NAMES = ("negative", "neutral", "positive")


def drawn(rows, columns, classes, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    z = x @ random.normal(size=(columns, classes)) + random.gumbel(size=(rows, classes))
    return x, z.argmax(axis=1)


def reviews(sizes=(100, 100, 100), seed=0):
    """Each has a word of its class, or now and then of another, among words that say nothing."""
    random, labels = np.random.default_rng(seed), np.repeat([0, 1, 2], sizes)
    fillers = [f"w{number}" for number in range(60)]
    said = np.where(random.random(len(labels)) < 0.85, labels, random.integers(0, 3, len(labels)))
    return [" ".join([*random.choice(fillers, 6), random.choice(WORDS[k])]) for k in said], labels


def as_file(texts, labels):
    return pd.DataFrame({"text": texts, "label": labels}).to_csv(index=False).encode()


def test_the_lessons_numbers():
    assert softmax([2, 1, 0]).round(3).tolist() == [0.665, 0.245, 0.090]
    assert softmax([1002, 1001, 1000]) == pytest.approx(softmax([2, 1, 0]))
    assert softmax([0.3, 1.5])[1] == pytest.approx(sigmoid(1.2))


@pytest.mark.parametrize(("rows", "classes"), [(300, 2), (300, 3), (2000, 10), (60_000, 4)])
def test_every_statistic_is_statsmodels(rows, classes):
    x, y = drawn(rows, 3, classes)
    x = x * [1, 100, 0.01] + [0, 2000, 0]
    ours, theirs = lc.fit(x, y), sm.MNLogit(y, sm.add_constant(x)).fit(disp=0, tol=1e-12, maxiter=100)

    def free(first, rest):
        return np.concatenate(([first], rest)).reshape(4, -1)[:, -(classes - 1) :]

    assert ours.status == "converged"
    assert ours.predict_proba(x) == pytest.approx(
        theirs.predict()[:, 1] if classes == 2 else theirs.predict(), abs=1e-9
    )
    assert free(ours.intercept, ours.weights) == pytest.approx(theirs.params, rel=1e-6)
    assert free(ours.intercept_error, ours.standard_errors) == pytest.approx(theirs.bse, rel=1e-6)
    assert free(ours.intercept_p_value, ours.p_values) == pytest.approx(theirs.pvalues, rel=1e-4)
    assert (ours.aic, ours.pseudo_r_squared) == pytest.approx((theirs.aic, theirs.prsquared))
    assert ours.odds_ratios.reshape(3, -1, 3)[0, -1, 1:] == pytest.approx(np.exp(theirs.conf_int()[-1, 1]))


@pytest.mark.parametrize(("penalty", "solver"), [("l2", "newton-cholesky"), ("l1", "saga")])
def test_a_penalised_fit_is_scikit_learns(penalty, solver):
    x, y = drawn(200, 5, 3)
    theirs = LogisticRegression(C=0.05, l1_ratio=penalty == "l1", solver=solver, tol=1e-12, max_iter=50_000)
    ours = lc.fit(x, y, penalty, c=0.05)
    assert ours.predict_proba(x) == pytest.approx(theirs.fit(x, y).predict_proba(x), abs=1e-6)
    assert ours.weights == pytest.approx(theirs.coef_.T, abs=1e-5)
    assert ours.intercept == pytest.approx(theirs.intercept_, abs=1e-5)
    assert ((ours.weights == 0) == (theirs.coef_.T == 0)).all() and np.isnan(ours.aic)


def has_no_best_fit(x, y):
    """The textbook linear programme, on every row and rival."""
    unit, design = np.eye(y.max() + 1), sm.add_constant(x, has_constant="add")
    rows = np.array(
        [np.kron(row, unit[k] - other) for row, k in zip(design, y, strict=True) for other in unit]
    )
    return -linprog(-rows.sum(axis=0), -rows, np.zeros(len(rows)), bounds=(-1, 1)).fun > 1e-6


@given(st.integers(0, 10_000), st.integers(8, 40), st.integers(1, 3), st.integers(3, 4), st.booleans())
def test_separation_is_detected(seed, rows, columns, classes, has_ties):
    x, y = drawn(rows, columns, classes, seed)
    x, y = x.round() if has_ties else x, np.append(np.arange(classes), y[classes:])
    assert lc.fit(x, y).status == ("separable" if has_no_best_fit(x, y) else "converged")


def test_any_labels_up_to_ten():
    x, y = drawn(200, 2, 3)
    names = np.array(["setosa", "iris", "virginica"])
    fit = lc.fit(x, names[y])
    assert fit.classes == ("iris", "setosa", "virginica")
    assert (fit.predict(x) == names[lc.fit(x, y).predict(x)]).all()
    with pytest.raises(lc.InputError, match=r"11 different labels\. A model may have up to 10"):
        lc.fit(range(22), [*range(11)] * 2)
    with pytest.raises(lc.InputError, match="with none skipped"):
        lc.train(["a", "b", "c"], [0, 1, 3])


@pytest.mark.parametrize(("penalty", "solver"), [("l2", "newton-cg"), ("l1", "saga")])
def test_text_training_is_scikit_learns(penalty, solver):
    texts, labels = reviews()
    corpus, recipe = lc.Corpus(texts, labels), replace(lc.PAPER, ngrams=1, penalty=penalty, c=2)
    x = sparse.csr_matrix(Trainer(corpus, recipe, corpus.all_rows).values.blocks[0])
    theirs = LogisticRegression(C=2, l1_ratio=penalty == "l1", solver=solver, tol=1e-9, max_iter=50_000)
    assert lc.train(texts, labels, recipe).predict_proba(texts) == pytest.approx(
        theirs.fit(x.toarray(), labels).predict_proba(x), abs=1e-3
    )


@pytest.mark.parametrize("weighting", WEIGHTINGS)
@pytest.mark.parametrize("sizes", [(100, 100, 100), (20, 300, 60)])
def test_each_class_has_a_receipt_that_adds_up_and_survives_saving(weighting, sizes):
    model = lc.train(*reviews(sizes), lc.Recipe(weighting=weighting), NAMES)
    assert model.recipe.balanced == (sizes[0] == 20)
    assert model.predict([" ".join(words) for words in WORDS]).tolist() == [0, 1, 2]
    assert tuple(model.weights) == NAMES and model.weights.loc["superb"].idxmax() == "positive"

    model.save(file := BytesIO())
    text = "great great w1 dull unheard"
    found = lc.load(file.getvalue()).explain(text)
    assert found.probability == pytest.approx(model.predict_proba(text)[0])
    assert found.token_shares.sum(axis=0) + found.intercept == pytest.approx(found.score)
    for label in range(3):
        bill = found.receipt(3, label)
        parts = sum(row.amount for row in bill.rows) + bill.remainder + bill.bias + bill.rounding
        assert parts == pytest.approx(found.score[label], abs=0.001) and abs(bill.rounding) < 0.02


def test_each_cloud_has_its_own_classs_words():
    clouds = select(lc.train(*reviews()), "words").by_class
    assert [sorted(term for term, _ in cloud[:2]) for cloud in clouds] == list(WORDS)


def test_the_scores_of_each_class_are_scikit_learns():
    x, y = drawn(400, 2, 4)
    predictions = Predictions(y, lc.fit(x, y).predict_proba(x))
    cells, called = predictions.confusion(), predictions.called()
    theirs = metrics.precision_recall_fscore_support(y, called, zero_division=np.nan)
    assert (cells.counts == metrics.confusion_matrix(y, called)).all() and cells.beats_guessing
    assert np.array([cells.precisions, cells.recalls, cells.f1_scores, cells.sizes]) == pytest.approx(
        np.array(theirs), nan_ok=True
    )
    assert cells.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(y, called))
    rows = predictions.rows_in_cell(1, 2)
    assert len(rows) == cells.cell(1, 2) and (np.diff(predictions.probabilities[rows, 2]) <= 0).all()


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ({"POS": 9, "positive": 9, "Neutral": 9, "neg": 9, "postive": 1}, NAMES),
        ({"1": 9, "0": 9, "-1": 9}, NAMES),
        ({"好评": 9, "中评": 9, "差评": 9}, NAMES),
        ({"力荐": 9, "很差": 9, "还行": 9, "推荐": 9, "较差": 9}, ("很差", "较差", "还行", "推荐", "力荐")),
        ({"5 stars": 9, "1 star": 9, "3 stars": 9, "2 stars": 2}, ("1 star", "3 stars", "5 stars")),
        ({"very good": 9, "bad": 9, "good": 9, "very bad": 9}, ("very bad", "bad", "good", "very good")),
        ({"Sport": 9, "sport": 2, "art": 9, "law": 9}, ("art", "law", "Sport")),
        ({"0": 9, "2": 9, "1": 9}, ("label = 0", "label = 1", "label = 2")),
        ({"yes": 9, "no": 9, "maybe": 9}, ("maybe", "no", "yes")),
        ({"a": 1, "c": 1, "b": 2}, ("a", "b", "c")),
        ({"yes": 9, "no": 9}, ("negative", "positive")),
        ({"pos": 9, "neg": 9, "neutral": 1}, ("negative", "positive")),
    ],
)
def test_all_classes_come_in_their_natural_order(written, names):
    assert all_classes(LabelValues.tally("label", written)).class_names == names


def test_a_file_keeps_its_classes_and_a_second_file_follows_it():
    texts, labels = reviews()
    file = as_file(texts, np.array(NAMES)[labels])
    two, every = lc.read_reviews(file), lc.read_reviews(file, classes="all")
    assert two.skipped == {"neutral": 100} and (every.labels == labels).all() and every.class_names == NAMES

    corpus = lc.Corpus(every.texts, every.labels, every.class_names)
    texts, labels = reviews(seed=1)
    other = reviews_like(lc.read_table(as_file(texts, labels - 1)), every)
    test = score_other_file(lc.assess(corpus).model, corpus, other.texts, other.labels, other.class_names)
    assert test.predictions.confusion().recalls.min() > 0.75


def test_a_second_file_may_spell_the_classes_otherwise_but_not_have_others():
    first = lc.read_reviews(as_file(["some words"] * 30, NAMES * 10), classes="all")
    other = reviews_like(lc.read_table(as_file(["more words"] * 50, [*NAMES, "NEG", "pos"] * 10)), first)
    assert other.class_sizes == [20, 10, 20]
    first = lc.read_reviews(as_file(["some words"] * 30, ["cat", "dog", "fox"] * 10), classes="all")
    with pytest.raises(lc.InputError, match="owl"):
        reviews_like(lc.read_table(as_file(["more words"] * 40, ["cat", "dog", "fox", "owl"] * 10)), first)


def test_labels_mean_what_they_say():
    x = [1, 2, 3, 4, 5, 6]
    slope = lc.fit(x, [0, 0, 1, 0, 1, 1]).weights
    grades = pd.Categorical(["low", "low", "high", "low", "high", "high"], ["low", "unused", "high"])
    for labels in (pd.Series([0, "0", "1", 0.0, "1.0", True]), grades, pd.Series(grades)):
        assert lc.fit(x, labels).weights == pytest.approx(slope)
    for missing in (np.nan, "", " ", None, pd.NA):
        with pytest.raises(lc.InputError, match="none missing"):
            lc.fit(x, ["no", "no", "yes", "no", "yes", missing])


def test_the_command_line_keeps_categories(tmp_path, capsys):
    texts, labels = reviews()
    (tmp_path / "news.csv").write_bytes(as_file(texts, np.array(["art", "law", "sport"])[labels]))
    assert main(["train", str(tmp_path / "news.csv"), "--save", str(tmp_path / "news.logit")]) == 0
    printed = capsys.readouterr().out
    assert "art (100), law (100), sport (100)" in printed and "  law: precision" in printed

    model = lc.load(tmp_path / "news.logit")
    scored = predictions_table(model, lc.read_table(b"text,id\nfine okay,1\n,2\nzzzz,3\n"), "text")
    assert list(scored)[2:] == ["P(art)", "P(law)", "P(sport)", "prediction"]
    assert scored["prediction"].tolist() == ["law", "", ""] and scored.iloc[0, 2:5].sum() == pytest.approx(1)
    table = weights_table(model).set_index("term")
    assert table.loc["fine"].tolist() == model.weights.loc["fine"].tolist()
    assert main(["train", str(tmp_path / "news.csv"), "--classes", "two"]) == 1
