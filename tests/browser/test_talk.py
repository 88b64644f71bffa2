import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from pages.lesson import TALK, headline_key, talk_of
from pages.ui.words import TEXTS
from tests.browser.harness import centre, choose, click, settle, student
from tests.browser.screen import crowding, misplaced_marks, overflow, picture

PHONE = {"size": (390, 800), "has_touch": True, "is_mobile": True}


def expect_slide(page, number, language="en"):
    talk = talk_of(TALK[number - 1].step.lecture)
    expect(page.locator(".place")).to_have_text(f"{talk.index(TALK[number - 1]) + 1} / {len(talk)}")
    expect(page.locator("h2")).to_have_text(TEXTS[language][headline_key(TALK[number - 1])])


def number_of(name, step, part=1):
    return 1 + [(slide.page, slide.step.name, slide.part) for slide in TALK].index((name, step, part))


def turn(page, key="PageDown"):
    page.keyboard.press(key)
    settle(page)


def drag(page, mark, to):
    page.mouse.move(*centre(mark))
    page.mouse.down()
    page.mouse.move(*to, steps=5)
    page.mouse.up()
    settle(page)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_page_down_alone_walks_the_whole_talk(visit, language):
    page, faults = visit(f"?present=1&lang={language}"), {}
    for number in range(1, len(TALK) + 1):
        expect_slide(page, number, language)
        settle(page)
        errors = page.locator(".note.error, .stException").all_inner_texts()
        if found := overflow(page) + crowding(page) + misplaced_marks(page) + errors:
            faults[headline_key(TALK[number - 1])] = found
        page.keyboard.press("PageDown")
    assert faults == {}
    settle(page)
    expect_slide(page, len(TALK), language)


def test_the_checks_of_a_slide_can_fail(visit):
    page = visit("?present=1")
    page.add_style_tag(content=".legend span { grid-area: 1 / 1 } .chart { min-height: 50rem !important }")
    assert crowding(page) == ['"failed" is on "passed"']
    assert any("stMain" in fault for fault in overflow(page))


def test_quick_presses_all_count_and_the_address_keeps_the_place(visit):
    page = visit("?present=1")
    for _ in range(16):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(40)
    page.keyboard.press("PageUp")
    settle(page)
    expect_slide(page, 16)
    expect(page).to_have_url(re.compile(r"/odds\?.*part=2"))
    before = picture(page)
    page.reload()
    settle(page)
    assert picture(page) == before


def test_arrows_belong_to_a_field_or_point_but_the_clicker_never_does(visit):
    page = visit("?present=1")
    student(page, "0.5:").focus()
    turn(page, "ArrowLeft")
    expect(student(page, "0.45:")).to_be_visible()
    turn(page)
    expect_slide(page, 2)
    click(page, "Undo")
    expect(student(page, "0.5:")).to_be_visible()

    page.get_by_role("link", name="Odds").click()
    expect_slide(page, number_of("odds", "sigmoid"))
    page.get_by_role("slider").focus()
    turn(page, "ArrowRight")
    expect(page.locator(".formula")).to_contain_text("= 0.750")
    turn(page)
    turn(page)
    expect_slide(page, number_of("odds", "convert"))
    expect(page.locator(".formula")).to_contain_text("= 1.100")


def test_a_page_is_taken_up_where_the_talk_left_it(visit):
    page = visit("odds?present=1&odds=derive&part=3")
    page.get_by_role("link", name="Line").click()
    expect_slide(page, number_of("line", "overlap"))
    settle(page)
    page.get_by_role("link", name="Odds").click()
    expect_slide(page, number_of("odds", "derive", 3))


def test_the_exam_asks_first_and_then_reveals(visit):
    page = visit()
    page.get_by_text("Present").click()
    expect_slide(page, 1)
    board = page.locator(".board-exam")
    for number in range(1, 8):
        settle(page)
        shown = [
            page.locator("polyline.curve").count(),
            "2.71" in board.inner_text(),
            "1.5046" in board.inner_text(),
        ]
        assert shown == [number >= 5, number >= 6, number >= 7]
        if number == 3:
            expect(board).to_contain_text("Mistakes7 of 20")
            drag(page, page.locator(".probe"), (centre(student(page, "3.5:"))[0] + 20, 400))
            expect(board).to_contain_text("Mistakes4 of 20")
            expect(page.locator(".mark.wrong.one")).to_have_count(4)
        if number == 4:
            assert centre(page.locator("polyline.gap"))[0] == pytest.approx(
                centre(student(page, "1.75: p"))[0], abs=1
            )
        page.keyboard.press("PageDown")


def test_without_present_next_stops_at_each_step_and_the_keys_only_scroll(visit):
    page = visit("line")
    turn(page)
    expect(page.get_by_role("radio", name="Overlapping sizes")).to_be_checked()
    click(page, "Next ›")
    expect(page.locator(".board-line .above")).to_contain_text("cut at 4.50 → 5.32mistakes: 3")
    expect(page.locator(".board-line .above")).to_contain_text("S-curvecut at 4.50mistakes: 2")
    expect(page.locator(".mark.wrong")).to_have_attribute("title", "5: malignant (the two disagree)")
    expect(student(page, "24")).to_have_css("background-color", "rgb(194, 80, 10)")


def test_pointing_adds_nobody_and_a_turn_closes_what_was_opened(visit):
    page = visit("?present=1&part=2")
    page.mouse.click(600, 400)
    settle(page)
    expect(page.locator("button.point")).to_have_count(20)

    page = visit("clouds?present=1&part=1&term=he")
    turn(page)
    expect(page.locator(".excerpt")).to_have_count(0)
    page.locator('[data-pick="great"]').click()
    expect(page.locator(".excerpt")).to_have_count(3)
    assert page.locator(".board-bars .fills").evaluate("bars => bars.scrollHeight <= bars.clientHeight + 1")

    page = visit("exercises?present=1&part=1")
    page.get_by_text("Show the solution").click()
    expect(page.locator(".board-solution")).to_be_visible()
    turn(page)
    turn(page, "PageUp")
    expect(page.get_by_role("switch", name="Show the solution")).not_to_be_checked()


def test_an_old_link_with_present_still_shows_its_work(visit):
    page = visit("?present=1&probe=2")
    expect(page.locator(".formula")).to_contain_text("= 0.256")


def test_the_best_fit_and_the_steps_come_after_the_class_has_tried(visit):
    page = visit("learning?present=1")
    assert not page.locator("polyline.ghost").count() and "3.26" not in page.locator(".stMain").inner_text()
    frame = page.evaluate("document.querySelector('.plot')._fullLayout.yaxis._m")  # pixels for 1
    sticks = [stick.evaluate("it => it.getBBox().height") for stick in page.locator("polyline.stem").all()]
    height = page.locator(".layer").bounding_box()["height"]
    labels = [float(text) for text in page.locator(".mark.centred").all_text_contents()]
    assert [stick / 100 * height / -frame for stick in sticks] == pytest.approx(labels, abs=0.01)
    turn(page)
    expect(page.locator(".board-hand")).to_contain_text("The highest possible3.26 × 10⁻⁴")

    page = visit("learning?present=1&learning=descent&part=1")
    expect(page.locator(".board-playback")).not_to_contain_text("1,370")
    page.get_by_role("slider").press("End")
    expect(page.locator(".board-playback")).to_contain_text("1,370")
    page.get_by_role("slider").press("Home")
    turn(page)
    expect(page.locator(".board-playback")).to_contain_text("about 1,370 steps")


def test_a_derivation_comes_a_line_at_a_time_with_the_class_numbers(visit):
    page = visit("learning?present=1&learning=pulls&part=1&slope=1.5046&intercept=-4.0777")
    expect(page.locator(".worked")).to_have_text(["x = 3, failed: 0 − 0.607 = −0.607"])
    turn(page)
    turn(page)
    expect(page.locator(".worked").nth(2)).to_have_text(re.compile(r"^\+(\S+) − \1 ≈ 0\.00$"))


def test_the_ring_moves_over_the_loss_surface(visit):
    page = visit("learning?learning=surface")
    drag(page, page.locator("button.probe"), centre(page.locator(".mark.best").first))
    expect(page.locator(".board-surface")).to_contain_text("mean loss0.401")
    assert misplaced_marks(page) == [] and page.locator(".contourfill path").count() >= 10


def test_the_program_runs_as_shown_and_prints_the_numbers_on_screen(visit):
    page = visit("learning?learning=code&exam=1:0,2:1,30:0,40:1,55.5:1")
    choose(page, "Training steps", "100")
    expect(page.locator("pre")).to_contain_text("range(100)")
    settle(page)
    page.add_style_tag(content=".linenumber { display: none !important }")
    lines = page.locator("pre code > span").all_text_contents()
    source = "\n".join(re.sub(r"^\d+", "", line).rstrip() for line in lines)
    printed = subprocess.run(
        [sys.executable, "-c", source], capture_output=True, text=True, check=True
    ).stdout
    assert len(lines) == 10 and printed.strip() == page.locator("samp").inner_text()


def test_five_bars_grow_while_movie_stays_at_zero(visit):
    page = visit("sentence?sentence=matrix")
    expect(page.locator(".board-matrix tbody tr").nth(2).locator("td")).to_have_text(
        ["terrible movie", *"010100"]
    )
    click(page, "Next ›")
    click(page, "▶ Play")
    expect(page.locator(".caption")).to_contain_text("step3,000")
    widths = {
        row.locator("span").inner_text(): row.locator("i").evaluate("bar => bar.offsetWidth")
        for row in page.locator(".growing > div").all()
    }
    assert widths["movie"] == widths["bias"] == 0 and widths["dull"] == widths["beautiful"] > 200
    expect(page.locator(".growing b")).to_have_text(
        ["+5.915", "+5.915", "0.000", "−5.915", "−5.915", "0.000"]
    )


def test_the_threshold_is_a_line_through_two_histograms(visit):
    page = visit("features?features=threshold&present=1")
    assert page.evaluate("document.querySelector('.plot').data.map(({y}) => y.reduce((a, b) => a + b))") == [
        -357,
        212,
    ]
    x, y = centre(page.locator("button.probe"))
    drag(page, page.locator("button.probe"), (x - 400, y))
    expect(page.locator(".board-threshold")).to_contain_text("Missed: malignant0 of 212")
    expect(page.locator(".stMain")).to_contain_text("rows that the model was fitted to")
    expect(page.locator(".origin")).to_contain_text("Wisconsin")


def test_the_top_ten_share_one_scale_and_use_all_of_it(visit):
    page = visit("clouds?clouds=bars")
    rows = page.locator("table.bars tr:has(i)").evaluate_all(
        "rows => rows.map((row) => [row.lastChild.textContent, row.querySelector('i').offsetWidth])"
    )
    weights = [abs(float(text.replace("−", "-"))) for text, _ in rows]
    full = page.locator(".bar").first.bounding_box()["width"]
    assert [width for _, width in rows] == pytest.approx(
        [full * each / max(weights) for each in weights], abs=1.5
    )


def test_a_cleanup_that_comes_too_early_leaves_one_live_board(visit):
    """Streamlit runs one when an update overtakes another."""
    texts = visit("upload").evaluate(
        """async () => {
      const { default: mount } = await import(window.logitScript);
      const tab = (await import(new URL("connection.js", window.logitScript))).headers()["X-Tab"];
      const parentElement = document.body.appendChild(document.createElement("div"));
      const data = { kind: "board", key: "own", tab, below: "", panels: [] };
      const draw = (above, drawing) => mount({ parentElement, data: { ...data, above, drawing } });
      draw("old", 1)();
      draw("new", 2);
      return [...parentElement.children].map((board) => board.textContent);
    }"""
    )
    assert texts == ["new"]


def test_a_phone_can_leave_present_and_its_menu_closes(visit):
    page = visit("?present=1", **PHONE)
    page.get_by_text("Present").tap()
    expect(page.locator(".board-lead")).to_be_visible()
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Learning").tap()
    expect(page.locator(".board-hand")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


@pytest.mark.parametrize(
    "view",
    [
        "?show=loss",
        "line?line=huge",
        "learning",
        "features?features=neuron",
        "softmax?softmax=words",
        "features?features=ratios",
    ],
)
def test_a_phone_has_no_label_over_another_or_off_the_edge(visit, view):
    assert crowding(visit(view, **PHONE)) == []


def test_a_phone_keeps_the_answer_in_view(visit):
    page = visit("", **PHONE)
    student(page, "5.5").tap()
    expect(page.locator(".menu")).to_be_in_viewport(ratio=1)
    page = visit("sentence?text=the plot was dull, but the music was wonderful", **PHONE)
    expect(page.locator(".formula")).to_be_in_viewport(ratio=1)
    page = visit("clouds", **PHONE)
    page.locator('.cloud [data-pick="worst"]').tap()
    expect(page.locator(".board-term .fact").first).to_be_in_viewport(ratio=1)
    page = visit("exercises?exercise=2", **PHONE)
    page.get_by_role("button", name="Check").tap()
    expect(page.locator(".board-marks .note")).to_be_in_viewport(ratio=1)
