"""What is really drawn, read back from the page."""

# Plotly's own axes say where a value belongs. A point's value comes from the table, where there is one.
MISPLACED = """() => [...document.querySelectorAll(".chart")].flatMap((chart) => {
  const { xaxis, yaxis } = chart.querySelector(".plot")._fullLayout;
  const frame = chart.getBoundingClientRect();
  return [...chart.querySelectorAll(".mark")].flatMap((element) => {
    let { x, y, id } = element.mark;
    const row = document.querySelectorAll(".sheet tbody tr")[id];
    if (row) {
      const [amount, outcome] = [...row.querySelectorAll("input")].map((input) => input.value);
      if (/^[\\d.]+$/.test(amount)) x = Number(amount);
      if (/^[01]$/.test(outcome) && Math.abs(y - outcome) >= 0.5) return [`${element.title}: wrong class`];
    }
    const [left, top] = [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)];
    const isInside = (value, axis) => value >= axis.range[0] && value <= axis.range[1];
    if (element.hidden) return isInside(x, xaxis) && isInside(y, yaxis) ? [`(${x}, ${y}) is hidden`] : [];
    const box = element.getBoundingClientRect();
    const off = Math.hypot(box.x + box.width / 2 - frame.x - left, box.y + box.height / 2 - frame.y - top);
    return off > 1.5 ? [`${element.className} at (${x}, ${y}) is ${off.toFixed(0)} px off`] : [];
  });
})"""

PICTURE = """() => {
  const all = (selector, read) => [...document.querySelectorAll(`.stMain :is(${selector})`)].map(read);
  return {
    text: document.querySelector(".stMain").innerText.split("\\n").map((line) => line.trim()).filter(Boolean),
    boxes: all("input:not([type=file])", (input) => `${input.value} ${input.checked} ${input.ariaLabel}`),
    buttons: all("button:not(.mark)", (it) => [it.innerText, it.disabled, it.ariaChecked, it.ariaPressed]),
    marks: all(".mark", (it) => `${it.className} ${it.style.cssText} ${it.textContent} ${it.hidden}`).sort(),
    lines: all("polyline", (line) => `${line.getAttribute("class")} ${line.getAttribute("points")}`),
    figures: all(".plot", (plot) => JSON.stringify([plot.data, plot.layout.width, plot.layout.height])),
    drawings: all("svg.cloud, svg.neuron", (svg) => svg.innerHTML),
  };
}"""

# Every piece of text that can be seen, by its box. A cloud's words interlock on purpose.
CROWDING = """() => {
  const texts = [], faults = [], range = document.createRange();
  const unread = ".cloud, [aria-hidden=true], .katex-mathml, [data-collapsed=true]";
  const walker = document.createTreeWalker(document.querySelector(".stApp"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    const isSeen = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!node.data.trim() || !isSeen || parent.closest(unread)) continue;
    if (parent.getBoundingClientRect().width <= 1) continue; // for screen readers
    range.selectNodeContents(node);
    const frame = parent.closest(".sentence, .scroll")?.getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (frame && box.bottom > frame.bottom + 4) continue; // scrolled out of sight
      if (box.left < 0 || box.right > innerWidth) faults.push(`"${node.data}" runs off the side`);
      texts.push({ node, box });
    }
  }
  // A line's box is taller than its letters.
  const isOver = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.4 * Math.min(a.height, b.height);
  texts.forEach((a, place) => texts.slice(0, place).forEach((b) => {
    if (a.node !== b.node && isOver(a.box, b.box)) faults.push(`"${a.node.data}" is on "${b.node.data}"`);
  }));
  return faults;
}"""

OVERFLOW = """() => {
  const faults = [...document.querySelectorAll(".stMain, .scroll, .fills, .stCode pre")]
    .filter((it) => it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth + 2)
    .filter((it) => !it.matches(".chart, .cloud"))
    .map((it) => `${it.className} needs ${it.scrollWidth} × ${it.scrollHeight}, has ${it.clientHeight}`);
  const headline = document.querySelector(".st-key-title h2");
  const { lineHeight } = getComputedStyle(headline);
  if (headline.closest(".st-key-title").clientHeight > 1.6 * parseFloat(lineHeight)) faults.push("two lines");
  const hidden = [...document.querySelectorAll(".crowded:not(.board-map *)")]; // there, hovering shows them
  return faults.concat(hidden.map((label) => `no room for ${label.textContent}`));
}"""


def crowding(page):
    return page.evaluate(CROWDING)


def overflow(page):
    return page.evaluate(OVERFLOW)


def misplaced_marks(page):
    return page.evaluate(MISPLACED)


def picture(page):
    return page.evaluate(PICTURE)
