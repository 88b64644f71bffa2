"""A notebook that reproduces a page's numbers, and then fits the same model with the standard tools.

Users' text goes only into code cells, as Python literals.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from logit_core.drawing.words import language, t
from logit_core.tables.fitted import TableFit
from logit_core.text.model import Model
from logit_core.text.recipe import DEFAULT_RECIPE, Recipe
from logit_core.text.weighting import NB_SMOOTHING

Options = Mapping[str, object]  # of a call. Those at None are left out
Step = tuple[str, str]  # the key of its words, and its code

_PENALISED = """from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

theirs = make_pipeline(StandardScaler(), LogisticRegression(C=1, tol=1e-8, max_iter=1000))
theirs.fit(fitted.x, fitted.y.cat.codes)
pd.DataFrame(theirs[1].coef_ / theirs[0].scale_, columns=fitted.x.columns).T"""


def of_reviews(
    file: str | list[str],
    reading: Options,
    is_sampled: bool,
    recipe: Recipe,
    model: Model,
    sentences: Sequence[str],
) -> str:
    """`recipe` is as it was chosen, and `model` what came of it."""
    chosen = {name: value for name, value in asdict(recipe).items() if value != getattr(DEFAULT_RECIPE, name)}
    read = _call("reviews = lc.read_reviews", reading, repr(file)) + (".sample()" if is_sampled else "")
    assess = f"""{_call("recipe = lc.Recipe", chosen)}
corpus = lc.Corpus(reviews.texts, reviews.labels, reviews.class_names)
assessment = lc.assess(corpus, recipe)
assessment"""
    listing = "".join(f"    {text!r},\n" for text in sentences)
    return _notebook(
        ("read", f"{read}\nreviews"),
        ("assess", assess),
        ("terms", "model = assessment.model\nmodel"),
        ("clouds", "model.clouds()"),
        (
            "sentences",
            f"sentences = [\n{listing}]\nfor sentence in sentences:\n    display(model.explain(sentence))",
        ),
        ("scikit", _in_scikit_learn(model)),
        _comparison(model),
    )


def of_table(
    file: str | list[str], reading: Options, choices: Options, fitted: TableFit, is_standardised: bool
) -> str:
    scores = """held_out = fitted.held_out
print(f"accuracy: {held_out.predictions.confusion().accuracy:.1%}; mean loss: {held_out.mean_loss:.3f}")"""
    steps = [
        ("read", f"{_call('table = lc.read_table', reading, repr(file))}\ntable"),
        ("fit", f"{_call('fitted = lc.fit_table', choices, 'table')}\nfitted"),
        ("ratios", f"fitted.plot_odds_ratios(per_standard_deviation={is_standardised})"),
    ]
    if len(fitted.names) <= 2:
        steps.append(("plot", "fitted.plot()"))
    if fitted.can_hold_out:
        steps.append(("folds", scores))
    return _notebook(*steps, _in_standard_tools(fitted))


def _in_scikit_learn(model: Model) -> str:
    used = model.recipe
    is_tfidf = used.weighting == "tfidf"
    vectoriser = "TfidfVectorizer" if is_tfidf else "CountVectorizer"
    options = "sublinear_tf=True" if is_tfidf else f"binary={used.weighting != 'count'}"
    code = f"""from sklearn.feature_extraction.text import {vectoriser}
from sklearn.linear_model import LogisticRegression

terms = {vectoriser}(
    tokenizer=model.words, token_pattern=None, lowercase=False,
    ngram_range=({used.shortest}, {used.ngrams}), min_df=corpus.min_reviews, {options},
)
x, y = terms.fit_transform(reviews.texts), reviews.labels
"""
    if used.weighting == "nb":
        code += f"""counts = np.vstack([x[y == k].sum(axis=0).A1 for k in np.unique(y)]) + {NB_SMOOTHING:g}
x = x.multiply(np.ptp(np.log(counts / counts.sum(axis=1, keepdims=True)), axis=0)).tocsr()
x = normalize(x)
"""
        code = "from sklearn.preprocessing import normalize\n" + code
    solver = 'l1_ratio=1, solver="saga", random_state=0' if used.penalty == "l1" else 'solver="newton-cg"'
    weights = '"balanced"' if used.balanced else "None"
    return f"""{code}
theirs = LogisticRegression(
    C={used.c:g}, fit_intercept={used.has_bias}, class_weight={weights}, {solver}, tol=1e-6, max_iter=2000,
).fit(x, y)
found = pd.DataFrame(theirs.coef_.T, terms.get_feature_names_out(), model.class_names[-len(theirs.coef_) :])
found.nlargest(10, model.class_names[-1])"""


def _comparison(model: Model) -> Step:
    if model.recipe.balanced:
        code = f"""r = pd.DataFrame(model.weights).iloc[:, -1].corr(found.iloc[:, -1])
print(f"{t("notebook.correlation")}")"""
        return "compare_balanced", code
    code = f"""ours = model.predict_proba(reviews.texts)
gaps = np.abs(theirs.predict_proba(x){"" if model.has_many_classes else "[:, 1]"} - ours)
agreement = np.mean(theirs.predict(x) == model.predict(reviews.texts))
print(f"{t("notebook.gap")}")"""
    return "compare", code


def _in_standard_tools(fitted: TableFit) -> Step:
    if fitted.is_penalised:
        return "scikit_table", _PENALISED
    if fitted.model.status != "converged":
        return "no_best_fit", _PENALISED
    kind = "Logit" if len(fitted.design.class_names) == 2 else "MNLogit"
    x = "fitted.x.loc[:, ~fitted.model.redundant]" if fitted.model.redundant.any() else "fitted.x"
    code = f"""import statsmodels.api as sm

theirs = sm.{kind}(fitted.y.cat.codes, sm.add_constant({x})).fit(maxiter=200)
print(theirs.summary())"""
    return "statsmodels", code


def _call(start: str, options: Options, *arguments: str) -> str:
    parts = [*arguments, *(f"{name}={value!r}" for name, value in options.items() if value is not None)]
    if len(line := f"{start}({', '.join(parts)})") <= 100:
        return line
    return f"{start}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def _notebook(*steps: Step) -> str:
    imports = "import numpy as np\nimport pandas as pd\n\nimport logit_core as lc"
    start = f"{imports}\n\nlc.set_language({language()!r})"
    cells: list[dict[str, object]] = []
    for words, code in (("start", start), *steps):
        cells.append({"cell_type": "markdown", "source": t(f"notebook.{words}")})
        cells.append({"cell_type": "code", "source": code, "outputs": [], "execution_count": None})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    numbered = [cell | {"id": f"cell-{number}", "metadata": {}} for number, cell in enumerate(cells)]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": numbered}
    return json.dumps(notebook, ensure_ascii=False, indent=1)
