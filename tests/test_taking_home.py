"""Model files, exported CSVs and the command line."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logit_core as lc
from logit_core.__main__ import main
from logit_core.tables.export import predictions_csv, predictions_table, to_csv, weights_table
from logit_core.text.recipe import WEIGHTINGS
from pages.state.paths import DATA

FILES = Path(__file__).parent / "files"
EXAMPLE = str(DATA / "made_up_reviews_zh.csv")


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_a_saved_model_predicts_identically(tmp_path, few_reviews, weighting):
    model = lc.train(
        *few_reviews, lc.Recipe(weighting=weighting, c=1, drop_stop_words=True, negation=True), ("差", "好")
    )
    model.save(tmp_path / "model")
    loaded = lc.load(tmp_path / "model")
    texts = [*few_reviews[0], "not good"]
    assert (loaded.predict_proba(texts) == model.predict_proba(texts)).all()
    assert (loaded.recipe, loaded.class_names) == (model.recipe, model.class_names)
    assert loaded.weights.equals(model.weights)


@pytest.mark.parametrize("weighting", ["tfidf", "nb", "scripts"])
def test_files_of_format_1_still_open(weighting):
    """Never regenerate these files: they stand for what people have saved."""
    expected = json.loads((FILES / "format_1.json").read_text(encoding="utf-8"))[weighting]
    model = lc.load(FILES / f"format_1_{weighting}.logit")
    assert model.predict_proba(list(expected)) == pytest.approx(list(expected.values()), abs=1e-12)
    model.save(file := io.BytesIO())
    again = lc.load(file.getvalue())
    assert [again.explain(text).probability for text in expected] == pytest.approx(list(expected.values()))


def rewritten(header_changes=(), **array_changes):
    arrays = dict(np.load(FILES / "format_1_tfidf.logit"))
    header = json.loads(arrays["header"].tobytes()) | dict(header_changes)
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(
        file := io.BytesIO(),
        **arrays | {name: change(arrays[name]) for name, change in array_changes.items()},
    )
    return file.getvalue()


def test_a_newer_model_says_so():
    with pytest.raises(lc.InputError, match="format 3, by a newer"):
        lc.load(rewritten({"version": 3}))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"text,label\n",
        rewritten()[:-40],
        rewritten({"recipe": {"ngrams": 99}}),
        rewritten({"words": []}),
        rewritten({"class_sizes": [10**30, 1]}),
        rewritten(weights=lambda weights: weights * 1e300),
        rewritten(keys=lambda keys: keys[::-1]),
        rewritten(keys=lambda keys: keys + 10**9),
        rewritten(weights=lambda weights: weights * np.nan),
        rewritten(weights=lambda weights: weights.astype(object)),
    ],
    ids=range(11),
)
def test_a_damaged_model_says_so(content):
    with pytest.raises(lc.InputError, match="damaged"):
        lc.load(content)


@given(st.integers(0, 10**6), st.integers(1, 255))
def test_a_changed_byte_never_gives_other_weights(place, flip):
    original = (FILES / "format_1_tfidf.logit").read_bytes()
    content = bytearray(original)
    content[place % len(content)] ^= flip
    try:
        assert lc.load(bytes(content)).weights.equals(lc.load(original).weights)
    except lc.InputError as error:
        assert error.code in ("damaged_model", "too_big")


def test_no_cell_becomes_a_formula_and_numbers_stay_numbers():
    cells = ["=1+1", "+cmd", "- no", "@x", " =A1", "\tx", "-1.5", "好"]
    data = to_csv(pd.DataFrame({"=head": cells, "weight": -0.5}))
    assert data.startswith(b"\xef\xbb\xbf")
    back = pd.read_csv(io.BytesIO(data), encoding="utf-8-sig")
    assert back["'=head"].tolist() == [f"'{cell}" for cell in cells[:6]] + cells[6:]
    assert (back.weight == -0.5).all()


def test_exports_keep_everything(small_model):
    assert weights_table(small_model).weight.sum() == pytest.approx(
        small_model.weights.sum() + small_model.intercept
    )
    table = lc.read_table(b"id,text,prediction\n007,a great film,x\n008,,y\n009,the worst,z\n")
    result = predictions_table(small_model, table, "text")
    assert result.id.tolist() == ["007", "008", "009"] and result.prediction.tolist() == ["x", "y", "z"]
    assert result["prediction (new)"].tolist() == ["positive", "", "negative"]


def test_train_then_predict(tmp_path, capsys):
    model, texts, output = (str(tmp_path / name) for name in ("model.logit", "texts.txt", "out.csv"))
    assert main(["train", EXAMPLE, "--weighting", "nb", "--ngrams", "1", "--save", model]) == 0
    printed = capsys.readouterr().out
    assert "Used 80: negative (40), positive (40)" in printed and "on 16 held-out" in printed
    assert (lc.load(model).recipe.weighting, lc.load(model).recipe.ngrams) == ("nb", 1)
    Path(texts).write_text("服务很热情，真香\n很难吃，服务态度差\n", encoding="utf-8")
    assert main(["predict", model, texts, "-o", output]) == 0
    assert pd.read_csv(output).prediction.tolist() == ["positive", "negative"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "missing.csv"], "missing.csv"),
        (["train", EXAMPLE, "--label", "stars"], "no column"),
        (["train", EXAMPLE, "--c", "-1"], "c cannot be"),
        (["train", EXAMPLE, "--test", EXAMPLE], "copies"),
        (["train", "mine.csv", "--save", "mine.csv"], "replace an input"),
        (["predict", EXAMPLE, EXAMPLE], "not a Logit Explorer model"),
    ],
)
def test_bad_input_is_one_line(arguments, cause, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_core_needs_no_utf8_locale_and_no_streamlit(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-X", "importtime", "-m", "logit_core", "train", EXAMPLE]
    done = subprocess.run(command, capture_output=True, cwd=DATA.parent, check=True)
    assert b"Accuracy" in done.stdout
    assert b"streamlit" not in done.stderr and b"plotly" not in done.stderr


def test_a_failed_write_leaves_the_old_file(tmp_path, small_model, monkeypatch):
    def fill_the_disk(path, parts):
        path.write_bytes(parts[0][:10])
        raise OSError(28, "No space left on device")

    (tmp_path / "model").write_bytes(b"the old one")
    monkeypatch.setattr("logit_core.files._write", fill_the_disk)
    with pytest.raises(lc.InputError, match="No space left"):
        small_model.save(tmp_path / "model")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the old one"]


def test_the_command_line_stops_early_and_quietly(tmp_path, monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(lc, "assess", interrupt)
    assert main(["train", EXAMPLE, "--save", str(tmp_path / "nowhere" / "model")]) == 1
    assert "existing folder" in capsys.readouterr().err
    assert main(["train", EXAMPLE]) == 130


def test_predictions_in_batches_are_those_of_the_whole(small_model, monkeypatch):
    table = lc.read_table(EXAMPLE)
    whole = to_csv(predictions_table(small_model, table, table.columns[0]))
    monkeypatch.setattr("logit_core.tables.export._BATCH_BYTES", 1000)
    parts = list(predictions_csv(small_model, table, table.columns[0]))
    assert len(parts) > 5 and b"".join(parts) == whole


def test_no_cell_begins_a_formula_after_a_semicolon_either():
    file = to_csv(pd.DataFrame({"text": ["good;=1+1;x", "fun ;-) yes; no"]}))
    assert file.decode("utf-8-sig").splitlines()[1:] == ['"good;\'=1+1;x"', '"fun ;-) yes; no"']
