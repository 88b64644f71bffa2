"""Reloads, second tabs, cuts, restarts and queues cost the visitor nothing."""

import random
import re
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.harness import APP, cell, centre, choose, click, drop, serving, settle, student, table_rows
from tests.browser.proxy import proxying
from tests.browser.screen import misplaced_marks, picture
from tests.browser.test_upload import ENGLISH


def offline_banner(page):
    return page.locator(".banners .offline")


def chinese(count, seed=0):
    dice = random.Random(seed)
    return "".join(chr(dice.randrange(0x4E00, 0x9FA5)) for _ in range(count))


def test_uploads_undo_and_answers_survive_a_reload_and_reach_a_second_tab(visit):
    page = visit("upload")
    drop(page, "food.csv", ENGLISH.encode())
    expect(page.locator(".board-result")).to_be_visible()
    click(page, "Exercises", "link")
    page.get_by_role("textbox").first.fill("1.25")
    click(page, "Exam", "link")
    click(page, "One fails after 20 h")
    expect(page).to_have_url(re.compile("20:0"))
    (cookie,) = (each for each in page.context.cookies() if each["name"] == "logit_visitor")
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    page.reload()
    second = page.context.new_page()
    second.goto(page.url)
    for tab in (page, second):
        expect(tab.get_by_role("button", name="Undo")).to_be_enabled()
        click(tab, "Exercises", "link")
        expect(tab.get_by_role("textbox").first).to_have_value("1.25")
        click(tab, "Clouds", "link")
        expect(tab.locator(".board-footnote")).to_contain_text("food.csv")
    click(second, "IMDb", "radio")
    click(page, "Sentence", "link")
    expect(page.locator(".board-footnote")).to_contain_text("food.csv")


def test_long_values_survive_a_reload(visit):
    rows = ",".join(f"{n / 8}:{n % 2}" for n in range(500))
    page, corpus, review = visit(f"sentence?model=toy&exam={quote(rows)}"), chinese(900), chinese(20_000, 1)
    cell(page, 0, 0).fill(corpus)
    page.get_by_role("textbox", name="Type a sentence").fill(review)
    expect(page).to_have_url(re.compile("long=exam,corpus,text"))
    assert len(urlsplit(page.url).query) < 100
    settle(page)
    stranger = visit(page.url.split("/", 3)[3])
    assert picture(stranger)["text"] == picture(page)["text"]
    expect(stranger.get_by_role("textbox", name="Type a sentence")).to_have_value(review)
    click(stranger, "Exam", "link")
    expect(stranger.locator("button.point")).to_have_count(500)

    click(page, "Recipes", "link")
    expect(page.locator(".board-compare")).to_be_visible()
    page.get_by_role("textbox").fill(chinese(20_000, 2))
    expect(page.locator(".banners")).to_contain_text("does not fit in the link")


@pytest.mark.parametrize("outage", ["cut", "silent"])
def test_a_cut_during_a_drag_ends_in_one_state(visit, server, outage):
    with proxying(server) as proxy:
        page = visit(at=proxy)
        (x, y), (target, _) = centre(student(page, "0.5: failed")), centre(student(page, "5: passed"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move((x + target) / 2, y, steps=4)
        expect(cell(page, 0, 0)).to_have_value("2.75")
        proxy.state = outage
        page.wait_for_timeout(100)
        page.mouse.move(target, y, steps=4)
        page.mouse.up()
        expect(offline_banner(page)).to_be_visible()
        expect(page.locator("polyline.curve")).to_be_hidden()
        proxy.state = "up"
        expect(page.locator(".board-exam .above")).to_contain_text("2.71 → 2.99 h", timeout=30_000)
        settle(page)
        assert table_rows(page)[0] == ("5", "0") and misplaced_marks(page) == []
        expect(offline_banner(page)).to_be_hidden()


def test_an_open_tab_carries_on_after_a_restart(visit):
    with serving(*APP) as first:
        page = visit("upload", at=first)
        drop(page, "food.csv", ENGLISH.encode())
        click(page, "Try a sentence ›")
        expect(page.locator(".board-footnote")).to_contain_text("food.csv")
        exam = visit("?probe=1&lang=zh", at=first)
        click(exam, "有人学 20 小时仍不及格")
        settle(exam)
    page.get_by_role("textbox").fill("typed while it was down")
    expect(offline_banner(page)).to_be_visible()
    expect(page.locator(".receipt")).to_be_hidden()
    with serving(*APP, port=first.port):
        expect(page.locator(".sentence")).to_have_text("typed while it was down", timeout=60_000)
        expect(page.locator(".board-gone")).to_be_visible()
        expect(page.locator(".board-footnote")).to_contain_text("The English model")
        settle(exam)
        expect(exam.locator(".board-exam .above")).to_contain_text("7.60 小时")
        cell(exam, 20, 1).fill("1")
        expect(exam.locator(".board-exam .above")).to_contain_text("7.60 → 2.71 小时")
        click(page, "Upload", "link")
        drop(page, "again.csv", ENGLISH.encode())
        expect(page.locator(".board-result")).to_contain_text("again.csv")


@pytest.mark.parametrize(("patience", "model"), [(900, "food.csv"), (1, "The English model")])
def test_a_sleeping_phone_keeps_its_work_until_the_time_is_up(visit, patience, model):
    with (
        serving(*APP, "--server.disconnectedSessionTTL", str(patience)) as running,
        proxying(running) as proxy,
    ):
        page = visit("upload", at=proxy)
        drop(page, "food.csv", ENGLISH.encode())
        click(page, "Try a sentence ›")
        expect(page.locator(".board-footnote")).to_contain_text("food.csv")
        page.get_by_role("textbox").fill("tasty soup")
        expect(page).to_have_url(re.compile("tasty"))
        proxy.state = "cut"
        page.wait_for_timeout(3500)
        proxy.state = "up"
        expect(offline_banner(page)).to_be_hidden()
        expect(page.locator(".board-footnote")).to_contain_text(model)
        expect(page.locator(".board-gone")).to_have_count(int(model != "food.csv"))
        expect(page.locator(".sentence")).to_have_text("tasty soup")


def test_every_control_works_while_an_upload_waits_even_across_a_cut(visit, server, hold_queue):
    with proxying(server) as proxy:
        page = visit("upload", at=proxy)
        with hold_queue():
            drop(page, "food.csv", ENGLISH.encode())
            expect(page.locator(".progress")).to_contain_text("Waiting for a turn")
            page.get_by_text("Present").click()
            click(page, "中文", "radio")
            expect(page.locator(".progress")).to_contain_text("正在排队")
            click(page, "EN", "radio")
            expect(page.locator(".progress")).to_contain_text("Waiting for a turn")
            drop(page, "picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
            proxy.state = "cut"
            page.wait_for_timeout(2000)
            proxy.state = "up"
            expect(offline_banner(page)).to_be_hidden()
        expect(page.locator(".board-result")).to_contain_text("positive (40), negative (40)")
        expect(page.get_by_role("alert")).to_contain_text("picture.png")
        with hold_queue():
            for side in ("positive", "negative", "positive"):
                click(page, "Swap classes")
                expect(page.locator('[class*="st-key-side-0"]')).to_contain_text(side)
        expect(page.locator(".board-result")).to_contain_text("negative (40), positive (40)")


def test_a_file_dropped_during_a_cut_arrives(visit, server):
    with proxying(server) as proxy:
        page = visit("upload", at=proxy)
        proxy.state = "cut"
        drop(page, "food.csv", ENGLISH.encode())
        expect(offline_banner(page)).to_be_visible()
        proxy.state = "up"
        expect(page.locator(".board-result")).to_contain_text("food.csv")


def test_typing_while_a_comparison_trains_is_kept(visit, hold_queue):
    page = visit("upload")
    drop(page, "food.csv", ENGLISH.encode())
    expect(page.locator(".board-result")).to_be_visible()
    with hold_queue():
        click(page, "Recipes", "link")
        expect(page.locator(".progress")).to_be_visible()
        page.get_by_role("textbox").fill("")
        page.get_by_role("textbox").press_sequentially("delicious", delay=40)
        page.get_by_role("button", name="Change the recipe").click()
        choose(page, "Values", "Count")
        page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_role("textbox")).to_have_value("delicious")
    expect(page.locator(".board-compare tbody tr").first).to_contain_text("delicious +")
