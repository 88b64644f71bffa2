"""Sharing one computer: turns, memory, identical files, links, and the cache folder."""

import gc
import os
import socket
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

import logit_core as lc
from pages.server import launch
from pages.state import cache_folder, classroom, network, recipes, uploads
from pages.state.cache_folder import StoredResults
from pages.state.jobs import Job, JobCache, Pending
from pages.state.models import ModelCache
from pages.state.once import once
from pages.state.slot import Choices, File
from pages.state.visitor import expire_visitors, open_tab
from tests.test_state import REVIEWS, finish_jobs


@pytest.fixture
def student(monkeypatch):
    monkeypatch.setenv(network.SWITCH, "1")
    yield lambda name, is_presenter=False: open_tab(name, name, "en", is_presenter)
    finish_jobs()
    expire_visitors(-1)


def queued(tab, work):
    with tab.active():
        return Job(lambda _: work(), "queued")


def fill_the_students_lanes(student):
    """Returns a gate for each."""
    gates, began = [threading.Event(), threading.Event()], threading.Semaphore(0)
    for name, gate in zip("xy", gates, strict=True):
        queued(student(name), lambda gate=gate: (began.release(), gate.wait(30)))
        assert began.acquire(timeout=30)
    return gates


def hand_in(tab, name, data=REVIEWS):
    with tab.active():
        uploads.learn_from(File(name, data), Choices(), lc.Recipe())
    finish_jobs()
    return tab.visitor.reviews.latest


def test_students_take_turns_and_the_presenter_waits_for_none(student):
    gates, order, done = fill_the_students_lanes(student), [], threading.Semaphore(0)
    tabs = {"a": student("a"), "b": student("b"), "p": student("p", is_presenter=True)}
    for name in "aaabbp":
        queued(tabs[name], lambda name=name: (order.append(name), done.release()))
    assert done.acquire(timeout=30) and order == ["p"]
    gates[0].set()
    assert all(done.acquire(timeout=30) for _ in range(5))
    gates[1].set()
    assert "".join(order) == "pababa"


def test_a_student_has_one_job_running_at_a_time(student):
    gate, other, tab = threading.Event(), threading.Event(), student("a")
    first, second = (queued(tab, lambda: gate.wait(30)) for _ in range(2))
    queued(student("b"), other.set)
    assert other.wait(30) and second.stage is None
    gate.set()
    finish_jobs()
    assert first.result and second.result


def test_a_students_job_goes_first_once_the_presenter_wants_it(student):
    gates, cache, ran = fill_the_students_lanes(student), JobCache(1), threading.Event()
    for tab in (student("a"), student("p", is_presenter=True)):
        assert not ran.is_set()
        with tab.active(), suppress(Pending):
            cache.get("key", lambda _: ran.set() or True)
    assert ran.wait(20)
    for gate in gates:
        gate.set()


def test_identical_files_share_their_work_but_not_their_names(student):
    first, second = (hand_in(student(name), f"{name}.csv", bytes(bytearray(REVIEWS))) for name in "ab")
    other = hand_in(student("c"), "c.csv", REVIEWS + b"one more,positive\n")
    assert first.result.source is second.result.source is not other.result.source
    assert first.table is second.table
    assert (first.result.name, second.result.name) == ("a.csv", "b.csv")
    shared = weakref.ref(first.result.source)
    del first, second
    expire_visitors(-1)
    gc.collect()
    assert shared() is None


def test_models_are_dropped_before_a_file_is_refused(student, monkeypatch):
    models = hand_in(student("a"), "a.csv").result.source
    weights, spare = models.trained(lc.Recipe()).model.weights, lc.Recipe(ngrams=1)
    with pytest.raises(Pending):
        models.compared(spare, "good")
    finish_jobs()
    total = classroom._files_size() + sum(job.size for job in models.models.finished().values())

    monkeypatch.setattr("pages.state.jobs._caches", [models.models])
    monkeypatch.setattr(classroom, "CLASS_MEMORY_BYTES", total)
    classroom.check_room(1)
    assert models.models.has(lc.Recipe()) and not models.models.has(spare)  # although it is the newer
    assert models.compared(spare, "good").explanation.names == ["good"]

    classroom.check_room(total)
    with pytest.raises(Pending):
        models.trained(lc.Recipe())
    finish_jobs()
    assert models.trained(lc.Recipe()).model.weights.equals(weights)

    monkeypatch.setattr(classroom, "CLASS_FILES_BYTES", classroom._files_size())
    assert hand_in(student("b"), "b.csv", REVIEWS + b"more,positive\n").error.code == "room_full"


def test_what_is_counted_is_what_is_held(few_reviews):
    def trained():
        texts = [text + "." for text in few_reviews[0]]
        reviews = lc.Reviews(texts, few_reviews[1], {}, "", "", SimpleNamespace(class_names=("a", "b")))
        models = ModelCache(lambda: reviews, 1)
        return models, models.train_now(lc.Recipe(), lambda stage: None)

    trained()
    gc.collect()
    in_arrow = pa.total_allocated_bytes()
    tracemalloc.start()
    models, model = trained()
    gc.collect()
    held = tracemalloc.get_traced_memory()[0] + pa.total_allocated_bytes() - in_arrow
    tracemalloc.stop()
    assert models.size + model.size == pytest.approx(held, rel=0.15)


def test_many_who_ask_at_once_have_it_made_once():
    calls, together = [], threading.Barrier(8)
    make = once(lambda key: (calls.append(key), threading.Event().wait(0.05))[0] or key)
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda key: (together.wait(30), make(key))[1], "aaaabbbb")
    assert ("".join(answers), sorted(calls)) == ("aaaabbbb", ["a", "b"])


@pytest.mark.parametrize("damage", [None, lambda data: b"", lambda data: data[:-9] + b"x" + data[-8:]])
def test_a_stored_result_outlasts_its_cache_and_is_made_again_if_damaged(damage, request):
    name, made = request.node.name, []

    def ask(key):
        results = StoredResults(name, 2, ["usual"])
        return results.get(key, lambda _: made.append(key) or [np.arange(99)], "now")[0].sum()

    assert ask("usual") == ask("odd") == 4851
    file = cache_folder._file(f"{name} usual")
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    assert ask("usual") == ask("usual") == ask("odd") == 4851
    assert made == (["usual", "odd", "usual", "odd"] if damage else ["usual", "odd", "odd"])


def test_the_cache_is_of_one_edition_and_may_be_unwritable(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGIT_EXPLORER_CACHE", str(tmp_path))
    monkeypatch.setattr(cache_folder, "_folder", cache_folder._folder.__wrapped__)
    (tmp_path / "models-of-my-own").mkdir()
    cache_folder.store("thing", 1)
    monkeypatch.setattr(cache_folder, "version", lambda library: "99")
    assert cache_folder.load("thing") is None
    cache_folder.remove_other_editions()
    assert [folder.name for folder in tmp_path.iterdir()] == ["models-of-my-own"]
    cache_folder._folder().touch()  # a file, where the folder should be
    assert StoredResults("name", 1, [1]).get(1, lambda _: "made", "now") == "made"


def test_the_default_recipe_is_among_those_stored():
    assert lc.Recipe() in recipes.NEIGHBOURS and len(set(recipes.NEIGHBOURS)) == 9


@pytest.mark.parametrize(
    ("address", "base", "page", "link"),
    [
        ("192.0.2.5", "", "http://192.0.2.5:8501/clouds", "http://192.0.2.5:8501/"),
        ("192.0.2.5", "", "http://192.0.2.5:8501", "http://192.0.2.5:8501/"),
        ("127.0.0.1", "", "https://hub.test/user/me/app/odds", "https://hub.test/user/me/app/"),
        ("127.0.0.1", "app", "https://hub.test/app", "https://hub.test/app/"),
        ("0.0.0.0", "app", "http://localhost:8501/app/line", "http://192.0.2.7:8501/app/"),
    ],
)
def test_the_rooms_link(address, base, page, link, monkeypatch):
    options = {"server.address": address, "server.baseUrlPath": base, "server.port": 8501}
    monkeypatch.setattr(classroom.st, "get_option", options.get)
    monkeypatch.setattr(classroom, "room_addresses", lambda: {"192.0.2.7": "wifi"})
    assert classroom.room_link(page) == link


def test_the_command_takes_the_only_address_or_lists_them(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "unplugged": "192.0.2.9", "no lease": "169.254.1.1", "wifi": "192.0.2.7"}
    entries = lambda: {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()}  # noqa: E731
    states = lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}  # noqa: E731
    monkeypatch.setattr(network, "psutil", SimpleNamespace(net_if_addrs=entries, net_if_stats=states))
    monkeypatch.setattr(launch, "command_line", lambda arguments, **_: started.extend(arguments))
    monkeypatch.setattr("sys.argv", ["logit-explorer", "--classroom"])
    monkeypatch.setenv(network.SWITCH, "")
    started = []
    launch.main()
    assert started[-2:] == ["--server.address", "192.0.2.7"] and os.environ[network.SWITCH] == "1"
    interfaces["cable"] = "198.51.100.2"
    with pytest.raises(SystemExit, match=r"(?s)--classroom 192.0.2.7 .*wifi.*--classroom 198.51.100.2"):
        launch.main()
    del interfaces["cable"], interfaces["wifi"]
    with pytest.raises(SystemExit, match="no network"):
        launch.main()
