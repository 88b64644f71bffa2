// Keeps a chart's labels and menus inside it, and labels off each other. Of two that collide, the later goes.

export function keepInside(element, frame) {
  element.style.transform = "";
  const box = element.getBoundingClientRect();
  const shift = Math.max(frame.left - box.left, 0) + Math.min(frame.right - box.right, 0);
  if (shift) element.style.transform = `translateX(${shift}px)`;
}

export function tidyLabels(layer) {
  const labels = [...layer.querySelectorAll(".mark > span")]
    .filter((label) => label.textContent && !label.parentNode.hidden)
    .sort((a, b) => a.parentNode.matches(".point") - b.parentNode.matches(".point"));
  if (!labels.length) return;
  const frame = layer.getBoundingClientRect();
  labels.forEach((label) => keepInside(label, frame));
  const taken = [];
  const isCrowded = labels.map((label) => {
    const box = label.getBoundingClientRect();
    if (taken.some((other) => overlap(box, other))) return true;
    taken.push(box);
    return false;
  });
  labels.forEach((label, index) => label.classList.toggle("crowded", isCrowded[index]));
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
