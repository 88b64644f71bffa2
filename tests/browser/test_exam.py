import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import cell, centre, click, settle, student, table_rows
from tests.browser.screen import misplaced_marks


def headline(page):
    return page.locator(".board-exam .above")


def test_editing_cells_refits_and_survives_pages_languages_and_a_reload(visit):
    page = visit()
    expect(headline(page)).to_contain_text("σ(1.5046 × hours − 4.0777)")
    expect(page.locator(".mark.wrong")).to_have_count(4)
    cell(page, 0, 0).fill("abc")
    expect(page.locator(".note")).to_contain_text("“abc” is not a number")
    cell(page, 0, 0).fill("0.5")
    expect(headline(page)).to_contain_text("16 of 20")
    cell(page, 6, 1).fill("0")
    expect(headline(page)).to_contain_text("2.71 → 2.94 h")
    click(page, "Next ›")
    expect(page.locator(".board-line")).to_be_visible()
    page.get_by_role("radio", name="中文").click()
    expect(page.get_by_role("heading", name="为什么不用直线？")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/line\?.*lang=zh"))
    page.reload()
    click(page, "‹ 上一步")
    expect(headline(page)).to_contain_text("2.94 小时")
    expect(cell(page, 6, 1)).to_have_value("0")


def test_the_curve_refits_during_a_drag_and_one_undo_takes_it_back(visit):
    page = visit()
    frame = page.locator(".layer").bounding_box()
    (x, y), (target, _) = centre(student(page, "0.5: failed")), centre(student(page, "5: passed"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(target, y, steps=12)
    expect(headline(page)).to_contain_text("2.71 → 2.99 h")
    assert page.locator(".layer").bounding_box() == frame
    page.mouse.up()
    expect(cell(page, 0, 0)).to_have_value("5")
    expect(page.locator("polyline.ghost")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(headline(page)).to_contain_text("1.5046")
    expect(cell(page, 0, 0)).to_have_value("0.5")
    assert centre(student(page, "0.5: failed")) == pytest.approx((x, y), abs=1)


def test_a_slider_skips_streamlit(visit):
    page, reruns = visit(), []
    page.on("websocket", lambda line: "_stcore" in line.url and line.on("framesent", reruns.append))
    page.reload()
    settle(page)
    assert reruns
    reruns.clear()
    page.get_by_role("slider").fill("2")
    expect(page.locator(".formula")).to_contain_text("= 0.256")
    settle(page)
    assert not reruns
    page.emulate_media(color_scheme="dark")  # Streamlit now hands over its own, older, copy again
    expect(student(page, "5.5")).to_have_css("background-color", "rgb(95, 176, 255)")
    expect(page).to_have_url(re.compile("probe=2"))
    expect(page.locator(".formula")).to_contain_text("= 0.256")


def test_every_mark_follows_a_change_of_axis(visit):
    page = visit()
    for act in (
        lambda: click(page, "One fails after 20 h"),
        lambda: click(page, "Reset"),
        lambda: cell(page, 0, 0).fill("10"),
    ):
        before = centre(student(page, "2.5:"))
        act()
        settle(page)
        assert centre(student(page, "2.5:"))[0] != pytest.approx(before[0], abs=50)
        assert misplaced_marks(page) == []


def test_a_menu_never_outlives_its_point_and_a_double_click_is_one_action(visit):
    page = visit()
    click(page, "Remove 1")
    settle(page)
    student(page, "3.5:").click()
    click(page, "Undo")
    expect(page.locator(".menu")).to_have_count(0)
    student(page, "3.5:").click()
    page.locator(".menu").get_by_text("Remove").dblclick()
    settle(page)
    assert (len(table_rows(page)), student(page, "3.5:").count()) == (19, 0)
    x, y = centre(student(page, "5:"))
    page.mouse.dblclick(x, y + 100)
    settle(page)
    assert table_rows(page)[18:] == [("5.5", "1"), ("5", "1")]


def test_dragging_the_ring_moves_the_probe(visit):
    page = visit()
    (x, y), (target, _) = centre(page.locator(".mark.probe")), centre(student(page, "2:"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(target, y, steps=5)
    page.mouse.up()
    expect(page.locator(".formula")).to_contain_text("× 2 − 4.0777")
    settle(page)
    assert len(table_rows(page)) == 20 and misplaced_marks(page) == []


def test_add_flip_remove_and_the_keyboard(visit):
    page = visit()
    student(page, "3.5: failed").click()
    page.get_by_role("button", name="Flip").click()
    expect(headline(page)).to_contain_text("2.71 → 2.43 h")
    x, y = centre(student(page, "4: passed"))
    page.mouse.click(x, y + 60)
    expect(student(page, "4: passed")).to_have_count(2)
    assert abs(centre(student(page, "4: passed").last)[1] - y) > 15
    student(page, "5.5").click()
    click(page, "Remove")
    expect(student(page, "5.5")).to_have_count(0)
    student(page, "0.5:").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    expect(student(page, "0.4: passed")).to_be_visible()
    page.get_by_role("button", name="Reset").click()
    expect(headline(page)).to_contain_text("1.5046")


def test_presets_probe_and_extras(visit):
    page = visit()
    page.get_by_role("button", name="Standard errors").click()
    expect(page.locator(".board-exam")).to_contain_text("Odds ratio per hour 4.50 (95%: 1.31 to 15.44)")
    page.get_by_role("spinbutton", name="Try any hours").fill("2")
    expect(page.locator(".formula")).to_contain_text("σ(1.5046 × 2 − 4.0777) = σ(−1.068) = 0.256")
    page.get_by_role("button", name="One fails after 20 h").click()
    expect(headline(page)).to_contain_text("2.71 → 7.60 h")
    expect(student(page, "20: failed")).to_be_visible()


def test_a_damaged_link_gives_the_defaults_and_says_so(visit):
    page = visit("?exam=garbage&probe=nan&lang=zh")
    expect(page.locator(".board-damaged")).to_contain_text("exam、probe")
    expect(headline(page)).to_contain_text("2.71 小时")


def test_the_language_follows_the_browser_and_the_theme_the_system(visit):
    page = visit(locale="zh-CN", color_scheme="dark")
    settle(page)
    expect(headline(page)).to_contain_text("决策边界")
    expect(student(page, "5.5")).to_have_css("background-color", "rgb(95, 176, 255)")


def test_a_finger_drags_a_student(visit):
    page = visit(size=(390, 800), has_touch=True, is_mobile=True)
    touch, (x, y) = page.context.new_cdp_session(page), centre(student(page, "5.5"))
    for kind, shift in (("touchStart", 0), ("touchMove", 20), ("touchMove", 50), ("touchEnd", None)):
        fingers = [] if shift is None else [{"x": x - shift, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(student(page, "5.5")).to_have_count(0)
    expect(page.locator("button.point")).to_have_count(20)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
