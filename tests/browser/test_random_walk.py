"""Wander through each page's controls. Whatever was done, the picture must be true, and its address whole.

For a long walk: WALK_STEPS=60 WALK_SEED=1 pytest tests/browser/test_random_walk.py
"""

import os
import random

import pytest

from pages.lesson import LESSON
from pages.state.paths import DATA
from tests.browser.harness import centre, drop, settle
from tests.browser.screen import misplaced_marks, picture

STEPS, SEED = int(os.environ.get("WALK_STEPS", "6")), os.environ.get("WALK_SEED", "0")
CELLS = ["0", "1", "1", "2.25", "10", "50", "1,020", "0.001", "", "abc", "pass", "-3", "good"]
TEXTS = ["", "not good", "a must", "好看 <b>&amp; 100%", "wonderful terrible movie " * 40, "1.5", "不太满意"]
PASTES = ["1\t0\r\n2\t1\r\n3\t0\r\n40\t1\r\n", "Hours\tPassed\n7\t1\n8\t0", "5\n6\n", "a\tb\tc\td\n"]
PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def press(page, target, dice):
    target.click()


def somewhere(chart, dice):
    box = chart.bounding_box()
    return box["x"] + box["width"] * dice.uniform(0.02, 0.98), box["y"] + box["height"] * dice.uniform(
        0.02, 0.98
    )


def drag(page, mark, dice):
    page.mouse.move(*centre(mark))
    page.mouse.down()
    page.mouse.move(*somewhere(mark.locator(".."), dice), steps=4)
    page.mouse.up()


def click_chart(page, layer, dice):
    page.mouse.click(*somewhere(layer, dice))
    page.keyboard.press("Escape")


def paint(page, layer, dice):
    page.mouse.move(*somewhere(layer, dice))
    page.mouse.down()
    page.mouse.move(*somewhere(layer, dice), steps=4)
    page.mouse.up()


def use_menu(page, mark, dice):
    mark.press("Enter")
    page.locator(".menu button").nth(dice.randrange(2)).press("Enter")


def nudge(page, target, dice):
    for key in dice.choices(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"], k=3):
        target.press(key)


def fill_from(values):
    def fill(page, box, dice):
        box.fill(dice.choice(values))
        box.blur()

    return fill


def choose(page, box, dice):
    box.click()
    options = page.get_by_role("option")
    options.first.wait_for()
    options.nth(dice.randrange(min(options.count(), 4))).click()
    page.keyboard.press("Escape")
    box.blur()


def upload(page, box, dice):
    content = dice.choice([(DATA / f"made_up_reviews_{tongue}.csv").read_bytes() for tongue in ("en", "zh")])
    with page.expect_response("**/files/*"):
        drop(page, "reviews.csv", dice.choice([content, content, b"\x89PNG\x00\x01"]))
    page.wait_for_timeout(200)


ACTIONS = {
    ".stButtonGroup button": press,  # steps, the language and the extras
    ".stCheckbox label, .stRadio label[data-rac], .stButton button:enabled": press,
    "button:is([data-pick], [data-turn]):enabled:not(.word)": press,
    ":is(text, tr, td, .word)[data-pick]": lambda page, term, dice: term.press("Enter"),
    ".sheet .row button:enabled:not([name=copy])": press,
    ".sheet td button": press,
    ".sheet input": fill_from(CELLS),
    ".sheet td input": lambda page, cell, dice: cell.evaluate(PASTE, dice.choice(PASTES)),
    "button.mark:not(.word)": drag,
    "button.point": use_menu,
    "button.mark, .slider [type=range]:enabled": nudge,
    ".layer.editable": click_chart,
    ".board-playground .layer.editable": paint,
    ".slider [type=number]:enabled": fill_from(["0", "1", "0.3", "2.5", "7", "-2", "900"]),
    ".field [type=text]": fill_from(TEXTS),
    "[role=combobox]": choose,
    ".drop input": upload,
    "h2": lambda page, title, dice: page.reload(),
}


@pytest.mark.parametrize("name", [page.name for page in LESSON])
def test_a_random_walk(visit, name):
    dice, trail = random.Random(f"{name} {SEED}"), []
    page = visit("" if name == "exam" else name)
    for _ in range(STEPS):
        found = {
            selector: page.locator(".stMain").locator(selector).locator("visible=true")
            for selector in ACTIONS
        }
        selector = dice.choice([selector for selector, targets in found.items() if targets.count()])
        place = dice.randrange(found[selector].count())
        trail.append((selector, place))
        ACTIONS[selector](page, found[selector].nth(place), dice)
        settle(page)
        page.wait_for_timeout(320)  # the address is written at most three times a second
        assert misplaced_marks(page) == [], trail
        assert page.locator(".unexpected, .stException, .behind").count() == 0, trail

        fresh = page.context.new_page()
        fresh.goto(page.url)
        settle(fresh)
        assert picture(page) == picture(fresh), (page.url, trail)
        fresh.close()
