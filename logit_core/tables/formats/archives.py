"""zip, tar and gzip. Nothing is unpacked past the limit, whatever size it claims to have."""

import gzip
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath

from logit_core.errors import InputError
from logit_core.files import check_size, read_bytes
from logit_core.tables.formats.encoding import decode
from logit_core.tables.formats.grid import Grid, check_shape, pack
from logit_core.tables.labels import parse_outcome

Members = dict[str, bytes]

_NOT_DATA = re.compile(r"(?i)(?:^|/)(?:__macosx/|\.[^/.]|readme|licen[cs]e)")
_TABLE = re.compile(r"(?i)\.(?:csv|tsv|txt|dat|data|jsonl?|xls[xb]?|ods|parquet|gz)$")


@contextmanager
def _reporting_damage(format_name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        tarfile.TarError,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError("damaged_file", format=format_name) from error


def gunzip(data: bytes, max_bytes: int) -> bytes:
    with _reporting_damage("gzip"), gzip.GzipFile(fileobj=BytesIO(data)) as file:
        return read_bytes(file, max_bytes)  # type: ignore[arg-type]


def zip_sizes(data: bytes, max_bytes: int) -> dict[str, int]:
    with _reporting_damage("xlsx / zip"), zipfile.ZipFile(BytesIO(data)) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    check_size(sum(sizes.values()), max_bytes)
    return sizes


def unzip(data: bytes, max_bytes: int) -> Members:
    members, size = {}, 0
    with _reporting_damage("zip"), zipfile.ZipFile(BytesIO(data)) as archive:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("zip_method")  # Python unpacks the others with no bound
            check_size(size := size + member.file_size, max_bytes)
            if not member.is_dir():
                with archive.open(member) as file:
                    members[_name_of(member)] = file.read(member.file_size)
    return members


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows writes names in its own code page, and does not say which."""
    if member.flag_bits & 0x800:
        return member.filename
    written = member.filename.encode("cp437", "replace")
    as_utf8 = written.decode(errors="replace")
    return written.decode("gb18030", "replace") if "\ufffd" in as_utf8 else as_utf8


def untar(data: bytes, max_bytes: int) -> Members:
    members, size = {}, 0
    with (
        _reporting_damage("tar"),
        tarfile.open(fileobj=BytesIO(data), mode="r:", errors="replace") as archive,
    ):
        for member in archive:
            check_size(size := size + member.size, max_bytes)
            if member.isfile() and (file := archive.extractfile(member)):
                members[member.name] = file.read()
    return members


def together(files: Mapping[str, bytes]) -> bytes:
    """Several files as one archive."""
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def tables_among(members: Members) -> list[str]:
    """The likeliest first, as Kaggle sends them: a table, with "train" in its name, and large."""
    names = [name for name in members if not _NOT_DATA.search(name)]
    tables = [name for name in names if _TABLE.search(name)] or names
    return sorted(tables, key=lambda name: ("train" in name.lower(), len(members[name])), reverse=True)


def read_labelled_files(members: Members, encoding: str | None) -> Grid | None:
    """Reviews whose label is their folder (pos/1.txt), or their file with one to a line (pos.txt)."""
    paths = [PurePosixPath(name) for name in members if not _NOT_DATA.search(name)]
    texts = [path for path in paths if path.suffix.lower() in (".txt", ".pos", ".neg", "")]
    texts = [path for path in texts if "train" in str(path).lower()] or texts
    sizes = Counter(path.parent for path in texts)
    labels = {path: path.parent.name for path in texts if sizes[path.parent] > 1 and not _class_in_name(path)}
    is_by_folder = len(set(labels.values()) - {""}) > 1
    if not is_by_folder:
        labels = {path: label for path in texts if (label := _class_in_name(path))}
    if len(set(labels.values())) < 2:
        return None

    contents = {PurePosixPath(name): data for name, data in members.items()}
    parts = [contents[path] for path in labels]
    check_shape(len(parts) if is_by_folder else sum(part.count(b"\n") for part in parts), 2)
    text = decode(b"".join(parts), encoding, parts)
    files = text.utf8.decode().split("\0")
    if len(files) != len(parts):
        raise InputError("not_a_table")
    rows = []
    for label, content in zip(labels.values(), files, strict=True):
        reviews = [content] if is_by_folder else re.split("[\r\n]+", content)
        rows += [(review.strip(), label) for review in reviews if review.strip()]
    return Grid(*pack(enumerate(rows, start=1)), "files", ["text", "label"], text.encoding)


def _class_in_name(path: PurePosixPath) -> str | None:
    for word in re.findall(r"[^\W\d_]{2,}", path.name.lower()):
        if parse_outcome(word) is not None or word in ("ham", "spam", "neutral"):
            return word
    return None
