"""Visitors, their links, their undo history and their jobs."""

import threading
import time
import weakref
from functools import partial
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

import logit_core as lc
import pages.lesson  # noqa: F401  (it defines the steps' settings)
from pages.state import address, jobs, settings, uploads
from pages.state.history import History
from pages.state.jobs import Job, JobCache, Pending
from pages.state.paths import DATA
from pages.state.slot import Choices, File
from pages.state.subprocesses import run_in_subprocess
from pages.state.visitor import expire_visitors, find_tab, open_tab

REVIEWS = (DATA / "made_up_reviews_en.csv").read_bytes()


@pytest.fixture
def tab():
    with open_tab("token", "cookie", "en").active():
        yield find_tab("token")
    expire_visitors(-1)


def finish_jobs():
    assert any(time.sleep(0.01) or jobs.is_idle() for _ in range(6000))


def test_a_cancelled_job_lets_go_at_once_and_never_runs():
    gate, work = threading.Event(), lambda progress: "ran"
    first, second = Job(lambda progress: gate.wait(30), "queued"), Job(work, "queued")
    held = weakref.ref(work)
    del work
    assert second.cancel() and held() is None
    gate.set()
    finish_jobs()
    assert (first.result, second.result) == (True, None)


@pytest.mark.parametrize(
    ("error", "message"), [(MemoryError(), "out of memory"), (KeyError("oops"), "fault in the app.*KeyError")]
)
def test_a_failure_is_shown_as_what_it_is_and_later_tried_again(error, message, monkeypatch, caplog):
    cache, failures = JobCache(most_kept=2), [error]

    def work(progress):
        if failures:
            raise failures.pop()
        return "done"

    with pytest.raises(lc.InputError, match=message):
        cache.get("key", work, "now")
    assert ("Traceback" in caplog.text) == isinstance(error, KeyError)
    monkeypatch.setattr(jobs, "_PATIENCE", 0)
    assert cache.get("key", work, "now") == "done"


def test_asking_for_a_result_never_waits():
    cache, gate = JobCache(most_kept=2), threading.Event()
    with pytest.raises(Pending):
        cache.get("key", lambda progress: gate.wait(30))
    gate.set()
    finish_jobs()
    assert cache.get("key", pytest.fail) is True


def test_a_subprocess_brings_back_its_result_or_its_error():
    table = run_in_subprocess(partial(lc.read_table, b"text,label\ngood,1\nbad,0\n"))
    assert table.columns == ["text", "label"]
    with pytest.raises(lc.InputError, match="cannot be read as ascii"):
        run_in_subprocess(partial(lc.read_table, "é".encode(), encoding="ascii"))
    with pytest.raises(ZeroDivisionError):
        run_in_subprocess(partial(divmod, 1, 0))


def test_bad_files_cost_nothing_and_replaced_ones_are_let_go(tab):
    slot, chosen = tab.visitor.reviews, Choices(positive=("negative",), negative=("positive",))
    uploads.learn_from(File("first.csv", REVIEWS), chosen, lc.Recipe())
    for name, data in (("numbers.csv", b"a,b\n1,2\n3,4\n"), ("empty.csv", b""), ("bad.logit", b"PK")):
        uploads.learn_from(File(name, data), Choices(), lc.Recipe())
    finish_jobs()
    slot.tidy()
    assert (slot.result.name, slot.good.choices, slot.latest.error.code) == (
        "first.csv",
        chosen,
        "damaged_model",
    )
    assert [attempt.file.name for attempt in slot.open_files] == ["numbers.csv", "first.csv"]
    uploads.learn_from(File("second.csv", REVIEWS), Choices(), lc.Recipe())
    finish_jobs()
    slot.tidy()
    assert [attempt.file.name for attempt in slot.attempts] == ["second.csv"]


def test_a_visitor_lasts_as_long_as_any_of_their_tabs(tab):
    sibling, stranger = open_tab("second", "cookie", "en"), open_tab("third", "other", "en")
    assert sibling.visitor is tab.visitor is not stranger.visitor
    sibling.sockets = 1
    expire_visitors(-1)
    assert (find_tab("token"), find_tab("second")) == (None, sibling)
    assert open_tab("fourth", "cookie", "en").visitor is tab.visitor
    sibling.sockets = 0
    expire_visitors(-1)
    assert open_tab("fifth", "cookie", "en").visitor is not tab.visitor


def test_each_tab_undoes_its_own_table_a_gesture_at_a_time():
    history = History()
    for before, after, gesture in (
        ("a", "b", "drag"),
        ("x", "y", None),
        ("b", "c", "drag"),
        ("c", "d", None),
    ):
        history.record("exam", before, after, gesture)
    assert [history.leading_to("exam", rows).before for rows in "dcy"] == ["c", "a", "x"]
    assert history.leading_to("exam", "b") is history.leading_to("tumours", "d") is None


texts = st.text(st.characters(codec="utf-8"), max_size=700)


@given(texts, st.lists(st.tuples(texts, st.text(":,%2C", max_size=4)), max_size=5))
def test_any_text_survives_the_link(text, rows):
    with open_tab("token", "cookie", "en").active():
        settings.SENTENCE.set(text)
        settings.TOY_CORPUS.set(tuple(rows))
        link = address.write()
    with open_tab("token", "cookie", "en").active():
        assert address.read(dict(parse_qsl(link.query, keep_blank_values=True)), link.fragment) == []
        assert (settings.SENTENCE.get(), settings.TOY_CORPUS.get()) == (text, tuple(rows))


def test_a_link_that_lost_its_end_is_known_to_be_damaged(tab):
    assert address.read({"long": "text", "probe": "-1", "lang": "zh"}, "eJyrVip") == ["text", "probe"]
    assert tab.settings == {"lang": "zh"}


def test_links_of_the_first_release_open(tab):
    link = (
        "lang=zh&present=1&exam=1:0,2%252C5:1&probe=2&show=loss,band&tumours=&odds=hand&slope=-1.5&intercept=2"
        "&z=0.5&learning=newton&rate=5.0&start_slope=1&start_intercept=1&minutes=1&hold=l1&strength=0.3"
        "&separable=1&features=neuron&inputs=mean%20area&row=3&penalise=1&cut=0.1&model=toy&text=a%20b"
        "&corpus=a:1&steps=30&l2=0.1&weights=a:2&bias=1&clouds=bars&kind=words&count=10&letters=1&log=1&term=a"
        "&recipes=tfidf&terms=three&values=nb&stop=dropped&penalty=l1&c=0.3&compare=stop&try=b&threshold=0.9"
        "&cell=10&review=300&squeeze=2&exercise=5&draw=3"
    )
    query = dict(parse_qsl(link, keep_blank_values=True))
    assert address.read(query) == []
    assert address.write().query == link.replace("&compare=stop", "").replace(
        "draw=3", "draw1=3&draw2=3&draw5=3"
    )


@pytest.mark.parametrize(
    ("link", "today"),
    [("compare=stop", "recipes=stop"), ("recipes=compare", ""), ("recipes=compare&compare=x", None)],
)
def test_an_old_comparison_is_now_a_step(tab, link, today):
    damaged = address.read(dict(parse_qsl(link)))
    assert damaged == (["recipes"] if today is None else []) and address.write().query == (today or "")


@pytest.mark.parametrize(
    ("link", "model"),
    [
        ("lang=zh&term=a%20must", "imdb"),
        ("text=not%20good&terms=words", "imdb"),
        ("lang=zh&term=%E4%B8%8D%E9%94%99", "auto"),
        ("text=not%20good", "auto"),
        ("term=xp&model=auto", "auto"),
    ],
)
def test_a_link_about_imdb_still_opens_imdb(tab, link, model):
    for _ in range(2):  # as it was saved, then as it is written today
        tab.settings.clear()
        address.read(dict(parse_qsl(link)))
        assert settings.MODEL.get() == model
        link = address.write().query
