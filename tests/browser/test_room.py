"""A presenter, their own phone, and two students' phones."""

import csv
import re
from io import StringIO

import pytest
from playwright.sync_api import expect

import logit_core as lc
from logit_core.drawing.digits import formula
from logit_core.lessons.curve import Line
from pages import lesson
from pages.state.paths import DATA
from pages.ui.words import TEXTS
from tests.browser.harness import APP, cell, centre, click, download, drop, serving, settle
from tests.browser.proxy import proxying
from tests.browser.screen import crowding, misplaced_marks, overflow

PHONE = {"size": (390, 760), "has_touch": True, "is_mobile": True}


@pytest.fixture
def room(browser):
    with serving(*APP, environment={"LOGIT_EXPLORER_CLASSROOM": "1"}) as running:
        running.secret = re.findall(r"presenter=(\S+)", running.log())[0]
        yield running
        assert "Traceback" not in running.log()


def open_room(visit, room, language="en"):
    projector = visit(f"room?presenter={room.secret}&lang={language}", at=room)
    click(projector, TEXTS[language]["room.buttons.open"])
    settle(projector)
    return projector


def join(visit, at):
    phone = visit("room", at=at, **PHONE)
    expect(phone.get_by_text("The lecturer can see")).to_be_visible()
    return phone


def turn_to(projector, activity):
    click(projector, activity, "radio")
    settle(projector)


def text_of(page):
    return page.locator("body").inner_text()


def test_a_class_goes_through_all_four_activities(visit, room):
    projector = open_room(visit, room)
    ada, bo = join(visit, room), join(visit, room)
    desk = visit(f"room?room=desk&presenter={room.secret}", at=room, **PHONE)
    expect(projector.locator(".board-door")).to_contain_text("Joined: 2")
    assert room.secret not in projector.content() + projector.url
    ada.get_by_role("textbox", name="A nickname").fill("<b>Ada")
    click(ada, "Use this nickname")

    turn_to(projector, "Guess the curve")
    for phone, boundary in ((bo, "2.7"), (bo, "4"), (ada, "2.7")):
        phone.get_by_role("spinbutton", name="Crosses 0.5 at").fill(boundary)
        phone.get_by_role("spinbutton", name="Steepness").fill("1.5")
        click(phone, "Send my curve")
    expect(projector.locator("polyline.earlier")).to_have_count(2)
    expect(projector.locator("polyline.best")).to_have_count(0)
    click(projector, "Reveal")
    names = projector.locator(".board-guesses td:nth-child(2)")
    expect(names).to_have_text(["best fit", "Student 1", "Student 2"])
    expect(projector.locator(".board-guesses td:last-child").first).to_have_text("3.26 × 10⁻⁴")
    expect(bo.locator(".fact").first).to_have_text("Your place2 of 2")
    assert "Ada" not in text_of(projector) + text_of(bo) + text_of(desk)
    click(desk, "This screen is not projected: show them")
    click(desk, "Approve")
    expect(names.nth(1)).to_have_text("<b>Ada")

    turn_to(projector, "Polls")
    for phone, option in ((ada, "Surely fails"), (ada, "Probably passes"), (bo, "Probably passes")):
        click(phone, option)
    expect(projector.locator(".round")).to_contain_text("2 of 2")
    for page in (projector, bo):
        settle(page)
        page.reload()
    expect(bo.get_by_role("button", name="Probably passes")).to_have_attribute("aria-pressed", "true")
    expect(projector.locator(".votes td:last-child")).to_have_text([""] * 4)
    click(desk, "Reveal")
    for page in (projector, ada):
        expect(page.locator(".votes td:last-child")).to_have_text(["0", "2", "0", "0"])

    turn_to(projector, "Our own data")
    projector.get_by_role("textbox", name="yes or no").fill("Had *coffee*?")
    click(projector, "Ask the class")
    third = join(visit, room)
    for phone, hours, answer in ((ada, "5", "Yes"), (bo, "7", "No"), (third, "80", "Yes")):
        expect(phone.locator(".question")).to_have_text("Had *coffee*?")
        phone.get_by_role("textbox", name="Hours").fill(hours)
        click(phone, answer)
    expect(third.locator(".banners")).to_contain_text("between 0 and 12")
    expect(projector.locator(".board-own-data")).to_contain_text("do not overlap")
    third.get_by_role("textbox", name="Hours").fill("8")
    click(third, "Yes")
    fit = lc.fit([5, 7, 8], [1, 0, 1])
    expect(projector.locator(".board-own-data")).to_contain_text(
        formula(Line(fit.weights[0], fit.intercept), "x")
    )
    assert misplaced_marks(projector) == [] and projector.locator(".mark.point").count() == 3

    turn_to(projector, "Fool the model")
    for phone, text in ((ada, "a wonderful film"), (bo, "this film is sick"), (third, "rude words")):
        phone.get_by_role("textbox", name="Write a sentence").fill(text)
        click(phone, "Send: I mean it as positive")
        expect(phone.get_by_text("Sent as positive")).to_be_visible(timeout=90_000)
    expect(projector.locator(".round")).to_contain_text("Waiting for approval: 3")
    assert "sick" not in text_of(projector) + text_of(ada)
    expect(desk.locator("li.waiting")).to_have_count(3)
    spot = centre(desk.locator("li.waiting").get_by_role("button", name="Approve").first)
    for _ in range(2):  # a double tap
        desk.mouse.click(*spot)
        settle(desk)
    expect(desk.locator("li.waiting")).to_have_count(2)
    desk.locator("li", has_text="rude words").get_by_role("button", name="Hide").click()
    expect(desk.locator("li.waiting")).to_have_count(1)
    click(desk, "Approve all that wait")
    wall = projector.locator(".wall td:first-child > bdi")
    expect(wall).to_have_text(["this film is sick", "a wonderful film"], timeout=90_000)
    wall.first.click()
    weight = projector.locator(".receipt tr", has_text="sick").first.locator("td").nth(2).inner_text()
    turn_to(projector, "Train on it")
    term, before, after = projector.locator(".board-moved td").all_inner_texts()[:3]
    before, after, weight = (float(text.replace("−", "-")) for text in (before, after, weight))
    assert term == "sick" and before == pytest.approx(weight, abs=0.006) and after > before + 0.3
    bo.get_by_role("textbox", name="Write a sentence").fill("swapped for rudeness")
    click(bo, "Send: I mean it as positive")
    expect(projector.locator(".board-moved")).to_contain_text("1 of 1")
    assert "rude" not in text_of(projector)

    turn_to(projector, "Join")
    rows = list(csv.reader(StringIO(download(projector, "Answers and exercise marks as CSV").decode())))
    assert [row[1:3] + row[5:9] for row in rows[1:3]] == [
        ["<b>Ada", "2.7", "Probably passes", "5", "1", "a wonderful film"],
        ["", "4", "Probably passes", "7", "0", "swapped for rudeness"],
    ]


def test_a_phone_follows_explores_and_comes_back_with_its_work(visit, room):
    projector, phone = open_room(visit, room), join(visit, room)
    click(phone, "Explore alone")
    cell(phone, 0, 1).fill("1")
    expect(phone.locator(".board-exam .facts")).not_to_contain_text("1.5046")
    settle(phone)
    own = phone.locator(".board-exam .fact").first.inner_text()
    click(phone, "Back to the room")

    expect(phone.get_by_text("You are in.")).to_be_visible()
    click(projector, "Exam", "link")
    click(projector, "The 3.5 h student passes")
    expect(phone.locator(".st-key-following .board-exam")).to_contain_text("2.43 h")
    settle(phone)
    assert misplaced_marks(phone) == []
    phone.locator("button.mark.point").first.press("Delete")
    settle(phone)
    click(phone, "Explore alone")
    expect(phone.get_by_role("button", name="Back to the room")).to_be_visible()
    settle(phone)
    assert phone.locator(".board-exam .fact").first.inner_text() == own

    settle(phone)
    click(phone, "Back to the room")
    click(projector, "Upload", "link")
    drop(projector, "food.csv", (DATA / "made_up_reviews_en.csv").read_bytes())
    expect(projector.locator(".board-result")).to_be_visible()
    settle(projector)
    click(projector, "See the clouds ›")
    expect(projector.locator(".cloud").first).to_be_visible()
    expect(phone.get_by_text("a file of their own")).to_be_visible()
    settle(projector)
    click(projector, "Join the class")
    click(projector, "Run the room ›")
    click(projector, "Share the model")
    click(phone, "Try the lecturer’s model")
    phone.get_by_role("textbox", name="Type a sentence").fill("delicious")
    phone.locator('[data-pick="term delicious"]').click()
    expect(phone.locator(".evidence")).to_be_visible()
    expect(phone.locator(".board-footnote")).to_contain_text("food.csv")
    expect(phone.locator(".excerpt")).to_have_count(0)


def test_phones_keep_to_the_projector_through_a_playback_a_new_draw_and_another_tab(visit, room):
    projector, phone = open_room(visit, room), join(visit, room)
    projector.goto(f"{room.url}/learning?present=1&learning=descent&part=1")
    settle(projector)
    projector.locator(".player input").press("End")
    expect(phone.locator(".player .caption")).to_have_text(
        projector.locator(".player .caption").text_content()
    )
    expect(phone.locator(".player .caption")).to_contain_text("0.4015")

    projector.goto(f"{room.url}/exercises?exercise=2&draw2=3")
    settle(projector)
    projector.get_by_text("Show the solution").click()
    expect(phone.locator(".board-solution")).to_be_visible()
    click(phone, "Explore alone")
    expect(phone).to_have_url(re.compile("draw2=3"))

    projector.goto(f"{room.url}/room?room=poll_odds")
    expect(phone.locator(".banners")).to_contain_text("The lecturer is asking")
    settle(phone)
    click(phone, "Back to the room")
    other = projector.context.new_page()
    other.goto(f"{room.url}/odds")
    expect(projector.get_by_text("following another of your tabs")).to_be_visible()
    expect(phone.locator(".st-key-following")).to_be_visible()
    other.close()
    click(phone, "1/9")
    expect(projector.locator(".round")).to_contain_text("1 of 1")
    expect(projector.get_by_text("following another of your tabs")).to_have_count(0)


def test_an_answer_given_during_a_cut_arrives(visit, room):
    projector = open_room(visit, room)
    turn_to(projector, "Polls")
    with proxying(room) as proxy:
        phone = join(visit, proxy)
        proxy.state = "cut"
        click(phone, "Surely passes")
        expect(phone.locator(".banners")).to_contain_text("Waiting for the server")
        proxy.state = "up"
        expect(projector.locator(".round")).to_contain_text("1 of 1")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_clicker_stops_at_each_activity_and_each_fits_the_screen(visit, room, language):
    words, phone = TEXTS[language], visit("room", at=room, **PHONE)
    projector = visit(f"?presenter={room.secret}&lang={language}&present=1&part=2", at=room)
    headline = projector.locator(".st-key-title h2")

    def press(key, expected):
        projector.keyboard.press(key)
        expect(headline).to_have_text(words[expected])
        settle(projector)

    press("PageDown", "exam.headlines.students.3")  # with no room, there is no poll
    projector.goto(f"{room.url}/room?lang={language}&present=1&part=1")
    click(projector, words["room.buttons.open"])
    settle(projector)
    for part in (1, 2):
        press("PageDown", f"exam.headlines.students.{part}")
    press("PageDown", "room.headlines.poll_three")
    click(phone, "Surely passes")
    expect(projector.locator(".round")).to_contain_text(words["room.answered"].format(count=1, members=1))
    press("PageDown", "room.headlines.poll_three")
    expect(projector.locator(".votes td:last-child").first).to_have_text("1")
    press("PageDown", "exam.headlines.students.3")

    for step in lesson.ROOM.steps:
        projector.goto(f"{room.url}/room?lang={language}&present=1&part=1&room={step.name}")
        settle(projector)
        assert (overflow(projector), crowding(projector)) == ([], []), step.name
