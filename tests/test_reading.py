"""One small file per quirk."""

import csv
import gzip
import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import logit_core as lc
from logit_core.tables.design import build_design, survey
from logit_core.tables.reviews import reviews_like
from logit_core.tables.typed import read_points
from pages.state.paths import DATA

TEXTS = ["A fine film", "Dull and far too long", "None", "NA", "I loved every minute", "What a waste of time"]
LABELS = [1, 0, 1, 0, 1, 0]
FRAME = pd.DataFrame({"review": TEXTS, "label": LABELS})
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")


def read(content, **options):
    return lc.read_reviews(content.encode() if isinstance(content, str) else content, **options)


def labelled(values, column="label"):
    return f"text,{column}\n" + "".join(f'some words here {n},"{value}"\n' for n, value in enumerate(values))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("reviews.csv", content)
    return file.getvalue()


ROWS = [list(FRAME), *FRAME.to_numpy().tolist()]
SAME_REVIEWS = {
    "clean": CLEAN,
    "no header": FRAME.to_csv(index=False, header=False),
    "label first, no header": FRAME.iloc[:, ::-1].to_csv(index=False, header=False, sep="\t"),
    "index column": FRAME.to_csv(),
    "upper-case header": CLEAN.replace("review,label", " REVIEW , Label "),
    "no header, word labels": FRAME.replace({1: "positive", 0: "negative"}).to_csv(index=False, header=False),
    "numbered header": FRAME.set_axis([0, 1], axis=1).to_csv(index=False),
    "R's row numbers": "review\tlabel\n"
    + "".join(f"{n}\t{t}\t{y}\n" for n, (t, y) in enumerate(ROWS[1:], 1)),
    "label, then a space": "".join(f"{y} {text}\n" for text, y in ROWS[1:]),
    "@label": "".join(f"{text}@{('negative', 'positive')[y]}\n" for text, y in ROWS[1:]),
    "rival columns": FRAME.set_axis(["user_review", "stars"], axis=1)
    .replace({1: 5, 0: 1})
    .assign(business_stars=[1, 5, 5, 2, 4, 3], film=[f"The long name of film number {n}" for n in range(6)])
    .iloc[:, ::-1]
    .to_csv(index=False),
    "unknown header": CLEAN.replace("review,label", "veri,sonuç"),
    "titles": "Film survey\nExported 2 May, by the shop\n\n" + CLEAN,
    "padded title": "Film survey,\n,\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n") + ",\n,\n",
    "empty columns": CLEAN.replace("\n", ",,,\n"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "decimal commas": FRAME.astype({"label": float}).to_csv(index=False, sep=";", decimal=","),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped(CLEAN),
    "xlsx": workbook(Notes=[["See the next sheet"]], Data=[["Survey"], [], *ROWS]),
    "parquet": FRAME.to_parquet(),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{
        f"json {way}": FRAME.to_json(orient=way, indent=1)
        for way in ("records", "columns", "index", "split", "values")
    },
    "json nested": json.dumps(
        {"ok": True, "data": [{"r": {"text": t}, "liked": bool(y)} for t, y in ROWS[1:]]}
    ),
    "fasttext": "".join(f"__label__{y} {text}\n" for text, y in ROWS[1:]),
    "decoys": FRAME.assign(
        id=range(6),
        date="2024-05-01",
        verified=[1, 1, 0, 0, 1, 0],
        reply=[f"Thank you so much for taking the time to write to us, dear customer {n}" for n in range(6)],
    )
    .iloc[:, ::-1]
    .to_csv(index=False),
}


@pytest.mark.parametrize("quirk", SAME_REVIEWS)
def test_the_same_reviews_however_saved(quirk):
    reviews = read(SAME_REVIEWS[quirk])
    assert (reviews.texts, reviews.labels.tolist()) == (TEXTS, LABELS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030"])
def test_chinese_encodings(encoding):
    text = (DATA / "made_up_reviews_zh.csv").read_text(encoding="utf-8-sig")
    assert read(text.encode(encoding)).texts == [line.split(",")[0] for line in text.splitlines()[1:]]


@pytest.mark.parametrize(
    ("encoding", "good", "bad"),
    [
        ("big5", "這家餐廳的服務很好，下次還會再來", "東西不好吃，等了很久，價格也太貴"),
        ("cp1252", "C’était un très bon film, à revoir", "Une déception, même pas drôle"),
    ],
)
def test_other_encodings(encoding, good, bad):
    assert read(f"{good};1\n{bad};0\n".encode(encoding) * 5).texts[:2] == [good, bad]


@given(
    st.lists(st.text("ab é好\"',;|\t\n", max_size=12), min_size=6, max_size=12),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
@example([""] * 5 + [";a\n"], ";", csv.QUOTE_MINIMAL, "\n", "utf-8", (False, False, False))
def test_any_dialect_reads_back(tails, separator, quoting, newline, encoding, layout):
    has_title, has_header, is_label_first = layout
    texts, labels = (
        [f"{tail} words {n} {tail}" for n, tail in enumerate(tails)],
        [n % 2 for n in range(len(tails))],
    )
    rows = [("text", "label")] * (has_header or has_title) + list(zip(texts, labels, strict=True))
    file = io.StringIO(newline="")
    file.write(f"My survey{newline}" * has_title)
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=newline)
    writer.writerows(row[::-1] if is_label_first else row for row in rows)
    reviews = read(file.getvalue().encode(encoding))
    assert (reviews.texts, reviews.labels.tolist(), reviews.skipped) == (texts, labels, {})


@pytest.mark.parametrize(
    "texts",
    [
        [
            '"Jaws" is a good one',
            '"An opening quote',
            "plain words here",
            'a closing quote"',
            "more words",
            "the end",
        ],
        ["plain words", "more words", '"never closed', "in between", "next\x85line", "the end"],
    ],
)
def test_quote_marks_that_are_only_text_merge_no_rows(texts):
    assert read("".join(f"{text}\t{n % 2}\n" for n, text in enumerate(texts))).texts == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["Great product", "Waste of time", "I like it"],
        ["内容不错", "送餐时间太长"],
        ["Good food, slow service", "Cheap, but cold", "Nice staff, great view"],
    ],
)
def test_one_text_a_line_has_no_header_and_no_columns(texts):
    assert lc.read_table("\n".join(texts).encode()).cells.to_numpy().ravel().tolist() == texts


def test_lone_quotes_merge_no_rows_among_unquoted_commas():
    texts = ['"Never again', "Cold soup", 'A huge 12"', "Tasty", "Rude", "Late, cold", "Fine", "Good one"]
    assert (
        read("review,label\n" + "".join(f"{text},{n % 2}\n" for n, text in enumerate(texts))).texts == texts
    )


def test_a_comma_in_nearly_every_text_makes_no_column():
    texts = [f"Soup {n}, but cold" for n in range(20)] + ["Fine"]
    assert (
        read("label,review\n" + "".join(f"{n % 2},{text}\n" for n, text in enumerate(texts))).texts == texts
    )


def test_json_split_by_class_is_one_table():
    reviews = read(
        json.dumps({side: [{"text": f"{side} words {n}"} for n in range(3)] for side in ("pos", "neg")})
    )
    assert reviews.labels.tolist() == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("values", "column"),
    [
        ([1, 2, 3, 4] * 20, "rating"),
        ([1, 2, 3, 4, 5] * 23 + [9] * 3, "rating"),
        ([1, 2, 3, 4, 5] * 9, "topic"),
    ],
)
def test_numbers_that_may_not_be_stars_are_a_question(values, column):
    with pytest.raises(lc.InputError, match="Which values"):
        read(labelled(values, column))


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("x;y\n1,250;0\n39,404;1\n", [1.25, 39.404]),
        ('x,y\n"1,250",0\n"39,404",1\n', [1250, 39404]),
        ("x;z;y\n1.850;2,5;0\n900;3,25;1\n", [1850, 900]),
        ("x,y\n($21.00),0\n２５,1\n", [-21, 25]),
    ],
)
def test_numbers_as_people_write_them(content, numbers):
    assert build_design(lc.read_table(content.encode()), "y", ["x"]).x.ravel().tolist() == numbers


def test_unquoted_commas_stay_in_the_text():
    texts = [
        "good, really, truly",
        "bad film",
        "fine, I think",
        "dull, slow",
        "great stuff",
        "no, no, no, no",
    ]
    assert read("label,text\n" + "".join(f"{n % 2},{text}\n" for n, text in enumerate(texts))).texts == texts


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        (["-1", "1", "+1"], [0, 1, 1]),
        (["-1", "0", "1", "-1", "0", "1"], [0, 1, 0, 1]),
        (["TRUE", " false"], [1, 0]),
        (["Yes.", "no "], [1, 0]),
        (["POS", "neg", "Neutral", "Positive"], [1, 0, 1]),
        (["好评", "中评", "差评"], [1, 0]),
        (["正面", "负面"], [1, 0]),
        ([1, 2, 3, 4, 5], [0, 0, 1, 1]),
        ([1, 4, 5, 6, 7, 10], [0, 0, 1, 1]),
        (["4.0 out of 5 stars", "2,0 out of 5 stars", "3.0 out of 5 stars"], [1, 0]),
        (["4/10", "5/10", "8/10"], [0, 1]),
        (["5星", "1星", "3星"], [1, 0]),
        (["★★★★☆", "★☆☆☆☆"], [1, 0]),
        (["力荐", "还行", "较差"], [1, 0]),
    ],
)
def test_labels_and_ratings(values, labels):
    reviews = read(labelled(values))
    assert (reviews.labels.tolist(), reviews.class_names) == (labels, ("negative", "positive"))
    assert reviews.rows_in_file == len(values)


@pytest.mark.parametrize(
    ("values", "column", "names"),
    [
        (["spam", "ham", "Spam", "spam"], "label", ("ham", "spam")),
        ([2, 1], "label", ("label = 1", "label = 2")),
        ([0, 4], "target", ("target = 0", "target = 4")),
        ([0, 1], "not_recommended", ("not_recommended = 0", "not_recommended = 1")),
        ([0, 1], "is_spam", ("is_spam = 0", "is_spam = 1")),
    ],
)
def test_no_class_is_called_positive_on_a_guess(values, column, names):
    assert read(labelled(values, column)).class_names == names


def test_the_caller_sorts_the_values():
    content = labelled(["joy", "anger", "fear", "calm"] * 3)
    with pytest.raises(lc.InputError, match="Which values"):
        read(content)
    reviews = read(content, positive="JOY", negative=["anger", "fear"])
    assert (reviews.class_sizes, reviews.skipped, reviews.class_names) == (
        [6, 3],
        {"left out": 3},
        ("anger / fear", "joy"),
    )
    assert read(labelled(["spam", "ham"]), positive="ham").class_names == ("spam", "ham")
    assert read(labelled(["pos", "neg"]), positive="neg").class_names == ("pos", "neg")
    second = reviews_like(lc.read_table(labelled(["fear", "joy"]).encode()), reviews)
    assert (second.labels.tolist(), second.class_names) == ([0, 1], reviews.class_names)


def test_every_row_is_accounted_for_by_its_spreadsheet_number():
    good = "".join(f"fine words {n},{'pos' if n % 2 else 'neg'}\n" for n in range(20))
    reviews = read(
        'text,label\n"two\nlines",pos\n\n ,pos\nsome words,\nodd one,??\nso so,neutral\nfine words 1,neg\n'
        + good
    )
    rows = {reason: numbers.tolist() for reason, numbers in reviews.skipped_rows.items()}
    assert rows == {"no text": [4], "no label": [5], "stray label": [6], "neutral": [7]}
    assert (reviews.rows_in_file, reviews.repeats) == (26, (1, 1))


def test_a_sample_is_seeded_and_keeps_the_balance(imdb):
    sample = imdb.sample(imdb.text_bytes // 10)
    assert sample.texts == imdb.sample(imdb.text_bytes // 10).texts
    assert sample.class_sizes == pytest.approx([1250, 1250], abs=1)


def far_cell_workbook():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


BAD_FILES = {
    "empty_file": b" \n\n",
    "not_a_table": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "damaged_file": workbook(Data=ROWS)[:2000],
    "bad_json": b'[{"text": "cut',
    "no_rows": b"text,label\n",
    "only_class": labelled([1, 1, 1]).encode(),
    "no_text_column": b"a,b\n1,0\n2,1\n",
    "no_label_column": b"one text a line\nand another here\n",
    "which_label": b"text,a,b\nsome words,0,1\nother words,1,1\nmore words,1,0\n",
    "which_sides": labelled([0, 1, 2] * 9).encode(),
    "too_much_memory": far_cell_workbook(),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zipped])
def test_a_file_of_no_bytes(pack):
    with pytest.raises(lc.InputError, match="empty"):
        read(pack(b""))


@pytest.mark.parametrize("code", BAD_FILES)
def test_bad_files_name_the_cause(code):
    with pytest.raises(lc.InputError) as caught:
        read(BAD_FILES[code])
    assert caught.value.code == code and str(caught.value)


@pytest.mark.parametrize("quirk", ["gzip", "xlsx", "parquet", "json records", "zip", "utf-16"])
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(quirk, data):
    content = SAME_REVIEWS[quirk]
    content = bytearray(content.encode() if isinstance(content, str) else content)
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        reviews = read(bytes(content))
    except lc.InputError as error:
        assert str(error)
    else:
        assert len(reviews.texts) == len(reviews.labels)


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        zipped,
        lambda data: pd.DataFrame({"t": [data[:900].decode()] * 9000}).to_parquet(),
    ],
)
def test_the_size_limit_counts_unpacked_bytes(pack):
    with pytest.raises(lc.InputError, match="more than 1 MB"):
        lc.read_table(pack(b"some text,1\n" * 200_000), max_bytes=2**20)


def test_the_row_limit(monkeypatch):
    with pytest.raises(lc.InputError, match="more than 2,000,000 rows"):
        lc.read_table(b"1,0\n" * 2_000_001)
    with monkeypatch.context() as patch:
        patch.setattr(
            "logit_core.tables.formats.dispatch.read_spaced", lambda _: pytest.fail("It was parsed")
        )
        with pytest.raises(lc.InputError, match="more than 2,000,000 rows"):
            lc.read_table(b"1 0\n" * 2_001_000)
    monkeypatch.setattr("logit_core.tables.formats.grid.MAX_ROWS", 6)
    assert len(read(CLEAN).texts) == 6
    with pytest.raises(lc.InputError, match="more than 6 rows"):
        read(CLEAN + "one more,1\n")


def test_options_override_what_was_worked_out():
    book = workbook(Small=ROWS[:3], Large=ROWS)
    assert read(book, sheet="Small").texts == TEXTS[:2]
    assert read(CLEAN, text="REVIEW", label=1).texts == TEXTS
    assert lc.read_table(CLEAN.encode(), header=False).columns == ["#1", "#2"]
    with pytest.raises(lc.InputError, match="cannot be read as ascii"):
        read("é,1\nà,0\n", encoding="ascii")


def test_a_table_becomes_a_design():
    content = (
        "id;income;city;sick\n1;1.200,5;Oslo;yes\n2;900;Bergen;no\n3;NA;oslo;no\n4;2,25;Oslo;YES\n5;7;;no\n"
    )
    table = lc.read_table(content.encode())
    assert (survey(table).outcome, survey(table).inputs[-1]) == ("sick", "id")
    design = build_design(table, "sick", ["income", "city"])
    assert [(each.name, each.reference) for each in design.inputs] == [
        ("income", None),
        ("city = Bergen", "Oslo"),
    ]
    assert (design.x.tolist(), design.y.tolist()) == ([[1200.5, 0], [900, 1], [2.25, 0]], [1, 0, 1])
    assert {name: rows.tolist() for name, rows in design.missing.items()} == {"income": [4], "city": [6]}


def test_typed_cells():
    rows = [("2,5", "Pass"), ("", "1"), ("two", "0"), ("3", "2"), ("-1", "0"), ("nan", "1"), ("４", "不及格")]
    points = read_points(tuple(rows))
    assert np.column_stack([points.x, points.y, points.rows]).tolist() == [[2.5, 1, 0], [4, 0, 6]]
    assert [fault.kind for fault in points.faults] == [
        "blank",
        "not_number",
        "not_outcome",
        "out_of_range",
        "not_number",
    ]
