"""Model files: a NumPy .npz archive of plain arrays and one JSON header. Nothing in it can run."""

import json
import os
import zipfile
import zlib
from dataclasses import asdict, replace
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from logit_core.arrays import MOST_CLASSES
from logit_core.errors import InputError
from logit_core.files import MAX_BYTES, Source, check_size, read_bytes, write_safely
from logit_core.text.model import Model
from logit_core.text.recipe import Recipe
from logit_core.text.splitting import EDITIONS
from logit_core.text.vocabulary import Vocabulary
from logit_core.text.weighting import Weighting

FORMAT = "logit-explorer-model"
VERSION = 2


def save(model: Model, target: str | os.PathLike[str] | BinaryIO) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "recipe": asdict(model.recipe),
        "intercept": np.asarray(model.intercept).tolist(),
        "class_names": model.class_names,
        "class_sizes": model.weighting.class_sizes.tolist(),
        "least_length": model.weighting.least_length,
        "splitter": model.splitter.edition,
        "spells_out": model.splitter.whole_words is not None,
        "words": model.vocabulary.words.to_pylist(),
    }
    archive = BytesIO()
    np.savez_compressed(
        archive,
        header=np.frombuffer(json.dumps(header, default=np.generic.item).encode(), dtype=np.uint8),
        keys=model.vocabulary.keys,
        weights=model.coefficients,
        holders=model.weighting.document_frequency,
        known=model.weighting.known,
    )
    if isinstance(target, str | os.PathLike):
        write_safely(target, [archive.getvalue()])
    else:
        target.write(archive.getbuffer())


def is_model_file(data: bytes) -> bool:
    """Does it begin as ours do? A zip archive names its first member at byte 30."""
    return data.startswith(b"PK") and data.startswith(b"header.npy", 30)


def load(source: Source, max_bytes: int = MAX_BYTES) -> Model:
    data = read_bytes(source, max_bytes)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), max_bytes)
        with np.load(BytesIO(data), allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] == FORMAT and header["version"] > VERSION:
                raise InputError("newer_model", version=header["version"])
            if header["version"] == 1:
                header = _from_format_1(header)
            return _build(header, *(arrays[name] for name in ("keys", "weights", "holders", "known")))
    except InputError as error:
        raise (InputError("damaged_model") if error.code == "bad_option" else error) from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        EOFError,
        OSError,
        MemoryError,
        RuntimeError,
    ) as error:
        raise InputError("damaged_model") from error


def _from_format_1(header: dict[str, Any]) -> dict[str, Any]:
    """Its arrays are as today's. What it leaves unsaid had only one value then."""
    recipe = header["recipe"] | {"negation": False, "cautious": False}
    return header | {"version": 2, "recipe": recipe, "least_length": 0, "splitter": 1, "spells_out": False}


def _build(header: dict[str, Any], keys: Any, weights: Any, document_frequency: Any, known: Any) -> Model:
    recipe, words = Recipe(**header["recipe"]), pa.array(header["words"], pa.string())
    names, intercept = tuple(map(str, header["class_names"])), np.array(header["intercept"], dtype=float)
    sizes = np.array(header["class_sizes"], dtype=np.int64)
    per_class = (len(names),) if len(names) > 2 else ()
    is_sound = (
        (header["format"], header["version"]) == (FORMAT, VERSION)
        and [array.dtype.kind for array in (keys, weights, document_frequency, known)] == ["i", "f", "i", "b"]
        and 2 <= len(names) <= MOST_CLASSES
        and keys.shape == known.shape == (len(keys),)
        and (weights.shape, intercept.shape) == ((len(keys), *per_class), per_class)
        and (document_frequency.shape, sizes.shape) == ((len(names), len(keys)), (len(names),))
        and len(words) > words.null_count == 0
        and known.any()
        and 0 <= header["least_length"] < 1e12
        and (np.abs(np.append(weights, intercept)) < 1e12).all()
        and ((document_frequency >= 0) & (document_frequency <= sizes[:, None])).all()
        and (np.diff(keys, prepend=-1) > 0).all()
        and (keys // len(words) <= np.arange(len(keys))).all()  # every term comes after its parent
    )
    vocabulary = Vocabulary(words, keys)
    if not is_sound or vocabulary.lengths.max() > recipe.ngrams:
        raise InputError("damaged_model")
    weighting = Weighting(recipe.weighting, document_frequency, sizes, known, float(header["least_length"]))
    splitter = EDITIONS[header["splitter"]]
    if header["spells_out"]:
        splitter = replace(splitter, whole_words=vocabulary.single_words(known))
    return Model(
        recipe, vocabulary, weighting, weights, intercept if per_class else float(intercept), names, splitter
    )
