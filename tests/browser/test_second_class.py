import csv
import re
from io import StringIO
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import logit_core as lc
from pages.state.paths import DATA
from tests.browser.harness import cell, centre, click, download, drop, settle
from tests.browser.screen import misplaced_marks, overflow, picture

# How many of the filled points lie in a region of their own colour, by the browser's own filling.
IN_OWN_REGION = """() => [...document.querySelectorAll(".dot:not(.hollow)")].filter((dot) => {
  const point = new DOMPoint(parseFloat(dot.style.left), parseFloat(dot.style.top));
  return document.querySelector(`polyline.area.${dot.classList[3]}`)?.isPointInFill(point);
}).length"""


def place(page, x1, x2):
    box = page.locator(".layer").first.bounding_box()
    return box["x"] + box["width"] * (0.5 + x1 / 2.1), box["y"] + box["height"] * (0.5 - x2 / 2.1)


def stroke(page, start, stop):
    page.mouse.move(*place(page, *start))
    page.mouse.down()
    page.mouse.move(*place(page, *stop), steps=6)
    page.mouse.up()
    settle(page)


def press(page, *names):
    for name in names:
        click(page, name)
        settle(page)


def right_on_screen(page):
    return int(page.locator(".straight small").inner_text().split()[0])


def test_the_regions_hold_as_many_points_as_the_page_says(visit):
    page = visit("playground?playground=ring")
    counts = []
    for name in ("x₁x₂", "x₁², x₂²", "Three", "Moons", "Degree 3"):
        press(page, name)
        counts.append(right_on_screen(page))
        assert page.evaluate(IN_OWN_REGION) == pytest.approx(counts[-1], abs=1)
    assert counts[0] < 45 and counts[1] >= 58


def test_painting_refits_under_the_pointer_and_survives_a_reload(visit):
    page = visit("playground")
    press(page, "Clear")
    stroke(page, (-0.5, 0.5), (0.5, 0.5))
    expect(page.locator(".dot.one")).to_have_count(13)
    expect(page.locator(".board-playground")).to_contain_text("needs points of two classes")
    press(page, "■ A")
    page.mouse.move(*place(page, -0.5, -0.5))
    page.mouse.down()
    page.mouse.move(*place(page, 0.5, -0.5), steps=20)
    expect(page.locator(".straight small")).to_have_text("18 of 18 right")  # before the release
    page.mouse.up()
    settle(page)
    assert centre(page.locator("polyline.cut")) == pytest.approx(place(page, 0, 0), abs=2)
    assert centre(page.locator(".dot.zero").first) == pytest.approx(place(page, -0.5, -0.5), abs=1.5)

    stroke(page, (-0.5, -0.5), (0.2, 0.9))  # on a point, it drags
    expect(page.locator(".straight small")).to_have_text("17 of 18 right")
    press(page, "Erase")
    stroke(page, (0.2, 0.9), (0.3, 0.9))
    expect(page.locator(".straight small")).to_have_text("17 of 17 right")
    expect(page).to_have_url(re.compile("brush=erase"))
    page.wait_for_timeout(400)
    before = picture(page)
    page.reload()
    settle(page)
    assert picture(page) == before and misplaced_marks(page) == []
    press(page, "Undo", "Undo", "Undo")
    expect(page.locator(".dot")).to_have_count(13)


def test_another_sample_leaves_the_last_boundary_in_view(visit):
    page = visit("playground")
    first = page.locator("polyline.cut").get_attribute("points")
    press(page, "Draw another sample")
    assert page.locator("polyline.earlier").get_attribute("points") == first
    assert page.locator("polyline.cut").get_attribute("points") != first


def test_three_scores_become_probabilities_a_column_at_a_time(visit):
    page = visit("softmax?present=1")
    for row in (["2.000", "", ""], ["2.000", "7.389", ""], ["2.000", "7.389", "0.665"]):
        expect(page.locator(".chances tbody tr").first.locator("td")).to_have_text(row)
        page.keyboard.press("PageDown")
    page.get_by_role("spinbutton", name="Add to all three").fill("3")
    expect(page.locator(".chances tbody tr").first.locator("td")).to_have_text(["5.000", "148.413", "0.665"])


def test_the_flower_is_likeliest_in_the_region_where_it_stands(visit):
    page = visit("softmax?softmax=iris")
    for across, up, style in ((0.15, 0.85, "zero"), (0.5, 0.5, "green"), (0.85, 0.15, "one")):
        box = page.locator(".layer").bounding_box()
        page.locator(".probe").hover()
        page.mouse.down()
        page.mouse.move(box["x"] + across * box["width"], box["y"] + up * box["height"], steps=3)
        page.mouse.up()
        settle(page)
        area = page.locator(f"polyline.area.{style}").first
        assert area.evaluate(
            "(area, [x, y]) => area.isPointInFill(new DOMPoint(x, y))", [100 * across, 100 * up]
        )
        assert float(page.locator(f".chances .{style} .measure").inner_text()) > 0.7


def test_the_toy_corpus_gives_three_receipts_and_a_map(visit):
    page = visit("softmax?softmax=words&say=superb")
    expect(page.locator(".board-receipts")).to_contain_text("worth nothing: superb")
    cell(page, 0, 0).fill("superb movie")
    expect(page.locator(".receipts tbody td").first).to_have_text("superb")
    page.get_by_placeholder("Type a sentence").fill(
        "good music but dull dull plot and awful terrible movie okay"
    )
    expect(page.locator(".receipts")).to_contain_text("other terms")
    assert overflow(page) == []
    for column in (2, 3, 4):
        texts = page.locator(f".receipts td:nth-child({column})").all_inner_texts()
        *amounts, z, power, _ = (float(text.split("=")[-1].strip("<> ").replace("−", "-")) for text in texts)
        assert sum(amounts) == pytest.approx(z) and np.exp(z) == pytest.approx(power, abs=0.01)
    click(page, "Next ›")
    page.locator('.word[data-pick="term superb"] span').click()
    expect(page.locator(".board-vectors .examples button").first).to_have_text("great")


def test_an_upload_keeps_its_classes_on_every_page(visit):
    page, file = visit("upload"), (DATA / "made_up_three_en.csv").read_bytes() + b",neutral\n"
    drop(page, "hotels.csv", file)
    expect(page.get_by_role("radio", name="Two classes: 80 rows")).to_be_checked()
    click(page, "Keep all 3 classes: 120 rows", "radio")
    expect(page.locator(".by-class tbody tr")).to_have_count(3)
    settle(page)

    click(page, "Try a sentence ›")
    page.get_by_role("textbox").fill("The room was okay and the bed was average")
    expect(page.locator(".formula b")).to_have_text("neutral")
    page.locator('[data-pick="class 2"]').click()
    expect(page.locator(".towards h3")).to_have_text("Score for positive")
    expect(page.locator(".total")).to_contain_text(page.locator(".chances .one td").first.inner_text())
    said = [float(text.lstrip("<> ")) for text in page.locator(".chances .measure").all_inner_texts()]

    page.get_by_role("link", name="Clouds").click()
    expect(page.locator('.green .cloud [data-pick="okay"]')).to_be_visible()
    settle(page)
    page.get_by_text("Download").first.click()
    texts = ElementTree.fromstring(download(page, "Clouds as SVG")).itertext()
    assert {"negative", "neutral", "positive", "okay"} <= set(texts)
    model = lc.load(download(page, "The model file"))
    assert model.predict_proba("The room was okay and the bed was average")[0] == pytest.approx(
        said, abs=1e-3
    )
    assert len(next(csv.reader(StringIO(download(page, "Weights as CSV").decode())))) == 4
    page.keyboard.press("Escape")

    click(page, "Word map", "radio")
    expect(page.locator('.word[data-pick="term okay"]')).to_be_visible()
    settle(page)
    page.locator('.word[data-pick="term okay"]').press("Enter")
    expect(page.locator(".evidence .excerpt mark").first).to_have_text("okay")
    expect(page.locator(".word.near.green")).to_have_count(5)
    settle(page)
    assert misplaced_marks(page) == []

    page.get_by_role("link", name="Recipes").click()
    click(page, "Scores", "radio")
    expect(page.locator(".confusion button")).to_have_count(9)
    assert sum(map(int, page.locator(".confusion strong").all_inner_texts())) == 24
    page.locator('[data-pick="22"]').click()
    expect(page.locator(".board-mistakes .formula b")).to_have_text("positive")


def test_a_quiet_word_shows_its_name_under_the_pointer(visit):
    page = visit("clouds?clouds=map")
    word = page.locator(".word.quiet").last
    expect(word.locator("span")).to_be_hidden()
    page.mouse.move(*centre(page.locator(".word.quiet.zero").last))
    expect(page.locator(".word:hover span")).to_be_visible()


def test_the_forest_plot_puts_each_ratio_on_its_scale(visit):
    page = visit("features?features=ratios&per=spread&inputs=mean radius,mean texture,mean symmetry")
    ticks = {float(tick.inner_text()): centre(tick)[0] for tick in page.locator(".ticks span").all()}
    table = np.loadtxt(DATA / "breast_cancer.csv", delimiter=",", skiprows=1, usecols=(0, 1, 8))
    fit = lc.fit(
        table / table.std(axis=0, ddof=1), lc.read_table(DATA / "breast_cancer.csv").cells["diagnosis"]
    )
    for line, weight in zip(page.locator(".interval").all(), fit.weights, strict=True):
        dot = line.evaluate(
            "it => it.getBoundingClientRect().x + parseFloat(getComputedStyle(it, '::after').left)"
        )
        assert dot == pytest.approx(ticks[1] + weight / np.log(10) * (ticks[10] - ticks[1]), abs=1.5)


def test_a_table_of_three_species_starts_with_all_three(visit):
    page = visit("features?features=weights")
    page.get_by_text("Your own table").first.click()
    drop(page, "iris.csv", (DATA / "iris.csv").read_bytes(), "table")
    expect(page.locator(".board-caveats")).to_contain_text("no best fit exists")
    page.keyboard.press("Escape")
    expect(page.get_by_role("switch", name="Keep all 3 classes")).to_be_checked()
    page.get_by_text("Light L2 penalty").click()
    expect(page.locator(".board-weights")).to_contain_text("virginica against setosa")
    for step, drawn, count in (
        ("Boundary", "polyline.area.green", 2),
        ("One neuron", ".chances tbody tr", 3),
        ("Odds ratios", ".forest", 4),
        ("Held-out scores", ".confusion td", 9),
    ):
        click(page, step, "radio")
        expect(page.locator(drawn)).to_have_count(count)
