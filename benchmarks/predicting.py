"""Predicting a large file from the command line: python -m benchmarks.predicting. Linux only."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from sklearn.pipeline import make_pipeline

import logit_core as lc
from benchmarks.peers import scikit
from benchmarks.report import header, row

PEER = """
import pickle, sys, pandas
model = pickle.load(open(sys.argv[1], "rb"))
with open(sys.argv[3], "w", newline="", encoding="utf-8") as output:
    for number, batch in enumerate(pandas.read_csv(sys.argv[2], chunksize=10_000)):
        batch["P"] = model.predict_proba(batch["text"])[:, 1]
        batch.to_csv(output, header=number == 0, index=False)
"""
# A process's peak is at least its parent's size, so a small one stands between.
GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def run(name: str, *arguments: str | os.PathLike[str]) -> None:
    started, command = time.perf_counter(), [sys.executable, "-c", GO_BETWEEN, sys.executable, *arguments]
    processor, peak = map(float, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split())
    row(name, f"{time.perf_counter() - started:.0f} s", f"{processor:.0f} s", f"{peak:,.0f} MB")


def main() -> None:
    imdb = lc.imdb()
    with tempfile.TemporaryDirectory() as folder:
        texts, ours, peers, output = (Path(folder) / name for name in ("texts", "ours", "peers", "output"))
        pd.DataFrame({"text": imdb.texts * 10}).to_csv(texts)
        lc.train(imdb.texts, imdb.labels).save(ours)
        pipeline = make_pipeline(scikit.vectoriser(), scikit.classifier("l2", 30, "liblinear"))
        peers.write_bytes(pickle.dumps(pipeline.fit(imdb.texts, imdb.labels)))
        header(
            f"250,000 reviews, {texts.stat().st_size / 1e6:.0f} MB", "Time", "Processor time", "Peak memory"
        )
        run("Ours", "-m", "logit_core", "predict", ours, texts, "--output", output)
        run("pandas and scikit-learn, in batches", "-c", PEER, peers, texts, output)


if __name__ == "__main__":
    main()
