import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import cell, centre, choose, click, download, drop, settle, table_rows
from tests.browser.screen import misplaced_marks


def step(page, name):
    page.get_by_role("radio", name=name).click()


def test_line(visit):
    page = visit("line?line=apart")
    page.get_by_role("button", name="Add three huge tumours").click()
    summary = page.locator(".board-line .above")
    expect(summary).to_contain_text("cut at 4.50 → 5.66mistakes: 1")
    x, y = centre(page.locator('button.mark[title^="24"]').first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 400, y, steps=5)
    page.mouse.up()
    expect(summary).to_contain_text("cut at 5.66 → 5.")
    expect(summary).to_contain_text("cut at 4.50mistakes: 0")
    click(page, "Reset")
    settle(page)
    cell(page, 7, 0).fill("50")
    settle(page)
    click(page, "Add three huge tumours")
    settle(page)
    assert table_rows(page)[7:9] == [("50", "1"), ("20", "1")] and misplaced_marks(page) == []


def test_odds(visit):
    page = visit("odds")
    page.get_by_role("slider", name="Try any hours").fill("2")
    expect(page.locator(".board-views .above")).to_contain_text("P = 0.256")
    expect(page.locator(".board-views .above")).to_contain_text("ln 0.3436 = −1.068")
    step(page, "Convert")
    page.get_by_role("spinbutton", name="P", exact=True).fill("0.9")
    expect(page.get_by_role("spinbutton", name="odds")).to_have_value("9")
    for name, value, why in (("P", "1", "reaches neither"), ("odds", "-2", "always above 0")):
        page.get_by_role("spinbutton", name=name, exact=True).fill(value)
        expect(page.locator(".banners")).to_contain_text(why)
        expect(page.locator(".formula")).to_contain_text("z = ln 9 = 2.197")


def test_learning(visit):
    page = visit("learning?slope=1.5")
    page.get_by_role("spinbutton", name="intercept").fill("-4.07")
    expect(page.locator(".note.good")).to_be_visible()
    step(page, "Descent")
    page.get_by_role("button", name="Step ›").click()
    expect(page.locator(".caption")).to_contain_text("0.2531 − 0.5 ×")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".caption")).to_contain_text("mean loss0.4")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider", name="Position in the run").press("End")
    expect(page.locator(".caption")).to_contain_text("= 1.5046")
    choose(page, "Learning rate", "5")
    expect(page.locator(".note.warning")).to_contain_text("Overshooting")
    settle(page)
    assert misplaced_marks(page) == []
    page.get_by_text("Enter hours as minutes").click()
    expect(page.locator(".board-playback")).to_contain_text("Minutes of study")
    page.get_by_text("Enter hours as minutes").click()
    expect(page.locator(".board-playback")).to_contain_text("Hours of study")
    assert page.locator(".contourlevel path").count() >= 10
    step(page, "Newton’s method")
    expect(page.locator(".note.good")).to_contain_text("after only 5 steps")


def test_features(visit):
    page = visit("features?features=threshold")
    expect(page.locator(".board-threshold")).to_contain_text("Missed: malignant39")
    page.get_by_role("slider", name="Threshold").fill("0")
    expect(page.locator(".board-threshold")).to_contain_text("Missed: malignant0 of 212False alarms357")

    rows = "".join(
        f"{n % 7};{('Oslo', 'Oslo', 'Bergen')[n % 3]};{('no', 'yes')[n % 5 > 2]}\n" for n in range(60)
    )
    page.get_by_role("button", name="Your own table").click()
    drop(page, "t.csv", f"age;city;sick\n;Oslo;no\n{rows}".encode(), "table")
    expect(page.locator(".board-caveats")).to_contain_text("“age”: 1 (rows 2)")
    drop(page, "useless.csv", b"a,b\n1,5\n1,5\n", "table")
    expect(page.get_by_role("alert")).to_contain_text("useless.csv: No column has from 2 to 20 values")
    page.keyboard.press("Escape")
    step(page, "Weights")
    expect(page.locator(".board-weights")).to_contain_text("city = Bergenagainst Oslo")


def test_exercises(visit):
    page = visit("exercises")
    for box, answer in zip(
        page.get_by_role("textbox").all(), ["1", "3/2", "8", "40%", "0.75", "0.95"], strict=True
    ):
        box.fill(answer)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".note")).to_have_text("5 of 6 right. Look again at: The odds when P = 0.9")
    expect(page.locator('[data-grade="wrong"]')).to_have_text("The odds when P = 0.9")
    page.get_by_text("Show the solution").click()
    expect(page.locator(".board-solution")).to_contain_text("0.9 / (1 − 0.9) = 9")
    page.get_by_role("button", name="Draw again").click()
    expect(page.locator(".board-solution")).to_have_count(0)
    expect(page.get_by_role("textbox").first).to_have_value("")

    step(page, "2 Sum")
    box = page.get_by_role("textbox", name="“wonderful wonderful terrible”: z")
    box.fill("1")
    step(page, "1 Odds")
    expect(page.locator(".question")).to_contain_text("into odds")
    click(page, "Draw again")
    settle(page)
    step(page, "2 Sum")
    expect(box).to_have_value("1")


@pytest.mark.parametrize(
    ("exercise", "answers"),
    [
        (6, ["0.51", "3", "1.4", "1.6"]),  # −ln 0.6, −ln 0.05, −ln 0.25
        (7, ["4.5", "0.9", "0.5", "0.1"]),  # half of −5 + 6 + 8, and of −1 + 1 + 1; then × 0.6 / 3
        (8, ["2.8", "1", "2.8", "1.7", "4.9", "8.3"]),  # 1 + ln 6; 1 + ln 2, 1 + ln 50
    ],
)
def test_answers_worked_by_hand_are_right(visit, exercise, answers):
    page = visit(f"exercises?exercise={exercise}&present=1")
    for box, answer in zip(page.get_by_role("textbox").all(), answers, strict=True):
        box.fill(answer)
    settle(page)
    click(page, "Check")
    expect(page.locator(".note.good")).to_be_visible()
    page.get_by_text("Show the solution").click()
    expect(page.locator(".board-solution")).to_be_in_viewport(ratio=0.99)


def test_sentence(visit):
    page = visit("sentence?model=toy")
    box = page.get_by_role("textbox", name="Type a sentence")
    box.fill("")
    box.press_sequentially("terrible terrible beautiful <b>x", delay=15)
    expect(page.locator(".receipt .total")).to_have_text("z−5.915")
    expect(page.locator(".sentence .unknown")).to_have_text(["x"])
    expect(box).to_have_value("terrible terrible beautiful <b>x")
    cell(page, 3, 0).fill("x")
    expect(page.locator(".receipt .total")).to_have_text("z−11.829")
    step(page, "IMDb, plain counts")
    page.get_by_role("button", name="beautiful beautiful beautiful terrible").click()
    expect(page.locator(".receipt tbody")).to_contain_text("beautiful3 × ")


def test_pinning_evidence_and_failures(visit):
    page = visit("sentence")
    box, verdicts = page.get_by_role("textbox"), page.locator(".formula b")
    box.fill("it wasn't great")
    page.get_by_role("button", name="Pin it").click()
    box.fill("一点也不差")
    expect(verdicts).to_have_text(["negative", "positive"])
    settle(page)
    assert misplaced_marks(page) == [] and page.locator(".mark.probe").count() == 2
    page.get_by_role("row", name="(不)差").click()
    expect(page.locator(".evidence mark").first).to_have_text(re.compile("^[不没].*差$"))
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".chart.drawn")).to_be_visible()
    page.get_by_role("button", name="Unpin").click()
    step(page, "Where it fails")
    page.locator('[data-pick="paper woman"]').click()
    expect(page.locator(".sentence")).to_have_text("woman")
    expect(verdicts).to_have_text(["negative"])
    click(page, "‹ All the examples")
    expect(page.locator(".failures")).to_be_visible()
    step(page, "Try it")
    expect(box).to_have_value("一点也不差")


def test_a_terms_reviews_can_be_paged_and_read_whole(visit, imdb):
    page = visit("clouds?term=excellent")
    first = page.locator(".excerpt").first
    before = first.inner_text()
    page.locator(".pager").get_by_role("button", name="Next").click()
    expect(first).not_to_have_text(before)
    first.get_by_role("button", name="Read it all").click()
    expect(first).to_contain_text("Show less")
    whole = first.inner_text().split()[1:-2]
    assert any(text.replace("<br />", " ").split() == whole for text in imdb.texts)
    page.get_by_role("textbox").fill("awful")
    expect(page.locator(".pager span")).to_have_text(re.compile("^page 1 of"))


def test_a_pasted_review_adds_up(visit, imdb):
    page = visit("sentence")
    page.get_by_role("textbox").fill(imdb.texts[0])
    expect(page.locator(".receipt")).to_contain_text("other terms")
    amounts = [
        float(text.replace("−", "-")) for text in page.locator(".receipt td:nth-child(3)").all_inner_texts()
    ]
    assert sum(amounts[:-1]) == pytest.approx(amounts[-1], abs=1e-9)


def test_clouds(visit):
    page = visit("clouds")
    page.locator('.cloud [data-pick="awful"]').press("Enter")
    expect(page.locator(".board-term .above > .facts")).to_contain_text("awful")
    page.locator('.cloud [data-pick="the worst"]').click()
    expect(page.locator(".board-term .above > .facts")).to_contain_text("the worst")
    expect(page.locator(".board-term mark").first).to_have_text("the worst", ignore_case=True)
    step(page, "Words")
    expect(page.locator('.cloud [data-pick="the worst"]')).to_have_count(0)
    page.get_by_role("button", name="Download").click()
    for name, start in (
        ("Clouds as SVG", b"<svg"),
        ("Clouds as PNG", b"\x89PNG"),
        ("Weights as CSV", b'\xef\xbb\xbf"term"'),
    ):
        assert download(page, name).startswith(start)
    pixels = np.array(Image.open(BytesIO(download(page, "Clouds as PNG"))).convert("RGB"))
    for half, hue in zip(np.hsplit(pixels, 2), ((194, 80, 10), (11, 98, 196)), strict=True):
        assert (half == hue).all(axis=2).mean() > 0.02
    repeats = []
    page.on("download", repeats.append)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Download").click()
    page.wait_for_timeout(1000)
    assert not repeats


def test_recipes(visit):
    page = visit("recipes?recipes=scores&review=7")
    page.locator('[data-pick="10"]').click()
    expect(page.locator(".board-mistakes .formula")).to_contain_text("negative")
    first = page.locator(".sentence").inner_text()
    page.locator(".pager").get_by_role("button", name="Next ›").click()
    expect(page.locator(".sentence")).not_to_have_text(first)
    step(page, "Scores")
    page.locator('.board-scores [data-pick="10"]').click()
    expect(page.locator(".sentence")).to_have_text(first)
    page.get_by_role("button", name="Change the recipe").click()
    expect(page.get_by_role("combobox", name="Values")).to_have_value("TF-IDF")  # and not the menu's first
    choose(page, "Terms", "Words")
    expect(page.locator(".origin")).to_contain_text("IMDb · Words · TF-IDF")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Sentence").click()
    expect(page.locator(".board-footnote")).to_contain_text("· Words · TF-IDF")


MAIN_THINGS = ".chart, .cloud, .neuron, .slider, .player, .receipt .total, .board-compare table, .failures"
VIEWS = [
    "",
    "line",
    "odds",
    "learning",
    "learning?learning=descent",
    "features",
    "sentence",
    "sentence?sentence=fails",
    "clouds",
    "recipes",
]


@pytest.mark.parametrize(("size", "query"), [((1280, 720), "lang=en"), ((1920, 1080), "present=1&part=0")])
@pytest.mark.parametrize("view", VIEWS)
def test_the_main_picture_and_control_need_no_scrolling(visit, view, size, query):
    page = visit(f"{view}{'&' if '?' in view else '?'}{query}", size=size)
    things = page.locator(MAIN_THINGS)
    expect(things.first).to_be_visible()
    for thing in things.all():
        expect(thing).to_be_in_viewport(ratio=0.99, timeout=1000)


@pytest.mark.parametrize("view", ["", "sentence", "clouds"])
def test_a_phone_needs_no_sideways_scrolling(visit, view):
    page = visit(view, size=(390, 800), has_touch=True, is_mobile=True)
    expect(page.locator(MAIN_THINGS).first).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
