"""The sentence models beside their peers: python -m benchmarks.sentences --en FILE ... --zh FILE ...

No model learns from these files. The settings were chosen on their odd rows alone.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from snownlp import SnowNLP
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import logit_core as lc
from benchmarks.report import header, row
from logit_core.evaluation import Predictions
from logit_core.regression.sigmoid import log_loss

SHORT = 40  # characters of Chinese
_VADER = SentimentIntensityAnalyzer()
PEERS: dict[str, Callable[[str], float]] = {
    "en": lambda text: (1 + _VADER.polarity_scores(text)["compound"]) / 2,
    "zh": lambda text: SnowNLP(text).sentiments,
}


def score(language: str, path: str) -> list[float]:
    reviews = lc.read_reviews(path)
    rows = [n for n, text in enumerate(reviews.texts) if language == "en" or len(text) <= SHORT]
    texts, labels, model = [reviews.texts[n] for n in rows], reviews.labels[rows], lc.sentence_model(language)
    ours, peers = model.predict_proba(texts), np.array([PEERS[language](text) for text in texts])
    accuracies = [
        Predictions(labels[half::2], p[half::2]).confusion().balanced_accuracy
        for p, half in ((ours, 0), (ours, 1), (peers, 1))
    ]
    return [*accuracies, float(log_loss(model.scores(texts[1::2]), labels[1::2]).mean())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for language in PEERS:
        parser.add_argument(f"--{language}", nargs="*", default=[], metavar="FILE")
    for language, paths in vars(parser.parse_args()).items():
        started = time.perf_counter()
        lc.sentence_model(language)
        print(f"\n{language}: read and trained in {time.perf_counter() - started:.1f} s")
        header("Balanced accuracy", "Odd rows", "Even rows", "Peer, even rows", "Log loss, even rows")
        results = {Path(path).name: score(language, path) for path in paths}
        if results:
            results["Mean"] = np.mean(list(results.values()), axis=0).tolist()
        for name, (*accuracies, loss) in results.items():
            row(name, *(f"{accuracy:.1%}" for accuracy in accuracies), f"{loss:.3f}")


if __name__ == "__main__":
    main()
