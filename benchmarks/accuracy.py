"""Accuracy: python -m benchmarks.accuracy [--folds] [--test IMDB_TEST_FILE] [--files FILE ...]"""

import argparse
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.model_selection import StratifiedKFold

import logit_core as lc
from benchmarks.report import header, row
from logit_core.evaluation import Predictions
from logit_core.text import training


def folds(imdb: lc.Reviews) -> None:
    """MOST_ACCURATE, and each of its parts. The file is grouped by film, so the folds hold unseen films."""
    corpus, fold = lc.Corpus(imdb.texts, imdb.labels), np.arange(25000) % 12500 // 2500
    best, blend = lc.MOST_ACCURATE, training.BLEND
    header("Five folds of the training half, c = 30", "Accuracy")
    for name, recipe, shares in (
        ("Naive-Bayes values, up to four words", replace(best, weighting="nb", negation=False), blend),
        ("With negation", replace(best, weighting="nb"), blend),
        ("And emphasis on the ending", best, (1, 0)),
        ("And the blend with naive Bayes", best, blend),
    ):
        with patch.object(training, "BLEND", shares):
            scores = [training.Trainer(corpus, recipe, fold != k).fit(30).scores for k in range(5)]
        row(name, f"{np.mean((np.choose(fold, scores) > 0) == corpus.labels):.2%}")


def five_folds(path: str) -> None:
    """The default beside the paper's method, over seven shuffles."""
    reviews = lc.read_reviews(path)
    texts, labels, cells = np.array(reviews.texts, dtype=object), reviews.labels, []
    for recipe in (lc.PAPER, lc.Recipe()):
        results = []
        for seed in range(7):
            p = np.zeros(len(labels))
            for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=seed).split(texts, labels):
                p[unseen] = lc.train(list(texts[seen]), labels[seen], recipe).predict_proba(
                    list(texts[unseen])
                )
            results.append(Predictions(labels, p).confusion().balanced_accuracy)
        cells.append(f"{np.mean(results):.1%} ({min(results):.1%} to {max(results):.1%})")
    row(Path(path).name, f"{labels.mean():.0%}", *cells)


def report(name: str, model: lc.Model, texts: list[str], labels: np.ndarray) -> None:
    cells = Predictions(labels, model.predict_proba(texts)).confusion()
    interval = "{:.2%} to {:.2%}".format(*cells.accuracy_interval)
    row(name, f"{model.term_count:,}", f"{model.recipe.c:g}", f"{cells.accuracy:.2%}", interval)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", action="store_true", help="compare settings on the training half")
    parser.add_argument("--test", help="the official IMDb test half, with text and label columns")
    parser.add_argument("--files", nargs="*", default=[], help="labelled files, each scored over five folds")
    options, imdb = parser.parse_args(), lc.imdb()
    if options.folds:
        folds(imdb)
    if options.test:
        header("Model", "Terms", "c", "Accuracy", "95% interval")
        test = lc.read_reviews(options.test, label="label")
        for name, recipe in (
            ("PAPER", lc.PAPER),
            ("Default", lc.Recipe()),
            ("MOST_ACCURATE", lc.MOST_ACCURATE),
        ):
            report(name, lc.train(imdb.texts, imdb.labels, recipe), test.texts, test.labels)
    if options.files:
        header("Balanced accuracy", "Class 1", "PAPER", "Default")
    for path in options.files:
        five_folds(path)


if __name__ == "__main__":
    main()
