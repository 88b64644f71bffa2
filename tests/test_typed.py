"""Typed tables: what their cells mean, and what a paste does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import logit_core as lc
from logit_core.lessons import what_ifs
from logit_core.tables.editing import paste, with_cells
from logit_core.tables.export import to_clipboard
from logit_core.tables.numbers import column_numbers, typed_numbers
from logit_core.tables.typed import read_labelled, read_points, read_weights

OLD = (("9", "1"), ("8", "0"), ("7", "1"), ("6", "0"))
CLASS = (("1.5", "0"), ("4", "1"), ("2", "0"))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,020"], [1020]),
        (["0.5", "1,020"], [0.5, 1020]),
        (["0,5", "1,020"], [0.5, 1.02]),
        (["1 020", "１２", "-$3", "(2.5)", "1e3", ".5"], [1020, 12, -3, -2.5, 1000, 0.5]),
    ],
)
def test_a_typed_number_means_what_it_does_in_a_file(cells, numbers):
    file = "x\ty\n" + "".join(f"{cell}\tyes\n" for cell in cells)
    table = lc.read_table(file.encode(), encoding="utf-8", header=True)
    assert typed_numbers(cells).tolist() == column_numbers(table, "x").tolist() == numbers


@pytest.mark.parametrize("cell", ["1 0", "13 1.64", "1.2.3", "inf", "1,2,3", "3 h", "-"])
def test_what_is_not_a_number_never_becomes_one(cell):
    assert [fault.kind for fault in read_points(((cell, "1"),)).faults] == ["not_number"]


def test_each_bad_row_has_its_own_fault():
    terms = read_weights(
        (("wonderful", "1.25"), ("", ""), ("Wonderful", "5"), ("a b c d e", "1"), ("dull", "x"))
    )
    assert (terms.texts, terms.values) == (["wonderful"], [1.25])
    assert [(f.row, f.column, f.kind) for f in terms.faults] == [
        (2, 0, "repeated"),
        (3, 0, "long_term"),
        (4, 1, "not_number"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1.5\t0\r\n4\t1\r\n2\t0\r\n",
        "Hours\tPassed\n1.5\t0\n4\t1\n2\t0",
        "Class 3B\t\n\t\nHours\tPassed\n1.5\t0\n\t\n4\t1\n2\t0\n\t\n",
        "Passed\tHours\n0\t1.5\n1\t4\n0\t2\n",
        "No.\tName\tHours\tPassed\n1\tA\t1.5\t0\n2\tB\t4\t1\n3\tC\t2\t0\n",
        "\t1.5\t0\t\r\t4\t1\t\r\t2\t0\t\r",
        "hours,passed\n1.5,0\n4,1\n2,0\n",
        "1.5;0\n4;1\n2;0\n",
        "1.5   0\n4     1\n2     0\n",
    ],
)
@pytest.mark.parametrize(("rows", "row", "column"), [(OLD, 0, 0), (OLD, 2, 1), ((), 0, 0)])
def test_a_pasted_class_replaces_the_table(text, rows, row, column):
    assert paste(rows, row, column, text, read_points) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "ID\tName\tHours\tPassed\n20231\tA\t1\tF\n20237\tB\t2\tP\n20233\tC\t3\tF\n20239\tD\t4\tP",
        "Ann\t1\t0\nBo\t2\t1\nCy\t3\t0\nDi\t4\t1",
        "1\tAnn\t0\n2\tBo\t1\n3\tCy\t0\n4\tDi\t1",
    ],
)
def test_hours_that_count_up_are_not_row_numbers(text):
    points = read_points(paste(OLD, 0, 0, text, read_points, "Hours"))
    assert (points.x.tolist(), points.y.tolist()) == ([1, 2, 3, 4], [0, 1, 0, 1])


def test_no_student_is_taken_for_a_title():
    rows = (("2 h", "pass"), ("1:30", "fail"), ("3", "pass"))
    assert paste(OLD, 0, 0, "Hours\tResult\n" + "".join(to_clipboard(rows)), read_points) == rows


def test_smaller_pastes_fill_in_cells():
    assert paste(OLD, 4, 0, "1.5\t0\n4\t1\n2\t0", read_points) == OLD + CLASS
    assert paste(OLD, 1, 1, "3\t1\r\n", read_points) == (OLD[0], ("3", "1"), *OLD[2:])
    assert paste(OLD, 3, 0, "Hours\n0,5\n1,0\n", read_points) == (*OLD[:3], ("0,5", "0"), ("1,0", ""))
    assert paste(OLD, 0, 1, "Passed\n0\n\n0\n", read_points) == (("9", "0"), ("8", ""), ("7", "0"), OLD[3])


def test_a_typo_in_the_first_row_is_not_taken_for_a_header():
    assert paste(OLD, 0, 0, "l.5\t0\n4\t1", read_points) == (("l.5", "0"), ("4", "1"))


def test_an_unclear_or_long_paste_is_refused():
    with pytest.raises(lc.InputError, match="these 3 columns"):
        paste(OLD, 0, 0, "19\t1.5\t0\n22\t4\t1\n20\t2\t0", read_points)
    with pytest.raises(lc.InputError, match="up to 500 rows"):
        with_cells(OLD, 500, 0, [["1"]])


@given(
    st.lists(
        st.tuples(st.from_regex(r'[a-z好"][a-z,;"好]*( [a-z"]+)*', fullmatch=True), st.sampled_from("01")),
        min_size=2,
    )
)
def test_what_is_copied_pastes_back(rows):
    assert paste(OLD, 0, 0, "".join(to_clipboard(rows)), read_labelled) == tuple(rows)


def test_a_copied_cell_is_never_a_formula():
    assert to_clipboard([("=1+1", "-3")]) == ["'=1+1\t-3\r\n"]


def test_what_ifs_keep_the_visitors_own_rows():
    own = (("3.5", "fail"), ("oops", "1"), ("1", "pass"))
    assert what_ifs.huge_tumours(what_ifs.huge_tumours(own)) == (*own, ("20", "1"), ("22", "1"), ("24", "1"))
    assert what_ifs.lucky_student(own) == (("3.5", "1"), *own[1:])
    assert what_ifs.no_overlap(own) == (("3.5", "1"), own[1], ("1", "0"))
