"""Sixty visitors, and a long day: python -m benchmarks.classroom"""

import asyncio
import random
import time
from typing import Any

import numpy as np
import pandas as pd
import psutil

import logit_core as lc
from benchmarks import servers
from benchmarks.report import header, row
from benchmarks.visitor import Visitor

VISITORS, SECONDS = 60, 30
PAGES = ("", "sentence", "clouds")  # the ones that the plain app has too
WORDS = ["great", "awful", "not", "good", "film", "boring", "the", "best", "plot", "was", "worth", "watching"]


async def act(visitor: Visitor, is_ours: bool, dice: random.Random) -> float:
    """One action in ten turns the page. The rest move a student, type, or look up a term."""
    if dice.random() < 0.1:
        return await visitor.open(dice.choice(PAGES))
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


async def lesson(name: str, url: str, is_ours: bool, upload: bytes | None = None) -> float:
    """With an upload, one more visitor trains on it again and again, and only actions during that count."""
    visitors = [await Visitor.arrive(url, PAGES[n % len(PAGES)]) for n in range(VISITORS)]
    trainer = await Visitor.arrive(url, "upload") if upload else None
    waits: list[float] = []
    end = time.monotonic() + SECONDS

    async def follow(number: int) -> None:
        dice = random.Random(number)
        await asyncio.sleep(dice.random())
        while time.monotonic() < end:
            counts = trainer is None or trainer.is_waiting
            wait = await act(visitors[number], is_ours, dice)
            waits.extend([wait] * counts)
            await asyncio.sleep(1 - wait)

    async def keep_training() -> None:
        while trainer and upload and time.monotonic() < end:
            await trainer.upload(upload)
            assert "Used 25,000" in trainer.last_html

    await asyncio.gather(*map(follow, range(VISITORS)), keep_training())
    await asyncio.gather(*(visitor.leave() for visitor in (*visitors, trainer) if visitor))
    median, p95 = 1000 * np.percentile(waits, [50, 95])
    row(name, f"{len(waits):,}", f"{median:,.0f} ms", f"{p95:,.0f} ms", sum(v.errors for v in visitors))
    return p95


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
    with servers.plain() as server:
        plain = await lesson("Plain app", server.url, is_ours=False)
    with servers.ours() as server:
        quiet = await lesson("Ours", server.url, is_ours=True)
        busy = await lesson("Ours, while one trains", server.url, True, reviews.to_csv(index=False).encode())
    print(
        f"\np95: {plain / quiet:.0f}× lower than the plain app's; {busy / quiet:.1f}× as high during training"
    )
    with servers.ours("--server.disconnectedSessionTTL", "15") as server:  # 15 seconds stand for 15 minutes
        await long_day(server, reviews)


if __name__ == "__main__":
    asyncio.run(main())
