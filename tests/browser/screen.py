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
    marks: all(".mark", (it) => `${it.className} ${it.style.cssText} ${it.dataset.text} ${it.hidden}`).sort(),
    lines: all("polyline", (line) => `${line.getAttribute("class")} ${line.getAttribute("points")}`),
    figures: all(".plot", (plot) => JSON.stringify([plot.data, plot.layout.width, plot.layout.height])),
    drawings: all("svg.cloud, svg.neuron", (svg) => svg.innerHTML),
  };
}"""


def misplaced_marks(page):
    return page.evaluate(MISPLACED)


def picture(page):
    return page.evaluate(PICTURE)
