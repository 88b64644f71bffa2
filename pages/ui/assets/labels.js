// Keeps a chart's labels and menus inside it, and labels off each other. Of two that collide, the later goes.

export function keepInside(element, frame) {
  element.style.transform = "";
  const box = element.getBoundingClientRect();
  move(element, box, inside(box, frame));
}

// All are measured before any is moved, so that a hundred labels cost one layout.
export function tidyLabels({ layer, marks, panel }) {
  const labels = panel.marks
    .map((mark, index) => marks.get(keyOf(mark, index)))
    .filter((element) => element?.textContent && !element.hidden && !element.matches(".quiet"))
    .sort((a, b) => a.matches(".point") - b.matches(".point"))
    .map((element) => element.firstChild);
  if (!labels.length) return;
  labels.forEach((label) => (label.style.transform = ""));
  const frame = layer.getBoundingClientRect();
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const dots = labels.map((label) => label.parentNode.getBoundingClientRect());
  const taken = [];
  labels.forEach((label, index) => {
    const places = placesFor(boxes[index], dots[index], label.parentNode.matches(".word")).map((box) => inside(box, frame));
    const free = places.find((box) => !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    label.classList.toggle("crowded", !free);
    move(label, boxes[index], free ?? places[0]);
  });
}

export const keyOf = (mark, index) => mark.id ?? mark.pick ?? `fixed ${index}`;

// A word on a map may also stand anywhere else around its dot.
function placesFor(box, dot, isWord) {
  if (!isWord) return [box];
  const centred = dot.x + (dot.width - box.width) / 2;
  const [left, above, below] = [2 * centred - box.x, dot.top - box.height, dot.bottom];
  const corners = [[left, box.y], ...[centred, box.x, left].flatMap((x) => [[x, above], [x, below]])];
  return [box, ...corners.map(([x, y]) => new DOMRect(x, y, box.width, box.height))];
}

function inside(box, frame) {
  const shift = Math.max(frame.left - box.left, 0) + Math.min(frame.right - box.right, 0);
  return new DOMRect(box.x + shift, box.y, box.width, box.height);
}

function move(element, from, to) {
  if (to.x !== from.x || to.y !== from.y) element.style.transform = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
