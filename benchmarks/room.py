"""A full room answering at once, with Chromium as the projector: python -m benchmarks.room"""

import asyncio
import random
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from playwright.async_api import Page, async_playwright

from benchmarks import servers
from benchmarks.report import header, row
from benchmarks.visitor import Visitor
from tests.browser import harness

STUDENTS, WITHIN_SECONDS = 120, 2
WORDS = ("great", "dull", "not", "sick", "film", "never", "waste", "love", "so", "hardly", "best", "boring")

# Notes each new count of answers at the frame that shows it.
_WATCH = """() => {
  window.counts = [];
  clearInterval(window.watching);
  window.watching = setInterval(() => {
    const count = Number(document.querySelector(".round b")?.textContent.match(/\\d+/)[0] ?? 0);
    if (count !== counts.at(-1)?.[0]) counts.push([count, Date.now() / 1000]);
  }, 10);
}"""


async def guess(student: Visitor) -> None:
    await student.send("slider-boundary", value=random.uniform(1, 5), live=True)
    await student.send("board-send-curve", value="send")


async def vote(student: Visitor) -> None:
    await student.send("board-poll_three", value=str(random.randrange(4)))


async def give_data(student: Visitor) -> None:
    await student.send("text-amount", value=f"{random.uniform(3, 10):.1f}", live=True)
    await student.send("board-send-data", value=random.choice(("yes", "no")))


async def write(student: Visitor) -> None:
    await student.send("text-sentence", value=" ".join(random.choices(WORDS, k=8)), live=True)
    await student.send("board-send-sentence", value=random.choice(("positive", "negative")))


Act = Callable[[Visitor], Awaitable[None]]
ACTIVITIES: dict[str, Act] = {
    "Guess the curve": guess,
    "Polls": vote,
    "Our own data": give_data,
    "Fool the model": write,
}


async def arrive(url: str, count: int) -> list[Visitor]:
    return [
        await Visitor.arrive(url, "room", cookie=f"logit_visitor=phone{number}") for number in range(count)
    ]


async def all_answer(students: list[Visitor], act: Act) -> list[float]:
    """When each began to. Before and after, they poll as idle pages do."""
    start, times = time.monotonic(), []

    async def take_part(student: Visitor) -> None:
        await asyncio.sleep(random.random())
        await student.poll()
        await asyncio.sleep(start + 1 + random.uniform(0, WITHIN_SECONDS) - time.monotonic())
        times.append(time.time())
        await act(student)
        await asyncio.sleep(1)
        await student.poll()

    await asyncio.gather(*map(take_part, students))
    return times


async def all_catch_up(students: list[Visitor]) -> float:
    """Seconds until every phone has the lecturer's new screen."""

    async def catch_up(student: Visitor) -> None:
        await asyncio.sleep(random.random())
        await student.poll()

    started = time.perf_counter()
    await asyncio.gather(*map(catch_up, students))
    return time.perf_counter() - started


async def measure(projector: Page, desk: Visitor, students: list[Visitor]) -> None:
    header(
        "Activity", "On every phone after", "Answers kept", "Projector behind: median", "Longest", "Errors"
    )
    for name, act in ACTIVITIES.items():
        await projector.get_by_role("radio", name=name).click()
        if act is give_data:
            await projector.get_by_role("button", name="Ask the class").click()
        await projector.evaluate(harness.SETTLED)
        shown_after = await all_catch_up(students)
        await projector.evaluate(_WATCH)
        times = await all_answer(students, act)
        counts = await projector.evaluate("counts")
        lags = []
        for number, sent_at in enumerate(times, start=1):
            with suppress(StopIteration):
                lags.append(next(at for count, at in counts if count >= number) - sent_at)
        lags.sort()
        errors = sum(student.errors for student in students)
        seconds = (f"{value:.2f} s" for value in (lags[len(lags) // 2], lags[-1]))
        row(name, f"{shown_after:.1f} s", f"{counts[-1][0]} of {len(students)}", *seconds, str(errors))

    header("Following", "On every phone after", "The presenter's longest wait meanwhile")
    for page in ("Exam", "Odds", "Sentence", "Clouds"):
        await projector.get_by_role("link", name=page, exact=True).click()
        await asyncio.sleep(0.5)
        await projector.evaluate(harness.SETTLED)
        catching_up, waits = asyncio.create_task(all_catch_up(students)), []
        while not catching_up.done():
            started = time.perf_counter()
            await desk.poll()
            waits.append(time.perf_counter() - started)
            await asyncio.sleep(0.05)
        row(page, f"{catching_up.result():.1f} s", f"{1000 * max(waits):.0f} ms")


async def run(url: str, secret: str) -> None:
    async with async_playwright() as playwright:
        browser = await harness.launch(playwright)
        projector = await browser.new_page(viewport={"width": 1280, "height": 720})
        await projector.goto(f"{url}/room?presenter={secret}")
        await projector.get_by_role("button", name="Open the room").click()
        await projector.evaluate(harness.SETTLED)
        students = await arrive(url, STUDENTS)
        desk = await Visitor.arrive(url, "room", "room=desk", f"logit_presenter={secret}")
        await measure(projector, desk, students)
        await asyncio.gather(*(visitor.leave() for visitor in (desk, *students)))


def main() -> None:
    random.seed(0)
    with servers.ours(is_class_mode=True) as server:
        asyncio.run(servers.until_idle(server))
        asyncio.run(run(server.url, re.findall(r"presenter=(\S+)", server.log())[0]))


if __name__ == "__main__":
    main()
