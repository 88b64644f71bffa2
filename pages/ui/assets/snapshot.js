// A part of the page as plain SVG, which a slide can take: each box, text and drawing where the browser put it.

const NAMESPACE = "http://www.w3.org/2000/svg";
const CONTROLS = ".row, .tools, .player, .menu, input, title";
const PAINT = `fill fill-opacity fill-rule stroke stroke-opacity stroke-width stroke-dasharray stroke-linejoin opacity
  font-family font-size font-weight text-anchor white-space visibility`.split(/\s+/);
const MARGIN = 12;

export function snapshot(root) {
  const frame = wholeBox(root);
  const [width, height] = [frame.width, frame.height].map((side) => Math.ceil(side) + 2 * MARGIN);
  const svg = make(null, "svg", { width, height, viewBox: [frame.x - MARGIN, frame.y - MARGIN, width, height].join(" ") });
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  make(svg, "rect", { x: frame.x - MARGIN, y: frame.y - MARGIN, width, height, fill: paper });
  const texts = make(null, "g");
  draw(root, svg, texts);
  svg.append(texts);
  // XML cannot hold control characters.
  return new XMLSerializer().serializeToString(svg).replace(/[\0-\x08\v\f\x0e-\x1f]/g, "");
}

export async function asPng(source, scale) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([source], { type: "image/svg+xml" })) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// For as long as `work` takes, whatever scrolls shows all of itself.
export function unscrolled(root, work) {
  const places = [...root.querySelectorAll(".scroll, .sentence, .reviews")].map((box) => [box, box.scrollTop]);
  const isCut = places.some(([box]) => box.scrollHeight > box.clientHeight + 1);
  root.querySelectorAll(".panels").forEach((charts) => (charts.style.height = isCut ? `${charts.offsetHeight}px` : ""));
  root.classList.toggle("unscrolled", isCut);
  try {
    return work();
  } finally {
    root.classList.remove("unscrolled");
    root.querySelectorAll(".panels").forEach((charts) => (charts.style.height = ""));
    places.forEach(([box, top]) => (box.scrollTop = top));
  }
}

// Of what it shows, without the room that is left around that.
function wholeBox(root) {
  const shown = [...root.querySelectorAll(".plot, svg, table, p, h3, .fact, .legend, .weights > *, .growing")];
  const boxes = shown.filter((it) => !it.closest(CONTROLS)).map((it) => it.getBoundingClientRect()).filter((box) => box.width);
  const [x, y] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(x, y, right - x, bottom - y);
}

function draw(element, shapes, texts) {
  const style = getComputedStyle(element);
  if (element.matches(CONTROLS) || style.display === "none" || style.visibility === "hidden") return;
  const box = element.getBoundingClientRect();
  if (element instanceof SVGSVGElement) return copyDrawing(element, box, shapes);
  const isLabel = element.matches(".mark > span");
  drawBox(element, style, box, isLabel ? texts : shapes);
  for (const part of ["::before", "::after"]) {
    const own = getComputedStyle(element, part);
    const [left, top, width, height] = [own.left, own.top, own.width, own.height].map(parseFloat);
    if (own.content !== '""' || own.display === "none" || own.position !== "absolute") continue;
    const shift = own.translate === "-50%" ? width / 2 : 0;
    drawBox(null, own, new DOMRect(box.x + left - shift, box.y + top, width, height), shapes);
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) draw(child, shapes, texts);
    else if (child instanceof Text) drawText(child, style, texts);
  }
}

function drawBox(element, style, box, parent) {
  const isTurned = style.rotate === "45deg";
  const [width, height] = isTurned ? [element.offsetWidth, element.offsetHeight] : [box.width, box.height];
  const [middleX, middleY] = [box.x + box.width / 2, box.y + box.height / 2];
  const radius = parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith("%") ? width / 100 : 1);
  const rectangle = (inset, paint) => make(parent, "rect", {
    x: middleX - width / 2 + inset, y: middleY - height / 2 + inset, width: width - 2 * inset, height: height - 2 * inset,
    rx: Math.max(radius - inset, 0), opacity: style.opacity, ...paint,
    ...(isTurned && { transform: `rotate(45 ${middleX} ${middleY})` }),
  });
  const [, ring, spread] = style.boxShadow.match(/^(.*\)) 0px 0px 0px ([\d.]+)px$/) ?? [];
  if (ring) rectangle(-spread / 2, { fill: "none", stroke: plain(ring), "stroke-width": spread });
  if (isInk(style.backgroundColor)) rectangle(0, { fill: plain(style.backgroundColor) });
  drawStripe(style.backgroundImage, box, parent);

  const sides = ["Top", "Right", "Bottom", "Left"].map((side) => [parseFloat(style[`border${side}Width`]), style[`border${side}Color`], style[`border${side}Style`]]);
  const pen = ([thickness, colour, kind]) => ({ fill: "none", stroke: plain(colour), "stroke-width": thickness, "stroke-dasharray": kind === "dashed" ? 4 : "none" });
  if (sides.every(([thickness]) => thickness)) return isInk(sides[0][1]) && rectangle(sides[0][0] / 2, pen(sides[0]));
  const corners = [[box.left, box.top], [box.right, box.top], [box.right, box.bottom], [box.left, box.bottom]];
  sides.forEach((side, n) => side[0] && make(parent, "polyline", { points: [corners[n], corners[(n + 1) % 4]].join(" "), ...pen(side) }));
}

// Some bars are a gradient with hard stops. Each stop's colour runs from the stop before it.
function drawStripe(image, box, parent) {
  let from = 0;
  for (const [, colour, share] of (image.split("to right")[1] ?? "").matchAll(/(\w+\([^)]*\)) ([\d.]+)%/g)) {
    const [x, width] = [box.x + (from * box.width) / 100, ((share - from) * box.width) / 100];
    if (isInk(colour) && width > 0) make(parent, "rect", { x, y: box.y, width, height: box.height, fill: plain(colour) });
    from = Number(share);
  }
}

// A line at a time, each held to its width, since the page's font may not be on the computer that shows it.
function drawText(node, style, parent) {
  const range = document.createRange();
  const lines = [];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (!box.width) continue;
    if (line?.box.y === box.y) Object.assign(line, { text: line.text + letter, right: Math.max(line.right, box.right) });
    else lines.push({ text: letter, box, right: box.right });
  }
  const cell = node.parentElement.closest("th, td, h3")?.getBoundingClientRect();
  for (const { text, box, right } of lines.filter((line) => line.text.trim())) {
    make(parent, "text", {
      x: box.x, y: box.y + box.height / 2, dy: "0.35em", fill: plain(style.color),
      textLength: Math.min(right, cell?.right ?? right) - box.x, lengthAdjust: "spacingAndGlyphs", style: "white-space: pre",
      "font-family": style.fontFamily, "font-size": style.fontSize, "font-weight": style.fontWeight,
    }).textContent = text;
  }
}

// With what the style sheets say written into it.
function copyDrawing(svg, { x, y, width, height }, parent) {
  const copy = svg.cloneNode(true);
  const [originals, copies] = [svg, copy].map((root) => [root, ...root.querySelectorAll("*")]);
  originals.forEach((original, index) => {
    const style = getComputedStyle(original);
    copies[index].setAttribute("style", PAINT.map((name) => `${name}:${plain(style.getPropertyValue(name))}`).join(";"));
  });
  Object.entries({ x, y, width, height }).forEach(([name, value]) => copy.setAttribute(name, value));
  if (svg.matches(".lines > svg")) toPixels(copy, width, height);
  parent.append(copy);
}

// A chart's lines are in percentages. In pixels, their strokes grow with the picture.
function toPixels(lines, width, height) {
  lines.removeAttribute("viewBox");
  for (const line of lines.children) {
    line.setAttribute("points", [...line.points].map(({ x, y }) => [(x * width) / 100, (y * height) / 100]).join(" "));
  }
}

function make(parent, name, attributes = {}) {
  const element = document.createElementNS(NAMESPACE, name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  return parent ? parent.appendChild(element) : element;
}

const isInk = (colour) => !/(, |\/ )0\)$/.test(colour);

// A mixed colour is reported in a form that few other programs read.
const plain = (value) =>
  value.replace(/color\(srgb ([^/)]+)(?:\/ ([\d.]+))?\)/, (_, channels, alpha = 1) =>
    `rgba(${channels.trim().split(" ").map((channel) => Math.round(255 * channel))},${alpha})`);
