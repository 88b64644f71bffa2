"""From input to paint in Chromium, beside the tuned app and the floor: python -m benchmarks.browser"""

import asyncio
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from wordcloud import WordCloud

import logit_core as lc
from benchmarks import servers
from benchmarks.report import header, race, row
from logit_core.drawing.theme import FONT
from logit_core.lessons.playground import POWERS
from logit_core.text.cloud import SIZE, lay_out
from logit_core.text.selection import select
from pages.lesson import TALK
from tests.browser.harness import cell, centre, launch, settle

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text(encoding="utf-8")
TYPED = " but the ending was not good at all"
ECHO = '[data-testid="stText"]'
UNTIL_SETTLED = """async (event) => {
  const { isSettled } = await import(new URL("connection.js", window.logitScript));
  const frame = () => new Promise(requestAnimationFrame);
  window.lap = new Promise((done) => addEventListener(event, async ({ timeStamp }) => {
    do await frame();
    while (!isSettled() || document.querySelector('.chart:not(.drawn), [data-test-script-state="running"]'));
    done(performance.now() - timeStamp);
  }, { once: true, capture: true }));
}"""

Laps = list[tuple[float, bool]]


def opened(browser: Browser, url: str, ready: str) -> Page:
    for context in browser.contexts:
        context.close()
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.goto(url)
    page.wait_for_selector(ready, timeout=120_000)
    page.wait_for_timeout(1500)
    return page


def lap(
    page: Page, selector: str, act: Callable[..., object], *arguments: object, pause: int = 250
) -> tuple[float, bool]:
    page.evaluate(STOPWATCH, selector)
    act(*arguments)
    result = page.evaluate("window.lap")
    page.wait_for_timeout(pause)
    return result


def typing(page: Page, selector: str) -> Laps:
    page.get_by_role("textbox").press("End")
    return [lap(page, selector, page.keyboard.press, key, pause=100) for key in TYPED]


def dragging(page: Page) -> Laps:
    x, y = centre(page.locator("button.mark").first)
    page.mouse.move(x, y)
    page.mouse.down()
    return [
        lap(page, ".board-exam .above", page.mouse.move, x + 20 * step, y, pause=100) for step in range(1, 31)
    ]


def painting(page: Page) -> Laps:
    """One stroke, back and forth across the playground. Each move adds two points, so one that teaches."""
    box = page.locator(".layer").first.bounding_box()
    assert box
    places = [(0.03 + 0.09 * abs(10 - step % 20), 0.03 + 0.012 * step) for step in range(31)]
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in places]
    page.mouse.move(*first)
    page.mouse.down()
    page.wait_for_timeout(250)
    return [lap(page, ".lines", page.mouse.move, x, y, pause=100) for x, y in rest]


def playground(browser: Browser, ours: str) -> None:
    header("Painting, until the regions have refitted", "Time")
    every_power = ":".join(POWERS)
    for name, query in (
        ("Two classes, two inputs", ""),
        ("Three classes, with x₁x₂ and the squares", "straight=ring,3,0.1,0,-4,product:squares"),
        ("Two classes, 27 inputs", "playground=chance"),
        ("Three classes, 27 inputs", f"straight=moons,3,0.2,0,-7,{every_power}"),
        ("Two classes, 27 inputs, with the losses at nine penalties", "playground=overfit"),
    ):
        row(name, f"{median(painting(opened(browser, f'{ours}/playground?{query}', '.drawn'))):.0f} ms")


def releasing(page: Page) -> float:
    """The median time from letting go of a student until the page's script has run and all is drawn."""
    times = []
    for turn in range(20):
        x, y = centre(page.locator("button.mark").first)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + (40, -40)[turn % 2], y, steps=3)
        settle(page)
        page.evaluate(UNTIL_SETTLED, "pointerup")
        page.mouse.up()
        times.append(page.evaluate("window.lap"))
    return statistics.median(times)


def turning(page: Page) -> list[float]:
    """From each press of the clicker until the next slide is all drawn."""
    times = []
    for _ in TALK[1:]:
        settle(page)
        page.evaluate(UNTIL_SETTLED, "keydown")
        page.keyboard.press("PageDown")
        times.append(page.evaluate("window.lap"))
    return times


def sliding(page: Page, selector: str, count: int = 30) -> Laps:
    page.get_by_role("slider").first.focus()
    return [lap(page, selector, page.keyboard.press, ("PageUp", "PageDown")[n % 2]) for n in range(count)]


def editing(page: Page) -> Laps:
    laps = []
    for hours in range(20):
        cell(page, 0, 0).select_text()
        laps.append(lap(page, ".board-exam .above", page.keyboard.press, str(1 + hours % 5)))
    return laps


def editing_streamlit_table(page: Page) -> Laps:
    laps = []
    for hours in range(1, 21):
        page.locator(".dvn-scroller").click(position={"x": 85, "y": 50})  # a canvas: cells have no elements
        page.wait_for_timeout(100)
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(f"{hours / 4:.2f}")
        laps.append(lap(page, ECHO, page.keyboard.press, "Enter"))
    return laps


def median(laps: Laps) -> float:
    return statistics.median(milliseconds for milliseconds, _ in laps)


def first_visit_bytes(browser: Browser, url: str, ready: str) -> float:
    page, sizes = browser.new_context().new_page(), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.goto(url)
    page.wait_for_selector(ready)
    page.wait_for_timeout(3000)
    return sum(sizes) / 1000


def against_peers(browser: Browser, ours: str, tuned: str, floor: str) -> None:
    usual_key = median(typing(opened(browser, f"{tuned}/sentence", ".gtitle"), ".gtitle"))
    usual_refit = median(sliding(opened(browser, tuned, ".gtitle"), ".gtitle"))
    least = median(typing(opened(browser, floor, ECHO), ECHO))
    usual_edit = median(editing_streamlit_table(opened(browser, f"{floor}/?view=table", ECHO)))
    header("Action", "Ours", "Peer", "Faster by", "Floor", "Blinks")
    for name, laps, usual in (
        ("Key to receipt", typing(opened(browser, f"{ours}/sentence", ".drawn"), ".sentence"), usual_key),
        ("Drag to curve", dragging(opened(browser, ours, ".drawn")), usual_refit),
        ("Table edit to curve", editing(opened(browser, ours, ".drawn")), usual_edit),
    ):
        mine, blinks = median(laps), sum(blinked for _, blinked in laps)
        row(name, f"{mine:.0f} ms", f"{usual:.0f} ms", f"{usual / mine:.1f}×", f"{least:.0f} ms", blinks)
    header("Task", "Ours", "Peer", "Ratio")
    race("A drag's release, to a settled page", releasing(opened(browser, ours, ".drawn")), usual_refit, "ms")
    race(
        "First visit",
        first_visit_bytes(browser, ours, ".drawn"),
        first_visit_bytes(browser, tuned, ".gtitle"),
        "kB",
    )


def new_clouds() -> None:
    reviews = lc.imdb()
    selection = select(lc.train(reviews.texts, reviews.labels, lc.PAPER))
    lay_out([selection.by_class[1][:1]], FONT)
    for count in (100, 200):
        pair = selection.by_class[0][:count], selection.by_class[1][:count]
        started = time.perf_counter()
        lay_out(pair, FONT)
        middle = time.perf_counter()
        for terms in pair:
            WordCloud(width=SIZE[0], height=SIZE[1], prefer_horizontal=1).generate_from_frequencies(
                {t: abs(w) for t, w in terms}
            )
        race(
            f"A new pair of clouds, {count} terms each",
            1000 * (middle - started),
            1000 * (time.perf_counter() - middle),
            "ms",
        )


def every_control(browser: Browser, url: str) -> None:
    """Each page's sliders, buttons and switches, the first time that they are used."""
    sliders = ["", "odds", "odds?odds=hand", "odds?odds=convert", "learning", "features?features=neuron"]
    sliders += ["features?features=threshold", "recipes?recipes=scores", "recipes?recipes=sparsity"]
    sliders += [f"learning?learning={step}" for step in ("likelihood", "loss", "slope", "pulls")]
    clicks = {
        "": ["One fails after 20 h", "Undo", "95% band", "中文"],
        "line": ["Add one huge benign tumour", "Next ›"],
        "odds": ["Shape it", "Convert", "Links"],
        "learning": ["Descent", "Step ›", "Enter hours as minutes", "Newton’s method", "Penalties"],
        "features": ["Light L2 penalty", "One neuron", "Weights", "Threshold"],
        "sentence": [
            "not bad",
            "Paper’s TF-IDF",
            "IMDb, plain counts",
            "Toy corpus",
            "Weights by hand",
            "Where it fails",
        ],
        "clouds": ["awful", "Words", "Letters only", "Top ten", "All weights"],
        "recipes?recipes=scores": ["missed", "TF-IDF", "Phrases", "Values", "Stop words", "L2 or L1"],
        "exercises": ["Check", "Show the solution", "4 Which way?", "5 Guess"],
    }
    boards, results = (
        ".board:not(.slider, .board-lead) > :is(.above, .below, .player)",
        list[tuple[float, Any]](),
    )
    for path in sliders:
        results.append(
            (median(sliding(opened(browser, f"{url}/{path}", ".slider"), boards, 6)), f"/{path}: slider")
        )
    for path, names in clicks.items():
        page = opened(browser, f"{url}/{path}", ".board")
        for name in names:
            target = page.get_by_test_id("stMain").get_by_text(name, exact=name != "awful").first
            target.hover()
            results.append(
                (lap(page, f"{boards}, .lines", page.mouse.click, *centre(target))[0], f"/{path}: {name}")
            )
            settle(page)
    turns = turning(opened(browser, f"{url}/?present=1", ".drawn"))
    results += [(statistics.median(turns), "The next slide: median"), (max(turns), "The next slide: longest")]
    header("Control, slowest first", "Time")
    for milliseconds, name in sorted(results, reverse=True):
        row(name, f"{milliseconds:,.0f} ms")


def main() -> None:
    with servers.ours() as ours:
        asyncio.run(servers.until_idle(ours))
        with sync_playwright() as playwright:
            browser = launch(playwright)
            with servers.tuned() as tuned, servers.floor() as floor:
                against_peers(browser, ours.url, tuned.url, floor.url)
            playground(browser, ours.url)
            new_clouds()
            every_control(browser, ours.url)


if __name__ == "__main__":
    main()
