import csv
from io import BytesIO, StringIO
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import expect

from pages.state.paths import DATA
from tests.browser.harness import ROOT, click, download, drop, settle
from tests.test_library import passengers

HOSTILE = '<img src="http://127.0.0.1:9/x" onerror="document.title=1">'


def hand_in(page, names=("Hand in", "Report (HTML)", "Notebook (.ipynb)")):
    settle(page)
    page.get_by_role("button", name=names[0]).click()
    files = [download(page, name).decode() for name in names[1:]]
    page.keyboard.press("Escape")
    return files


@pytest.fixture
def offline(browser):
    """Shows some HTML with the network off, and as it prints."""
    context, requests = browser.new_context(offline=True, viewport={"width": 680, "height": 900}), []

    def show(html):
        page = context.new_page()
        page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
        page.emulate_media(media="print")
        page.set_content(html)
        assert page.evaluate("document.documentElement.scrollWidth") <= 680
        return page

    yield show
    context.close()
    assert requests == []


@pytest.fixture
def run(offline, tmp_path, monkeypatch):
    """Executes a notebook beside its file. Gives its views as a page, and what it printed."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))

    def execute(source, name, data):
        (tmp_path / name).write_bytes(data)
        notebook = nbformat.reads(source, as_version=4)
        nbformat.validate(notebook)
        NotebookClient(notebook, timeout=180, resources={"metadata": {"path": tmp_path}}).execute()
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        views = [output.get("data", {}).get("text/html", "") for output in outputs]
        printed = "".join(output.get("text", "") for output in outputs)
        return offline("".join(view for view in views if 'class="logit"' in view)), printed

    return execute


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_an_english_file_with_its_choices_and_sentences(visit, offline, run):
    page, data = visit("upload?values=nb&stop=dropped"), (DATA / "made_up_reviews_en.csv").read_bytes()
    drop(page, "it's <mine>.csv", data)
    expect(page.locator(".board-result")).to_be_visible()
    settle(page)
    click(page, "Swap classes")
    settle(page)
    scores = texts(page, ".board-result .fact")
    click(page, "Try a sentence ›")
    page.get_by_role("textbox").fill(f"cold soup {HOSTILE}")
    expect(page.locator(".sentence")).to_contain_text("onerror")
    receipt = texts(page, ".receipt td")
    page.get_by_role("link", name="Upload").click()
    expect(page.locator(".board-result")).to_be_visible()
    report, notebook = hand_in(page)

    printed_report, (views, printed) = offline(report), run(notebook, "it's <mine>.csv", data)
    for shown in (printed_report, views):
        assert texts(shown, ".facts .fact") == scores and not shown.locator("img, script").count()
        assert shown.locator(".receipt").last.locator("td").all_text_contents() == receipt
        assert shown.locator(".clouds text").count() > 10
    assert "it's <mine>.csv" in printed_report.title() and HOSTILE in printed_report.inner_text("body")
    assert "median gap in P: 0.00" in printed


def test_a_chinese_file_of_three_classes(visit, offline, run):
    page, data = visit("upload?lang=zh"), (DATA / "made_up_three_zh.csv").read_text("utf-8").encode("gb18030")
    drop(page, "酒店.csv", data)
    page.get_by_role("radio", name="保留全部").click()
    expect(page.locator(".by-class")).to_be_visible()
    scores = texts(page, ".board-result .fact, .by-class td")
    report, notebook = hand_in(page, ("交作业", "报告（HTML）", "笔记本（.ipynb）"))
    page.get_by_role("link", name="词云").click()
    click(page, "前十名", "radio")
    expect(page.locator("table.bars")).to_have_count(3)

    views, printed = run(notebook, "酒店.csv", data)
    for shown in (offline(report), views):
        assert texts(shown, ".fact, .by-class td") == scores
        assert texts(shown, "table.bars td") == texts(page, "table.bars td")
    assert "判定一致的比例：100.0%" in printed


def test_a_table_with_categories(visit, offline, run):
    page, data = visit("features?features=weights"), passengers().to_csv(index=False, sep=";").encode()
    page.get_by_text("Your own table").first.click()
    drop(page, "ship.csv", data, "table")
    expect(page.locator(".board-weights")).to_contain_text("port = C")
    page.keyboard.press("Escape")
    settle(page)
    click(page, "Swap classes")
    settle(page)
    table = page.locator(".board-weights table").text_content()
    weight = texts(page, ".board-weights td")[2].replace("−", "-")
    report, notebook = hand_in(page)
    click(page, "Held-out scores", "radio")
    expect(page.locator(".board-held-out")).to_be_visible()
    held_out = texts(page, ".board-held-out table")

    printed_report, (views, printed) = offline(report), run(notebook, "ship.csv", data)
    assert table in texts(views, "table") and {table, *held_out} <= set(texts(printed_report, "table"))
    theirs = next(line for line in printed.splitlines() if line.startswith("age")).split()[1]
    assert float(theirs) == pytest.approx(float(weight), abs=1e-4)
    assert printed_report.locator(".forest").count() == 3


def save(page, name):
    click(page, "Save a chart or table")
    file = download(page, name)
    page.keyboard.press("Escape")
    return file


def ink(png):
    """How dark each patch is, without the axes' titles, which come in another font."""
    return 255 - np.asarray(Image.open(BytesIO(png)).convert("L").resize((32, 16), Image.BOX), float)[:-2, 5:]


@pytest.mark.parametrize("path", ["learning?learning=surface", "playground?playground=overfit", "odds"])
def test_a_saved_chart_looks_as_it_does_on_screen(visit, path):
    page = visit(path)
    box = page.locator(".chart").first.bounding_box()
    saved = Image.open(BytesIO(save(page, "Chart 1: PNG")))
    saved.crop((24, 24, saved.width - 24, saved.height - 24)).save(cropped := BytesIO(), "png")
    assert np.abs(ink(cropped.getvalue()) - ink(page.screenshot(clip=box))).max() < 12


def test_bars_and_tables_are_saved_whole_and_as_text(visit):
    page = visit("sentence?model=hand&weights==1%2B1:2,<x>:-3&text==1%2B1 <x>")
    assert {"−3.000", "+2.000"} <= set(ElementTree.fromstring(save(page, "Picture: SVG")).itertext())
    assert list(csv.reader(StringIO(save(page, "Table 2: CSV").decode("utf-8-sig"))))[1:] == [
        ["'=1+1", "2"],
        ["<x>", "-3"],
    ]

    page = visit(
        "sentence?text=" + "a wonderful film with a dull plot, great actors, bad music, and no end in sight"
    )
    assert page.locator(".scroll").evaluate("box => box.scrollHeight > box.clientHeight")
    terms, picture = (
        texts(page, ".receipt tbody td:first-child"),
        ElementTree.fromstring(save(page, "Picture: SVG")),
    )
    rows = list(csv.reader(StringIO(save(page, "Table: CSV").decode("utf-8-sig"))))
    assert [row[0] for row in rows[1 : 1 + len(terms)]] == terms
    assert sum(float(row[2]) for row in rows[1:-1]) == pytest.approx(float(rows[-1][2]))
    heights = {
        text.text: float(text.get("y"))
        for text in picture.iter("{http://www.w3.org/2000/svg}text")
        if text.get("y")
    }
    assert heights[terms[-1]] < heights["bias"]
