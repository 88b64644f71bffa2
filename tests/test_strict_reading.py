"""Valid files are read as they are, repairs are named, and no file can take the process down."""

import csv
import io
import tarfile
import zipfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import logit_core as lc
from logit_core.tables.design import build_design, survey
from logit_core.tables.numbers import typed_numbers

CASES = Path(__file__).parent / "files" / "cases"
MB = 2**20


def table(content, **options):
    return lc.read_table(content.encode() if isinstance(content, str) else content, **options)


def refusal(content, **options):
    with pytest.raises(lc.InputError) as caught:
        table(content, **options)
    return caught.value.code


def repairs(source):
    return {kind: rows.tolist() for kind, rows in source.repairs.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "sizes", "repaired"),
    [
        ("quoted_lines.csv", [3, 3], {}),
        ("one_cut_character.csv", [20, 21], {"damaged characters": [42]}),
        ("string_index.json", [3, 3], {}),
        ("hidden_sheet.xlsx", [3, 3], {}),
        ("folders.zip", [4, 4], {}),
        ("pos_neg.zip", [4, 4], {}),
        ("survey.csv", [4, 4], {}),
        ("survey_three_headers.csv", [12, 12], {"title": [2, 3]}),
        ("unsatisfied.csv", [4, 4], {}),
    ],
)
def test_review_cases(name, sizes, repaired):
    reviews = lc.read_reviews(CASES / name)
    assert (reviews.class_sizes, reviews.skipped, repairs(reviews)) == (sizes, {}, repaired)
    assert reviews.class_names == ("negative", "positive") and reviews.labels[0] == 1


@pytest.mark.parametrize(
    ("name", "column", "classes", "rows", "line"),
    [
        ("spaces_glued.dat", "temp", ("failed = 0", "failed = 1"), 11, (17.4994, -0.2719)),
        ("spaces_noheader.dat", "#2", ("#3 = 0", "#3 = 1"), 6, (-4.2491, 1.2140)),
        ("r_row_names.csv", "hours", ("passed = 0", "passed = 1"), 6, (-4.2491, 1.2140)),
        ("null_marks.csv", "hours", ("passed = 0", "passed = 1"), 6, (-4.2491, 1.2140)),
        ("zh_outcome.csv", "大小", ("良性", "恶性"), 6, (-4.2491, 1.2140)),
        ("plus_minus.csv", "test", ("passed = 0", "passed = 1"), 6, (0.6931, -1.3863)),
        ("region_na.csv", "region", ("bought = 0", "bought = 1"), 9, (0.6931, 0, 0)),
        ("default_outcome.csv", "student", ("default = No", "default = Yes"), 6, (-0.6931, 1.3863)),
        ("one_typo_outcome.csv", "score", ("admitted = 0", "admitted = 1"), 79, (-5.4240, 0.0096)),
    ],
)
def test_table_cases(name, column, classes, rows, line):
    source = lc.read_table(CASES / name)
    design = build_design(source, survey(source).outcome, [column])
    fit = lc.fit(design.x, design.y)
    assert (design.class_names, len(design.y)) == (classes, rows)
    assert (fit.intercept, *fit.weights) == approx(line, abs=1e-4)


def test_the_other_cases():
    assert lc.read_table(CASES / "spaced_commas.csv").cells.shape == (6, 3)
    assert lc.read_table(CASES / "comma_lines.txt").cells["#1"].tolist()[2] == "Ok,but the food was awful"
    assert lc.read_reviews(CASES / "quoted_lines.csv").texts[0] == "Two reasons, ranked\n1, it is cheap"
    assert build_design(lc.read_table(CASES / "heights.csv"), "picked", ["height"]).x.max() == 1
    reviews = lc.read_reviews(CASES / "escaped_newlines.csv")
    weights = lc.train(reviews.texts, reviews.labels).weights
    assert weights["great"] > 0 > weights["awful"] and "ngreat" not in weights
    graded = lc.read_table(CASES / "graded_outcome.csv")
    with pytest.raises(lc.InputError, match="Which values of “disease”"):
        build_design(graded, survey(graded).outcome, ["age"])
    assert build_design(graded, "disease", ["age"], (("0",), ("1", "2", "3"))).y.tolist() == [
        0,
        0,
        1,
        0,
        1,
        0,
        1,
        1,
    ]


@settings(max_examples=300)
@given(
    st.integers(2, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.text("a1 é好\"',;|\t\n", max_size=6), min_size=width, max_size=width),
            min_size=1,
            max_size=6,
        )
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_whatever_csv_or_pandas_writes_reads_back_exactly(rows, separator, quoting, newline, by_pandas):
    rows = [[f"x{n}", *row[1:]] for n, row in enumerate(rows)]
    names, file = [f"column_{letter}" for letter in "abcd"[: len(rows[0])]], io.StringIO(newline="")
    if by_pandas:
        pd.DataFrame(rows, columns=names).to_csv(
            file, sep=separator, quoting=quoting, lineterminator=newline, index=False
        )
    else:
        csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=newline).writerows(
            [names, *rows]
        )
    source = table(file.getvalue(), header=True, encoding="utf-8")
    assert (source.columns, source.cells.to_numpy().tolist(), source.repairs) == (names, rows, {})


@pytest.mark.parametrize(
    "content",
    [
        "dose died\n1.5 0\n13 1\n2 1\n",
        "  dose   died\n   1.5      0\n\n    13\t1\n     2      1\n",
        "Beetles, from a textbook of 1935\ndose died\n1.5 0\n13 1\n2 1\n",
        "# Beetles\n# dose in mg, 1 = died\ndose died\n---- ----\n1.5 0\n13 1\n2 1\n",
        "# dose died\n1.5 0\n13 1\n2 1\n",
        "Test site   dose  died\nNew York    1.5   0\nOhio        13    1\nNew Mexico  2     1\n",
        "             dose died\nMazda RX4     1.5    0\nValiant        13    1\nHornet 4 Drive  2    1\n",
        "dose,died\n1.5,0,\n13,1,\n2,1,\n",
        "dose,died,age\n1.5,0,3,\n13,1,4,\n2,1,5,\n",
        '"dose" "died"\n"a b" 1.5 0\n"c" 13 1\n"d" 2 1\n',
    ],
)
def test_columns_are_neither_glued_nor_shifted(content):
    assert table(content).cells[["dose", "died"]].to_numpy().tolist() == [
        ["1.5", "0"],
        ["13", "1"],
        ["2", "1"],
    ]


def test_what_only_looks_like_columns():
    lines = b"pos I loved it, really\nneg Awful, just awful\npos Great fun, go see it\nneg Dull, slow\n"
    by_class = b'{"pos": ["good film", "nice one"], "neg": ["bad film", "dull one"]}'
    assert lc.read_reviews(lines).texts[3] == "Dull, slow"
    chinese = "".join(f"{n % 2} 第{n}家很好吃\n" for n in range(20)) + "1 好吃 还会来\n"
    assert lc.read_reviews(chinese.encode()).texts[-1] == "好吃 还会来"
    assert lc.read_reviews(by_class).labels.tolist() == [1, 1, 0, 0]


def test_each_repair_is_named():
    rows = "".join(f"{n % 2},the soup number {n}\n" for n in range(30))
    found = repairs(table(f'Survey\nlabel,review\n{rows}1,good, really\n0,"never closed\n'))
    assert found == {"title": [1], "unquoted": [33], "quote marks": [34]}
    assert repairs(table("a b y\n" + "1 2 0\n" * 9 + "5 1\n")) == {"wrong width": [11]}


def test_an_encoding_that_cannot_be_told_is_a_question():
    text = "评论,标签\n" + "".join(f"第{n}次：菜很好吃，服务也周到,好评\n" for n in range(30))
    mixed = text.encode() + text.encode("gbk")
    assert (refusal(mixed), refusal(mixed, encoding="utf-8")) == ("which_encoding", "wrong_encoding")
    assert repairs(table(text.encode("gbk") + b"\xff,\xba\xc3\n", encoding="gbk")) == {
        "damaged characters": [32]
    }
    assert table("Alter;Größe\n23;1,75\n45;1,80\n".encode("cp1252")).columns == ["Alter", "Größe"]
    late = ("text,label\n" + "plain words,1\n" * 9000 + "C’était un très bon café,0\n").encode("cp1252")
    assert table(late).cells["text"].iloc[-1] == "C’était un très bon café"


def test_labels_come_from_folders_and_file_names(tmp_path):
    files = {
        f"set/{half}/{side}/{n}.txt": f"{half} {side} {n}"
        for half in ("train", "test")
        for side in ("neg", "pos")
        for n in "12"
    }
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, text in (files | {"set/README": "x", "set/train/urls_pos.txt": "x"}).items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    reviews = lc.read_reviews(file.getvalue())
    assert (reviews.texts[::2], reviews.labels.tolist()) == (["train neg 1", "train pos 1"], [0, 0, 1, 1])
    for name, text in (
        ("好评.txt", "菜很好吃，服务也周到\r\n下次还会再来"),
        ("差评.txt", "等了一个小时，菜都凉了"),
    ):
        (tmp_path / name).write_bytes(text.encode("gbk"))
    reviews = lc.read_reviews(sorted(tmp_path.iterdir()))
    assert (reviews.texts[1], reviews.labels.tolist()) == ("下次还会再来", [1, 1, 0])
    assert table(zipped({"test.csv": "a,b\n1,2\n3,4\n", "train.csv": "a,b\n5,6\n"})).sheets == (
        "train.csv",
        "test.csv",
    )


@pytest.mark.parametrize("cell", ["5'11", "2²", "13 12 100", "3+", "<1", "½"])
def test_what_is_not_plainly_a_number(cell):
    assert pd.isna(typed_numbers([cell])[0])


def test_each_column_is_usable_or_says_why_not():
    rows = "".join(
        f"town {n},{'<1' if n % 3 == 0 else n},{['0', '1', '2', '0', '1', '2', '3+'][n % 7]},{n % 2}\n"
        for n in range(42)
    )
    source = table("town,dose,children,sick\n" + rows)
    reasons = {name: why.code for name, why in survey(source).unusable.items()}
    assert reasons == {"town": "too_many_levels", "dose": "not_all_numbers"}
    assert len(build_design(source, "sick", ["children"]).y) == 42
    assert survey(table("a,b,c\n0,1,5\n1,1,6\n0,0,7\n1,0,8\n")).outcome is None


@pytest.mark.parametrize(
    "pair", [("unhelpful", "helpful"), ("不合格", "合格"), ("benign", "malignant"), ("-", "+")]
)
def test_the_negated_value_is_class_0(pair):
    source = table("x,y\n" + "".join(f"{n},{pair[1 - n % 2]}\n" for n in range(6)))
    assert build_design(source, "y", ["x"]).y.tolist() == [1, 0] * 3


def test_a_parquet_column_with_no_spelling_is_left_out():
    odd = {"id": pa.array([uuid4().bytes] * 2, pa.uuid()), "raw": pa.array([b"\xff\xfe"] * 2, pa.binary(2))}
    pq.write_table(pa.table({**odd, "text": ["a", None], "y": [1, 0]}), file := io.BytesIO())
    assert table(file.getvalue()).cells.to_dict("list") == {"text": ["a", ""], "y": ["1", "0"]}


def test_small_files_that_unpack_past_the_limit_are_refused():
    words = pa.DictionaryArray.from_arrays([0] * 3000, ["x" * 400_000])
    pq.write_table(pa.table({"text": words}), parquet := io.BytesIO(), compression="zstd", store_schema=False)
    cell = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
    sheet = (
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='a'>"
        f"<table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="40000"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="1000"/>{cell}</table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    ods = zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": sheet})
    understated = bytearray(zipped({"a.csv": b"0" * 60 * MB}))
    entry = understated.rindex(b"PK\x01\x02")
    understated[entry + 24 : entry + 28] = (100).to_bytes(4, "little")
    found = [refusal(bytes(each), max_bytes=20 * MB) for each in (parquet.getvalue(), ods, understated)]
    assert found == ["too_much_memory", "too_much_memory", "damaged_file"]
    assert refusal(zipped({"a.csv": "a,b\n1,2\n"}, zipfile.ZIP_BZIP2)) == "zip_method"
    assert refusal(zipped({"[Content_Types].xml": "", "word/document.xml": ""})) == "a_document"


PIECES = [
    *(bytes([byte]) for byte in b"a1 ,;|\t\n\r\"'{}[]:\\-\0\xff"),
    "好".encode(),
    b"label",
    b"pos ",
    b"__label__1 ",
    b"\n\n",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map(b"".join), st.sampled_from([None, True, False]))
def test_any_bytes_are_read_or_refused(content, header):
    with suppress(lc.InputError):
        source = lc.read_table(content, header=header)
        assert source.cells.notna().all(axis=None) and source.cells.index.is_unique
        with suppress(lc.InputError):
            assert len(lc.read_reviews(content, header=header).texts) <= len(source.cells)
        found = survey(source)
        assert len(build_design(source, next(iter(found.outcomes)), found.inputs[:1]).y) <= len(source.cells)


def test_years_can_name_columns_and_can_be_data():
    assert lc.read_table(b"country,2019,2020\nA,1.5,2\nB,3,4\n").columns == ["country", "2019", "2020"]
    assert len(lc.read_table(b"A,2001,2005,1\nB,1999,2003,0\nC,2010,2012,1\n").cells) == 3


def test_lines_that_begin_with_a_signed_label():
    reviews = lc.read_reviews(b"+1 good film\n-1 bad film\n+1 so lovely\n-1 awful thing\n+1 fine one\n")
    assert (reviews.texts[:2], reviews.labels.tolist()) == (["good film", "bad film"], [1, 0, 1, 0, 1])


def test_a_few_rows_with_unquoted_commas():
    reviews = lc.read_reviews(b"review,label\ngood, really,1\nbad,0\nawful, just awful,0\nfine,1\n")
    assert reviews.texts == ["good, really", "bad", "awful, just awful", "fine"]


def test_a_table_of_counts_fits_as_its_cases_do():
    counts = [(1, "yes", 5), (1, "no", 40), (2, "yes", 20), (2, "no", 20), (3, "yes", 44), (3, "no", 0)]
    table = lc.read_table(("dose,cured,Freq\n" + "".join(f"{x},{y},{n}\n" for x, y, n in counts)).encode())
    found = survey(table)
    assert (found.frequency, found.outcome) == ("Freq", "cured")
    design = build_design(table, "cured", ["dose"], frequency="Freq")
    cases = [(x, y == "yes") for x, y, n in counts for _ in range(n)]
    assert list(zip(design.x[:, 0], design.y, strict=True)) == cases
    gapped = lc.read_table(b"dose,cured,n\n1,yes,2\n1,no,\n2,yes,1\n2,no,3\n3,yes,4\n3,no,1\n")
    design = build_design(gapped, "cured", ["dose"], frequency=survey(gapped).frequency)
    assert (len(design.y), design.missing["n"].tolist()) == (11, [3])
    assert survey(lc.read_table(b"dose,cured,count\n1,yes,3\n1,yes,4\n2,no,5\n")).frequency is None
