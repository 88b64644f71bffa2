"""The peer: scikit-learn, set up to find the same terms and solve the same problem."""

import time
from collections.abc import Sequence
from typing import Any

import pandas as pd
import rjieba
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

SOLVERS = {"l2": ("liblinear", "newton-cg", "lbfgs"), "l1": ("liblinear",)}  # saga is far slower


def tidy(text: str) -> str:
    return text.replace("<br />", " ").lower()


def vectoriser(min_reviews: int = 2, is_chinese: bool = False) -> TfidfVectorizer:
    english = {
        "token_pattern": r"\w+(?:'\w+)*|\.\.\.|\S",
        "preprocessor": tidy,
    }
    chinese = {"token_pattern": None, "tokenizer": lambda text: rjieba.cut(text, False)}
    tokens = chinese if is_chinese else english
    return TfidfVectorizer(ngram_range=(1, 2), min_df=min_reviews, sublinear_tf=True, **tokens)


def classifier(penalty: str, c: float, solver: str) -> LogisticRegression:
    return LogisticRegression(C=c, l1_ratio=int(penalty == "l1"), solver=solver, random_state=0)


def train(
    terms: TfidfVectorizer, texts: Sequence[str], labels: Any, penalty: str, c: float
) -> tuple[float, LogisticRegression, pd.Series]:
    """Tries each solver, and charges the time of the fastest alone."""
    started = time.perf_counter()
    values = terms.fit_transform(texts)
    names = pd.Index(terms.get_feature_names_out())
    shared, fits = time.perf_counter() - started, []
    for solver in SOLVERS[penalty]:
        started = time.perf_counter()
        model = classifier(penalty, c, solver).fit(values, labels)
        weights = pd.Series(model.coef_[0], names)
        fits.append((shared + time.perf_counter() - started, model, weights))
    return min(fits, key=lambda fit: fit[0])
