"""Sixty visitors, and a long day: python -m benchmarks.classroom"""

import asyncio
import random
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import psutil

import logit_core as lc
from benchmarks import servers
from benchmarks.homework import PAGES as EVERY_PAGE
from benchmarks.report import header, row
from benchmarks.visitor import Visitor

VISITORS, SECONDS = 60, 30
PAGES = ("", "sentence", "clouds")  # the ones that the peer has too
WORDS = ["great", "awful", "not", "good", "film", "boring", "the", "best", "plot", "was", "worth", "watching"]


async def act(visitor: Visitor, is_ours: bool, dice: random.Random, pages: Sequence[str] = PAGES) -> float:
    """One action in ten turns the page. The rest move a student, type, or look up a term."""
    if dice.random() < 0.1 or visitor.page not in PAGES:
        return await visitor.open(dice.choice(pages))
    if visitor.page:
        words = dice.choices(WORDS, k=6 if visitor.page == "sentence" else 1)
        if is_ours:
            key = "text-text" if visitor.page == "sentence" else "text-term"
            return await visitor.send(key, value=" ".join(words), live=True)
        return await visitor.set("text_input", string_value=" ".join(words))
    hours = dice.randrange(120) / 20
    if is_ours:
        move = {"type": "move", "id": dice.randrange(20), "x": hours, "y": dice.random()}
        return await visitor.send("board-exam", **move, live=dice.random() > 0.2)
    return await visitor.set("slider", double_array_value={"data": [hours]})


async def lesson(name: str, url: str, is_ours: bool, upload: bytes | None = None) -> None:
    """With an upload, one more visitor sends it again and again, and the others turn through every page."""
    visitors = [await Visitor.arrive(url, PAGES[n % len(PAGES)]) for n in range(VISITORS)]
    trainer = await Visitor.arrive(url, "upload") if upload else None
    waits: list[float] = []
    turns = count()
    end = time.monotonic() + SECONDS

    async def follow(number: int) -> None:
        dice = random.Random(number)
        await asyncio.sleep(dice.random())
        while time.monotonic() < end:
            waits.append(wait := await act(visitors[number], is_ours, dice, EVERY_PAGE if upload else PAGES))
            await asyncio.sleep(1 - wait)

    async def keep_training() -> None:
        while trainer and upload and time.monotonic() < end:
            await trainer.upload(upload + b"\n" * next(turns))  # an identical file would share its work
            assert "Used 12,500" in trainer.last_html

    await asyncio.gather(*map(follow, range(VISITORS)), keep_training())
    await asyncio.gather(*(visitor.leave() for visitor in (*visitors, trainer) if visitor))
    median, p95 = 1000 * np.percentile(waits, [50, 95])
    row(name, f"{len(waits):,}", f"{median:,.0f} ms", f"{p95:,.0f} ms", sum(v.errors for v in visitors))


async def long_day(server: Any, reviews: pd.DataFrame) -> None:
    """20,000 interactions and 30 uploads of 5,000 reviews, by visitors who come and go."""
    process, dice = psutil.Process(server.pid), random.Random(0)
    header("Interactions", "Uploads", "Server memory")
    for turn in range(1, 31):
        visitors = [await Visitor.arrive(server.url, page) for page in ("upload", *PAGES, *PAGES)]
        await visitors[0].upload(reviews.sample(5000, random_state=turn).to_csv(index=False).encode())
        assert "Used 5,000" in visitors[0].last_html
        for _ in range(112):
            await asyncio.gather(*(act(visitor, True, dice) for visitor in visitors[1:]))
        assert not any(visitor.errors for visitor in visitors)
        await asyncio.gather(*(visitor.leave() for visitor in visitors))
        if turn == 1 or turn % 5 == 0:
            row(f"{turn * 112 * 6:,}", turn, f"{process.memory_info().rss / 2**20:,.0f} MB")


async def main() -> None:
    imdb = lc.imdb()
    reviews = pd.DataFrame({"text": imdb.texts, "label": imdb.labels})
    header("60 visitors", "Actions", "Median", "p95", "Errors")
    with servers.tuned() as server:
        await lesson("The tuned ordinary app", server.url, is_ours=False)
    with servers.ours(is_class_mode=True) as server:
        await servers.until_idle(server)
        await lesson("Ours", server.url, is_ours=True)
        upload = reviews[::2].to_csv(index=False).encode()
        await lesson("Ours, on every page, while one sends and trains", server.url, True, upload)
    with servers.ours("--server.disconnectedSessionTTL", "15") as server:  # 15 seconds stand for 15 minutes
        await long_day(server, reviews)


if __name__ == "__main__":
    asyncio.run(main())
