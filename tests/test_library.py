"""logit_core as a notebook and scikit-learn meet it."""

import re
import subprocess
import sys
from dataclasses import fields, replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
import streamlit as st
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import logit_core as lc
from logit_core.__main__ import main
from logit_core.drawing import words
from logit_core.drawing.theme import COLOURS
from logit_core.handing_in import notebook
from logit_core.tables.export import shown_csv
from pages.state import built_in
from pages.state.paths import DATA, LOCALES
from pages.state.tried import Tried
from tests.test_softmax import NAMES, reviews


def passengers(rows=300):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"age": random.integers(1, 80, rows), "port": random.choice(list("SSSCQ"), rows)})
    z = 1.5 * (frame["port"] == "C") - 0.03 * frame["age"] + 0.8 + random.logistic(size=rows)
    return frame.assign(outcome=np.where(z > 0, "survived", "died"))


def test_a_frame_with_categories_and_words_is_fitted_as_statsmodels_does_it():
    frame = passengers()
    fit = lc.fit(frame[["port", "age"]], frame["outcome"])
    theirs = smf.logit(
        "y ~ C(port, Treatment('S')) + age", frame.assign(y=1 * (frame["outcome"] == "survived"))
    ).fit(disp=0)
    summary = fit.summary()
    assert list(summary.index) == ["port = C", "port = Q", "age", "(intercept)"]
    expected = np.roll(np.column_stack((theirs.params, theirs.bse, theirs.pvalues)), -1, axis=0)
    assert summary[["weight", "standard_error", "p_value"]].to_numpy() == pytest.approx(expected, rel=1e-6)
    assert summary.loc["age", ["low", "high"]].tolist() == pytest.approx(
        np.exp(theirs.conf_int().loc["age"]).tolist()
    )

    new = pd.DataFrame({"name": ["a", "b"], "age": [5, 75], "port": ["C", "C"]})
    assert fit.predict_proba(new) == pytest.approx(theirs.predict(new).to_numpy())
    assert fit.predict(new.assign(port="S")).tolist() == ["survived", "died"]
    for bad, words_in_error in ((new.assign(port="X"), "never saw “X”"), (new[["age"]], "no column “port”")):
        with pytest.raises(lc.InputError, match=words_in_error):
            fit.predict(bad)


@pytest.mark.parametrize(("cell", "code"), [(None, "missing_cells"), ("12 years", "not_all_numbers")])
def test_a_slip_in_a_frame_is_named(cell, code):
    frame = passengers().astype({"age": object})
    frame.loc[3, "age"] = cell
    with pytest.raises(lc.InputError, match="age") as raised:
        lc.fit(frame[["age"]], frame["outcome"])
    assert raised.value.code == code


def test_a_series_is_a_column_or_a_case_and_a_slip_is_caught():
    frame = passengers()
    y = frame["outcome"].map({"survived": "Yes", "died": "no"})
    both, port = lc.fit(frame[["port", "age"]], y), lc.fit(frame["port"], y)
    assert (port.names, port.summary().columns.name) == (["port = C", "port = Q"], "Yes against no")
    assert port.predict_proba(frame["port"]) == pytest.approx(port.predict_proba(frame))
    for case in (frame.iloc[0], frame.iloc[0].to_dict()):
        assert both.predict_proba(case) == pytest.approx(both.predict_proba(frame)[:1])
    with pytest.raises(lc.InputError, match="another order"):
        lc.fit(frame[["age"]].sort_values("age"), y)
    with pytest.warns(UserWarning, match="no effect"):
        lc.fit(frame["age"], y, c=0.01)
    for call in (lc.fit_table, lc.assess):
        with pytest.raises(lc.InputError, match="given a DataFrame"):
            call(frame)


def test_the_command_line_prints_the_coefficients(tmp_path, capsys):
    frame = passengers()
    frame.to_csv(tmp_path / "ship.csv")  # with its row numbers, which are no input
    assert main(["fit", str(tmp_path / "ship.csv")]) == 0
    printed = capsys.readouterr().out
    weight = lc.fit(frame[["port", "age"]], frame["outcome"]).summary().loc["port = C", "weight"]
    assert re.search(rf"port = C +{weight:.4g} ", printed) and "#1" not in printed
    assert main(["fit", str(DATA / "iris.csv")]) == 1 and "no best fit" in capsys.readouterr().err
    assert main(["fit", str(DATA / "iris.csv"), "--penalised"]) == 0


def test_the_command_line_writes_a_report_in_either_language(tmp_path):
    report = tmp_path / "report.html"
    for arguments, expected in (
        (["made_up_three_zh.csv", "--classes", "all", "--lang", "zh", "--sentence", "<b>很棒"], "试过的句子"),
        (["breast_cancer.csv", "--input", "mean radius"], "McFadden"),
        (["exam.csv"], "McFadden"),
    ):
        assert main(["report", str(DATA / arguments[0]), *arguments[1:], "--output", str(report)]) == 0
        assert expected in report.read_text(encoding="utf-8")
    assert words.language() == "en"
    for slip in (["--output", str(tmp_path / "report.pdf")], ["--output", str(report), "--penalty", "l1"]):
        assert main(["report", str(DATA / "exam.csv"), *slip]) == 1


@pytest.mark.parametrize("sizes", [(100, 100, 100), (20, 300, 60)])
@pytest.mark.parametrize("recipe", [lc.Recipe(), lc.Recipe(penalty="l1", c=3)])
def test_an_assessment_ends_with_the_model_that_train_gives(sizes, recipe):
    texts, labels = reviews(sizes)
    assert lc.assess(lc.Corpus(texts, labels), recipe).model.weights.equals(
        lc.train(texts, labels, recipe).weights
    )


def test_the_apps_imdb_model_has_the_weights_that_train_gives(imdb):
    shown = built_in.IMDB.train_now(lc.Recipe(), lambda stage: None).model
    assert shown.weights.equals(lc.train(imdb.texts, imdb.labels).weights)


def test_a_short_text_keeps_a_share_of_its_whole_score():
    texts, labels = reviews((100, 130, 0))
    cautious, plain = (lc.train(texts, labels, recipe) for recipe in (lc.Recipe(), lc.PAPER))
    found, whole = cautious.explain("great"), plain.explain("great")
    share = whole.length / cautious.weighting.least_length
    assert cautious.weights.equals(plain.weights) and plain.intercept and found.is_short
    assert found.score == pytest.approx(share * whole.score) == pytest.approx(cautious.scores(["great"])[0])
    assert cautious.predict_proba(["zzz"]) == 0.5
    test = lc.assess(lc.Corpus(texts, labels)).test
    assert test.predictions.probabilities == pytest.approx(test.model.predict_proba(test.texts))


def test_every_record_prints_briefly_and_draws_users_text_as_text():
    hostile = "<script>x</script>"
    texts, labels = reviews()
    file = pd.DataFrame({hostile: texts, "label": np.array([hostile, "b", "c"])[labels]}).to_csv().encode()
    read, frame = lc.read_reviews(file, classes="all"), passengers().rename(columns={"age": hostile})
    corpus = lc.Corpus(read.texts, read.labels, read.class_names)
    assessment, fitted = lc.assess(corpus), lc.fit_table(lc.read_table(frame.to_csv(index=False).encode()))
    model = assessment.model
    shown = [
        read,
        lc.read_table(file),
        assessment,
        assessment.test,
        model,
        model.explain(hostile),
        model.clouds(),
    ]
    for record in (*shown, fitted, fitted.model, fitted.plot_odds_ratios()):
        html = record._repr_html_()
        assert "<script" not in html and "&lt;" in html, type(record)
    assert max(len(repr(record)) for record in (*shown, corpus, fitted, assessment.test.predictions)) < 160
    assert hostile in ElementTree.fromstring(model.clouds().svg).itertext()
    assert "<script" not in repr(model.plot_map().to_dict())


def test_the_plots_draw_the_models_own_numbers(exam, small_model):
    fit = lc.fit(*exam)
    failed, passed, curve = fit.plot(*exam).data
    assert (len(failed.x), len(passed.x)) == (10, 10) and curve.y == pytest.approx(fit.predict_proba(curve.x))

    irises = lc.fit_table(lc.read_table(DATA / "iris.csv"), inputs=[2, 3], penalised=True)
    border = next(line for line in irises.plot().data if line.mode == "lines" and not line.fill)
    second, first = np.sort(irises.model.predict_proba(np.column_stack((border.x, border.y))))[:, -2:].T
    assert first == pytest.approx(second, abs=0.01)

    predictions = lc.fit_table(lc.read_table(DATA / "breast_cancer.csv"), inputs="mean radius").predictions
    roc = predictions.plot_roc().data[1]
    assert np.trapezoid(roc.y, roc.x) == pytest.approx(predictions.auc, abs=0.002)
    assert [sum(bars.y) for bars in predictions.plot_scores().data[:2]] == [-357, 212]
    assert predictions.plot_calibration().data[1].y == pytest.approx(predictions.calibration()[1])
    assert sum(small_model.plot_weights().data[0].y) == small_model.term_count
    first = small_model.plot_map("bad").layout.annotations[0]
    assert (first.text, first.y) == ("bad", pytest.approx(small_model.weights["bad"]))


def test_the_classifier_works_in_scikit_learns_tools():
    texts, labels = reviews()
    y, classifier = np.array(NAMES)[labels], lc.TextClassifier(ngrams=1, c=3)
    assert classifier.get_params().keys() == {field.name for field in fields(lc.Recipe)}
    assert is_classifier(classifier) and clone(classifier).get_params() == classifier.get_params()
    assert classifier.fit(texts, y).predict_proba(texts) == pytest.approx(
        lc.train(texts, labels, lc.Recipe(1, c=3)).predict_proba(texts)
    )

    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame["text"]), classifier)
    assert cross_val_score(pipeline, pd.DataFrame({"text": texts}), y, error_score="raise").mean() > 0.8
    grid = {"shortest": [2, 1], "ngrams": [2]}
    for scoring in ("roc_auc", "neg_log_loss", "f1"):
        search = GridSearchCV(classifier, grid, scoring=scoring, cv=3, error_score="raise").fit(
            texts, labels == 2
        )
        assert search.best_params_["shortest"] == 1
    assert search.predict(["great superb"]).tolist() == [True]
    with pytest.raises(lc.InputError, match="Call fit first"):
        clone(classifier).predict(texts)


def test_importing_and_training_load_no_plotly_streamlit_or_scikit_learn():
    code = """import sys, logit_core as lc
model = lc.TextClassifier(c=1).fit(["good", "bad"], [1, 0]).model_
model._repr_html_()
print(sorted({"plotly", "streamlit", "sklearn"} & set(sys.modules)))"""
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=DATA.parent, capture_output=True, text=True, check=True
    )
    assert run.stdout == "[]\n"


@pytest.mark.parametrize("sizes", [(100, 100, 0), (100, 100, 100)])
@pytest.mark.parametrize(
    "recipe",
    [
        lc.Recipe(),
        lc.Recipe(3, "nb", shortest=2),
        lc.Recipe(1, "count", "l1", 1),
        lc.Recipe(2, "presence", drop_stop_words=True),
    ],
)
def test_the_notebooks_scikit_learn_code_is_the_same_model(sizes, recipe):
    texts, labels = reviews(sizes)
    texts = [f"not the {text}"[row % 20 :] + f" {text[-9:]}" * (row % 4) for row, text in enumerate(texts)]
    file = pd.DataFrame({"text": texts, "label": labels}).to_csv(index=False).encode()
    read, model = lc.read_reviews(file, classes="all"), lc.train(texts, labels, recipe)
    names = {"np": np, "pd": pd, "model": model, "reviews": read, "corpus": lc.Corpus(texts, labels)}
    exec(notebook._in_scikit_learn(model).replace("max_iter=2000", "max_iter=50000"), names)  # saga is slow
    theirs = names["theirs"].predict_proba(names["x"])
    ours = replace(model, weighting=replace(model.weighting, least_length=0)).predict_proba(texts)
    assert ours == pytest.approx(theirs if sizes[2] else theirs[:, 1], abs=0.005)


def test_the_notebook_compares_a_lopsided_model_by_its_weights(capsys):
    texts, labels = reviews((30, 300, 0))
    read = lc.read_reviews(pd.DataFrame({"text": texts, "label": labels}).to_csv(index=False).encode())
    model = lc.train(texts, labels)
    names = {"np": np, "pd": pd, "model": model, "reviews": read, "corpus": lc.Corpus(texts, labels)}
    exec(notebook._in_scikit_learn(model) + "\n" + notebook._comparison(model)[1], names)
    assert names["r"] > 0.9 and capsys.readouterr().out.startswith("correlation of the weights: 0.9")


def test_a_table_as_shown_becomes_plain_numbers_and_no_formula():
    rows = [["−1.50", "+2", "12,500", "3.26 × 10⁻⁴", "89.1%", "=1+1", "−x", "1,2"]]
    assert (
        shown_csv(rows).decode("utf-8-sig") == '"-1.50","2","12500","3.26e-4","89.1%","\'=1+1","−x","1,2"\r\n'
    )


def test_a_sentence_counts_as_tried_once_it_was_looked_at(monkeypatch):
    tried, now = Tried(), [100.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    for text, pause in (("gx", 0.2), ("good", 5), ("good soup", 5), ("good s", 0.1), ("", 5), ("bad", 0.1)):
        tried.note(text)
        now[0] += pause
    assert tried.sentences == ["good soup", "bad"]


def test_the_core_has_its_own_words_and_the_apps_colours():
    source = "".join(file.read_text(encoding="utf-8") for file in (DATA.parent / "logit_core").rglob("*.py"))
    assert set(re.findall(r"""\bt\(\s*["']([\w.]+)["']""", source)) <= set(words.TEXTS["en"])
    assert not words.TEXTS["en"].keys() & words.read_texts(LOCALES)["en"].keys()
    theme = {"zero": "orange", "one": "blue", "model": "violet", "ink": "text", "muted": "gray"}
    assert {name: st.get_option(f"theme.light.{hue}Color") for name, hue in theme.items()} == COLOURS
