"""Starting up, and sixty students with a file each: python -m benchmarks.homework [--chinese FILE]"""

import argparse
import asyncio
import random
import re
import tempfile
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import logit_core as lc
from benchmarks import servers
from benchmarks.report import header, megabytes, row
from benchmarks.visitor import Visitor
from pages.lesson import LESSON
from pages.state.recipes import SETTINGS

STUDENTS, FILE_BYTES, SECONDS = 60, 2_000_000, 10
PAGES = ["", *(page.name for page in LESSON[1:])]


def homework(reviews: lc.Reviews, student: int) -> bytes:
    """Each student has another draw of the reviews."""
    table = pd.DataFrame({"text": reviews.texts, "label": reviews.labels})
    rows = int(FILE_BYTES * len(table) / (reviews.text_bytes + 5 * len(table)))
    return table.sample(rows, random_state=student, replace=rows > len(table)).to_csv(index=False).encode()


async def timed(work: Awaitable[object], delay: float = 0) -> float:
    await asyncio.sleep(delay)
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


def report(name: str, waits: Iterable[float]) -> None:
    row(name, *(f"{1000 * wait:,.0f} ms" for wait in np.percentile(list(waits), [50, 95, 100])))


async def visit(url: str, page: str, query: str = "") -> None:
    visitor = await Visitor.arrive(url, page, query)
    await visitor.leave()
    assert not visitor.errors


async def start_up(cache: str) -> None:
    header("Start", "Result")
    started = time.perf_counter()
    with servers.ours(cache=cache) as server:
        row("First start: the cache is full after", f"{await servers.until_idle(server) - started:.0f} s")
        row("Its files", f"{sum(file.stat().st_size for file in Path(cache).glob('*/*')) / 2**20:.0f} MB")
        row("Memory then", f"{megabytes('VmRSS', server.pid):.0f} MB")
    ready, compared = [], []
    for page in PAGES:
        started = time.perf_counter()
        with servers.ours(cache=cache) as server:
            await visit(server.url, page)
            ready.append(time.perf_counter() - started)
    row("Later starts: from the command to any one page", f"{min(ready):.1f} to {max(ready):.1f} s")
    with servers.ours(cache=cache) as server:
        await visit(server.url, "")
        await servers.until_idle(server)
        row("Memory when idle", f"{megabytes('VmRSS', server.pid):.0f} MB")
        for source in ("imdb", "chinese"):
            for query in (*(f"recipes={name}" for name in SETTINGS), "recipes=sparsity"):
                compared.append(await timed(visit(server.url, "recipes", f"model={source}&{query}")))
        row("Opening a built-in comparison", f"{min(compared):.2f} to {max(compared):.2f} s")


async def crowd(server: Any) -> None:
    header("Sixty at once", "Median", "p95", "Longest")
    for page in PAGES:
        report(
            f"First visit to /{page}",
            await asyncio.gather(*(timed(visit(server.url, page)) for _ in range(STUDENTS))),
        )
    words, dice = " ".join(lc.imdb().texts[::100]).split(), random.Random(0)
    students = [await Visitor.arrive(server.url, "clouds") for _ in range(STUDENTS)]

    async def look_up(student: Visitor) -> list[float]:
        waits = [dice.random()]
        for _ in range(SECONDS):
            waits.append(
                await timed(student.send("text-term", value=dice.choice(words), live=True), 1 - waits[-1])
            )
        await student.leave()
        return waits[1:]

    report("A cloud term each second", np.concatenate(await asyncio.gather(*map(look_up, students))))


async def hand_in(server: Any, reviews: lc.Reviews) -> None:
    files = [homework(reviews, student) for student in range(STUDENTS + 1)]
    secret = re.findall(r"presenter=(\S+)", server.log())[0]
    lecturer = await Visitor.arrive(server.url, "upload", cookie=f"logit_presenter={secret}")
    students = [await Visitor.arrive(server.url, "upload", "model=upload") for _ in range(STUDENTS)]
    dragger = await Visitor.arrive(server.url, "", cookie=f"logit_presenter={secret}")
    drags: list[float] = []

    async def keep_dragging() -> None:
        for step in range(3000):
            drags.append(await dragger.send("board-exam", type="move", id=0, x=step % 5, y=0, live=True))
            await asyncio.sleep(0.25)

    dragging = asyncio.create_task(keep_dragging())
    header("Sixty files of 2 MB", "Median", "p95", "Longest")
    started = time.perf_counter()
    uploads = (timed(each.upload(files[n]), n * SECONDS / STUDENTS) for n, each in enumerate(students))
    own, *waits = await asyncio.gather(timed(lecturer.upload(files[-1]), SECONDS), *uploads)
    report("From sending the file to its scores", waits)
    row("From the first file to the last scores", "", "", f"{time.perf_counter() - started:.1f} s")
    report("The presenter's file, sent last", [own])
    assert all("Used " in student.last_html for student in students)
    for page in ("sentence", "clouds", "recipes"):
        report(f"Then all open /{page}", await asyncio.gather(*(student.open(page) for student in students)))
    dragging.cancel()
    report("The presenter's drags, throughout", drags)
    row("Refusals and errors", "", "", sum(student.errors for student in students))
    row("The server's peak memory", "", "", f"{megabytes('VmHWM', server.pid):,.0f} MB")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chinese", help="hand in draws of this file of reviews too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        await start_up(cache)
        with servers.ours(cache=cache, is_class_mode=True) as server:
            await crowd(server)
        for reviews in (lc.imdb(), *([lc.read_reviews(options.chinese)] if options.chinese else [])):
            with servers.ours(cache=cache, is_class_mode=True) as server:
                await hand_in(server, reviews)


if __name__ == "__main__":
    asyncio.run(main())
