"""The typed table: seeing it, typing in it, and the clipboard."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.harness import ROOM_NAME, cell, click, settle, student, table_rows
from tests.browser.screen import misplaced_marks

CLASS = [(f"{hours}", str(int(hours in (4, 6) or hours > 7))) for hours in range(1, 16)]
LINES = ["\t".join(row) for row in CLASS]
AS_HTML = "<table>" + "".join(f"<tr><td>{x}</td><td>{y}</td></tr>" for x, y in CLASS) + "</table>"
CLIPBOARDS = {
    "Excel": "".join(f"{line}\r\n" for line in ['"Hours\nof study"\tPassed', *LINES]),
    "WPS": "".join(f"{line}\t\r\n" for line in ["学习时间\t是否及格", *LINES, "\t"]),
    "Google Sheets": "\n".join(LINES),
}
WRITE = """([text, html]) => navigator.clipboard.write([new ClipboardItem({
  "text/plain": new Blob([text], { type: "text/plain" }),
  "text/html": new Blob([html], { type: "text/html" }),
})])"""


@pytest.fixture
def room(visit, server):
    """The exam page over plain http, which has no clipboard API, and a secure page to work the clipboard."""
    page = visit(
        at=SimpleNamespace(**vars(server) | {"host": ROOM_NAME, "url": f"http://{ROOM_NAME}:{server.port}"})
    )
    assert page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"], origin=server.url)
    spreadsheet = page.context.new_page()
    spreadsheet.goto(f"{server.url}/_stcore/health")
    return page, spreadsheet


@pytest.mark.parametrize("program", CLIPBOARDS)
def test_a_pasted_class_is_exactly_that_class(room, program):
    page, spreadsheet = room
    spreadsheet.evaluate(WRITE, [CLIPBOARDS[program], AS_HTML])
    for row in (4, 0):  # into the full table, then into the emptied one
        cell(page, row, 0).press("Control+V")
        settle(page)
        assert table_rows(page) == CLASS
        expect(page.locator("button.point")).to_have_count(15)
        expect(page.locator(".note")).to_have_count(0)
        assert misplaced_marks(page) == []
        click(page, "Clear")
        expect(page.locator("button.point")).to_have_count(0)


HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (message) { held.push([this, message]) };
    window.release = () => {
        WebSocket.prototype.send = send;
        held.forEach(([socket, message]) => socket.send(message));
    };
}"""


def test_copying_and_removing_rows(room):
    page, spreadsheet = room
    click(page, "Copy")
    copied = spreadsheet.evaluate("navigator.clipboard.readText()").splitlines()
    assert (len(copied), copied[13]) == (20, "3.5\t0")
    page.locator(".sheet tbody th").nth(1).click()
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("Control+X")
    assert spreadsheet.evaluate("navigator.clipboard.readText()").splitlines() == ["0.75\t0", "1\t0"]
    expect(cell(page, 1, 0)).to_have_value("1.25")
    page.keyboard.press("Control+z")
    expect(cell(page, 1, 0)).to_have_value("0.75")


def test_a_paste_that_is_refused_changes_nothing(room):
    page, spreadsheet = room
    spreadsheet.evaluate(WRITE, ["1\t0\n" * 501, ""])
    cell(page, 0, 0).press("Control+V")
    expect(page.locator(".banners")).to_contain_text("up to 500 rows")
    assert len(table_rows(page)) == 20


def test_all_twenty_rows_are_in_view_and_grow_with_present(visit):
    sizes = []
    for query in ("", "?present=1&part=7&lang=zh"):
        page = visit(query)
        for row in (0, 19):
            expect(cell(page, row, 1)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".sheet tbody th").nth(19)).to_have_text("20")
        sizes.append(cell(page, 0, 0).evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)"))
    assert 17 < sizes[0] < sizes[1] / 1.1


def test_the_keyboard_alone_enters_a_class_and_the_curve_follows_each_key(visit):
    page = visit("?exam=")
    cell(page, 0, 0).focus()
    page.keyboard.type("1\n0\n2\n1\n3\n0\n1,020\n1\n")
    expect(student(page, "1020: passed")).to_be_visible()
    for key in ("ArrowUp", "4", "5"):
        page.keyboard.press(key)
    expect(student(page, "45: passed")).to_be_visible()
    assert table_rows(page) == [("1", "0"), ("2", "1"), ("3", "0"), ("45", "1")]
    page.keyboard.press("Control+z")
    expect(cell(page, 3, 0)).to_have_value("1,020")


def test_what_is_typed_just_before_next_is_kept(visit):
    page = visit()
    cell(page, 0, 0).click()
    page.keyboard.type("4.125")
    click(page, "Next ›")
    expect(page.locator(".board-line")).to_be_visible()
    click(page, "‹ Back")
    expect(student(page, "4.125: failed")).to_be_visible()


def test_a_long_review_leaves_its_label_in_view(visit):
    page = visit(f"sentence?model=toy&corpus={'very ' * 80}good:1,bad:0")
    expect(cell(page, 0, 1)).to_be_in_viewport(ratio=0.99)


def test_a_phone_edits_and_removes_a_row(visit):
    page = visit(size=(390, 800), has_touch=True, is_mobile=True)
    cell(page, 13, 1).tap()
    page.keyboard.type("1")
    expect(page.locator(".board-exam")).to_contain_text("2.71 → 2.43 h")
    page.get_by_role("button", name="Remove 20").tap()
    expect(student(page, "5.5")).to_have_count(0)


def test_cut_rows_move_and_escape_takes_typing_back(visit):
    page = visit("?exam=1:0,2:1,3:0,4:1,5:1")
    cell(page, 0, 0).click()
    for keys in ("Shift+ArrowDown", "Control+X"):
        page.keyboard.press(keys)
        settle(page)
    cell(page, 1, 0).click()
    for keys in ("Control+V", "9", "Escape"):
        page.keyboard.press(keys)
        settle(page)
    assert [hours for hours, _ in table_rows(page)] == ["3", "1", "2", "4", "5"]


@pytest.mark.parametrize("button", ["Clear", "Remove 1"])
def test_typing_that_outruns_the_server_lands_in_the_right_cells(visit, button):
    page = visit("?exam=1:0,2:1" if button == "Clear" else "?exam=1:0")
    page.evaluate(HOLD_MESSAGES)
    page.get_by_role("button", name=button, exact=True).click()
    cell(page, 0, 0).click()
    page.keyboard.type("7\n1\n8\n0")
    page.evaluate("release()")
    settle(page)
    assert table_rows(page) == [("7", "1"), ("8", "0")]
