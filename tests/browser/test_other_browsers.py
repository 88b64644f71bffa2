import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import firefox
from tests.browser.harness import SETTLED, cell, click, drop, settle
from tests.browser.screen import misplaced_marks
from tests.browser.test_upload import ENGLISH

# What Chrome 112, Firefox 121 or Safari 17 lacks
FORGET = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
delete window.Iterator; delete Promise.withResolvers; delete Promise.try; delete Object.groupBy;
delete Map.groupBy;
delete Array.fromAsync; delete URL.canParse; delete URL.parse; delete AbortSignal.any;
delete RegExp.escape;
"""


def test_an_older_browser_gets_the_pages(visit, server):
    page = visit()
    page.add_init_script(FORGET)
    page.goto(f"{server.url}/?present=1&part=7")
    settle(page)
    cell(page, 13, 0).fill("10")
    expect(page.locator(".board-exam .above")).to_contain_text("2.71 → ")
    click(page, "Upload", "link")
    drop(page, "food.csv", ENGLISH.encode())
    click(page, "See the clouds ›")
    expect(page.locator('.cloud [data-pick="delicious"]')).to_be_visible()


def test_firefox_gets_the_pages(server, tmp_path):
    if not (path := shutil.which("firefox-esr")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No firefox-esr on PATH")
    (tmp_path / "food.csv").write_text(ENGLISH, encoding="utf-8")
    with firefox.launch(path, tmp_path) as page:
        page.goto(f"{server.url}/?present=1&part=7")
        page.wait_for(".chart.drawn")
        assert page.wait_for(".sheet tbody tr:nth-child(20)")[1] < 710
        page.click(".sheet tbody tr:nth-child(14) input")
        page.type("10")
        page.wait_for(".board-exam .above", "2.71 → ")
        page.evaluate(SETTLED)
        assert misplaced_marks(page) == []

        page.type("\ue00f")  # PageDown
        page.wait_for("h2", "straight line")
        page.click("header a", "Upload")
        page.wait_for(".drop")
        page.drop(tmp_path / "food.csv")
        page.click("button", "See the clouds")
        page.wait_for('.cloud [data-pick="delicious"]')
        page.goto(f"{server.url}/sentence?model=upload&text=soup")
        page.click(".field input")
        page.type(" delicious")
        page.wait_for(".receipt", "delicious")
        page.wait_for(".formula", "positive")
