"""The live room's rules and maths. tests/browser/test_room.py takes a class through it."""

import asyncio
import csv
import re
from dataclasses import fields
from io import StringIO

import numpy as np
import pytest
import requests
from scipy import optimize, special

import logit_core as lc
from benchmarks import room as crowd
from benchmarks.visitor import Visitor
from logit_core.lessons.room import Guess, rank_guesses, retrain
from logit_core.lessons.toy import from_weights
from logit_core.regression.sigmoid import sigmoid
from logit_core.regression.softmax import softmax
from pages import lesson
from pages.room import polls
from pages.room.sheet import answers_csv
from pages.state import network, settings
from pages.state.room import ROOM, Room, Sentence, Text, View
from pages.state.visitor import expire_visitors, open_tab
from pages.ui.points import fitted
from pages.ui.words import TEXTS
from tests.browser.harness import APP, serving


@pytest.fixture
def tabs(monkeypatch):
    """The presenter's and a student's, in a room that is open and empty."""
    monkeypatch.setenv(network.SWITCH, "1")
    for field in fields(Room):
        monkeypatch.setattr(ROOM, field.name, getattr(Room(is_open=True), field.name))
    yield open_tab("p", "p", "en"), open_tab("s", "s", "en", is_presenter=False)
    expire_visitors(-1)


def refusal(act, *arguments):
    with pytest.raises(lc.InputError) as raised:
        act(*arguments)
    return raised.value.code


def test_a_student_can_do_nothing_that_is_the_presenters(tabs):
    asked, text = ROOM.round("data"), Text("hello")
    actions = {
        "set_open": [False],
        "show": [View(5)],
        "ask": [asked, "why?"],
        "set_revealed": [asked, True],
        "clear": [asked],
        "restore": [asked],
        "judge": [[text], "approved"],
        "share": [None],
    }
    students = {"round", "texts", "join", "answer", "rename", "note_exercise"}
    assert {name for name, it in vars(Room).items() if callable(it) and name[0] != "_"} == {
        *actions,
        *students,
    }
    with tabs[1].active():
        assert {refusal(getattr(ROOM, name), *given) for name, given in actions.items()} == {"not_presenter"}
        assert refusal(answers_csv) == "not_presenter"
    assert ROOM.changes == 0 and not text.is_approved


def test_one_answer_a_student_until_the_reveal_and_clearing_can_be_undone(tabs, monkeypatch):
    presenter, student = tabs
    asked, now = ROOM.round("poll_odds"), [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    with student.active():
        member = ROOM.join()
        for option in range(10):
            ROOM.answer(asked, member, option)
        assert refusal(ROOM.answer, asked, member, 0) == "too_fast"
    now[0] += 3600
    expire_visitors(900)
    with open_tab("woken", "a new session", "en", is_presenter=False, seat="s").active():
        ROOM.answer(asked, ROOM.join(), 2)
    with presenter.active():
        ROOM.set_revealed(asked, True)
        assert refusal(ROOM.answer, asked, member, 0) == "too_late"
        ROOM.set_revealed(asked, False)
        ROOM.clear(asked)
        assert refusal(ROOM.answer, asked, member, 0) == "too_late" and not ROOM.round("poll_odds").answers
        ROOM.clear(ROOM.round("poll_odds"))
        ROOM.restore(ROOM.round("poll_odds"))
    assert ROOM.round("poll_odds").answers == {member: 2}


def test_an_approval_covers_only_the_words_that_were_read(tabs):
    with tabs[0].active():
        member = ROOM.join()
        ROOM.rename(member, "Ada")
        read = [text for _, text in ROOM.texts()]
        ROOM.judge(read, "approved")
        ROOM.rename(member, " Ada ")
        assert member.nickname.is_approved
        ROOM.rename(member, "something rude")
        ROOM.judge(read, "approved")
        assert not member.nickname.is_approved
        assert [refusal(ROOM.rename, member, name) for name in (" ", "x" * 21)] == [
            "empty_answer",
            "long_answer",
        ]


def test_the_sheet_has_a_row_for_each_student_and_no_formula(tabs):
    presenter, student = tabs
    with open_tab("idle", "idle", "en", is_presenter=False).active():
        ROOM.note_exercise("1", 6, 6)  # before joining, and so before being told
        ROOM.join()
    with student.active():
        member = ROOM.join()
        ROOM.rename(member, "=1+1\ud83d")
        ROOM.answer(ROOM.round("curve"), member, Guess(2.7101, 1.5046))
        ROOM.answer(ROOM.round("fool"), member, Sentence(Text("@home, 好"), 0))
        for right in (2, 5):
            ROOM.note_exercise("1", right, 6)
    with presenter.active():
        idle, busy = csv.DictReader(StringIO(answers_csv().decode("utf-8-sig")))
    assert set(idle.values()) == {"1", ""}
    assert list(busy.values()) == [
        *("2", "'=1+1?", "2.7101", "1.5046", "-8.0299"),
        *("'@home, 好", "negative", "waiting for approval", "5", "6", "2"),
    ]


def test_guesses_are_ranked_by_their_likelihood():
    students, random = fitted(settings.EXAM.default)[1], np.random.default_rng(0)
    guesses = [Guess(*pair) for pair in random.uniform((0, -5), (6, 5), (30, 2))]
    scores, places = rank_guesses([*guesses, guesses[0]], students)
    p = np.array([special.expit(guess.slope * (students.x - guess.boundary)) for guess in guesses])
    products = np.where(students.y, p, 1 - p).prod(axis=1)
    assert [score.product for score in scores[:-1]] == pytest.approx(products, rel=1e-4, abs=0)
    assert np.argsort(places[:-1]).tolist() == np.argsort(-products).tolist() and places[0] == places[-1]


def test_retraining_finds_the_least_loss_near_the_old_weights():
    model = from_weights({"sick": -2, "great": 2, "the": 0.1})
    texts, labels = ["the sick sick beat!", "great, the rain", "great"], np.array([1, 0, 1])
    found = retrain([model.explain(text) for text in texts], labels)
    terms, old = ["sick", "great", "the", "beat", "rain"], np.array([-2, 2, 0.1, 0, 0])
    x, freedom = np.array([[2, 0, 1, 1, 0], [0, 1, 1, 0, 1], [0, 1, 0, 0, 0]]), [1.3, 1.3, 0.35, 1, 1]

    def loss(w):
        return np.logaddexp(0, x @ w * (1 - 2 * labels)).sum() + (((w - old) / freedom) ** 2).sum() / 2

    best = optimize.minimize(loss, old, tol=1e-10).x
    assert dict(zip(found.terms, found.weights_after, strict=True)) == pytest.approx(
        dict(zip(terms, best, strict=True)), abs=1e-4
    )
    assert found.terms[0] == "sick" and found.after.probabilities == pytest.approx(
        sigmoid(x @ best), abs=1e-4
    )


def test_sentences_without_terms_move_nothing():
    assert retrain([from_weights({"good": 1}).explain("。")], np.array([1])).terms == []


def test_the_polls_right_answers_are_right():
    right = {name: TEXTS["en"][f"room.options.{name}"].split("|")[at] for name, at in polls.RIGHT.items()}
    z, scores = np.linspace(-5, 5, 1001), np.array([[2.0, 1, 0]])
    assert right["poll_odds"] == f"1/{0.9 / 0.1:.0f}"
    assert right["poll_steepest"] == f"At P = {sigmoid(z[np.gradient(sigmoid(z)).argmax()]):.1f}"
    assert float(right["poll_unknown"]) == from_weights({"good": 1}).predict_proba("other words")[0]
    assert right["poll_shift"] == "Nothing" and softmax(scores + 10) == pytest.approx(softmax(scores))
    for key in (key for key in TEXTS["en"] if key.startswith("room.options.")):
        assert TEXTS["en"][key].count("|") == TEXTS["zh"][key].count("|")


def test_every_activity_has_its_place_in_a_talk():
    assert {slide.step for slide in lesson.slides_of("room")} == set(lesson.ROOM.steps)


@pytest.fixture(scope="module")
def server():
    with serving(*APP, environment={network.SWITCH: "1"}) as running:
        running.cookie = (
            "logit_visitor=own; logit_presenter=" + re.findall(r"presenter=(\S+)", running.log())[0]
        )
        yield running
        assert "Traceback" not in running.log()


def get_sheet(server, visitor):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(f"{server.url}/files/download-answers", headers={"X-Tab": visitor.token})


async def lecturer_at(server, step):
    lecturer = await Visitor.arrive(server.url, "room", cookie=server.cookie)
    await lecturer.send("board-door", value="open")
    lecturer.projector = await Visitor.arrive(server.url, "room", f"room={step}", server.cookie)
    return lecturer


def test_a_full_room_answers_at_once_and_none_is_lost(server):
    async def hold_a_poll():
        lecturer = await lecturer_at(server, "poll_three")
        await lecturer.open("room")  # drawn again, as after a cut, but not used
        students = await crowd.arrive(server.url, crowd.STUDENTS)
        await asyncio.gather(
            *(it.send("board-poll_three", value=str(n % 4)) for n, it in enumerate(students))
        )
        sheet = get_sheet(server, lecturer)
        await asyncio.gather(*(it.leave() for it in (*students, lecturer, lecturer.projector)))
        return sheet.content.decode("utf-8-sig")

    options, rows = (
        TEXTS["en"]["room.options.poll_three"].split("|"),
        csv.reader(StringIO(asyncio.run(hold_a_poll()))),
    )
    assert [row[2] for row in rows][-120:] == options * 30


def test_a_student_who_sends_the_presenters_events_changes_nothing(server):
    async def try_them():
        lecturer = await lecturer_at(server, "fool")
        writer = await Visitor.arrive(server.url, "room", cookie="logit_visitor=writer")
        await writer.send("text-sentence", value="unread words", live=True)
        await writer.send("board-send-sentence", value="positive")
        student = await Visitor.arrive(
            server.url, "room", "room=desk", "logit_visitor=x; logit_presenter=guess"
        )
        events = {"round": ["stop", "clear"], "door": ["close"], "texts": ["private", "approved 1 2 3"]}
        for key, values in events.items():
            for value in values:
                await student.send(f"board-{key}", value=value)
        await student.send("clicker", value="next")
        assert get_sheet(server, student).status_code == 409
        for visitor in (student, lecturer.projector):
            await visitor.open("room")
            assert "unread words" not in visitor.last_html and "presenter=" not in visitor.last_html
        assert "Write a sentence" in student.last_html
        assert "Waiting for approval: 1" in lecturer.projector.last_html
        assert "Stop answers" in lecturer.projector.last_html
        await asyncio.gather(*(it.leave() for it in (student, writer, lecturer, lecturer.projector)))

    asyncio.run(try_them())
