// Files in and out, over plain requests.
import { ask, headers, urlOf } from "./connection.js";
import { add, showBanner } from "./dom.js";

export const PNG_SCALE = 2;
const MOST_FILES = 10;

export class DropBox {
  constructor(parent) {
    const root = add(parent, "label", "board drop");
    [this.label, this.browse, this.limit] = ["", "button", "small"].map((style) => add(root, "span", style));
    // It lies unseen over the whole box, so the browser itself takes clicks and drops.
    const input = add(root, "input", "", { type: "file", multiple: true });
    input.onchange = () => {
      if (input.files.length) upload([...input.files], this.data);
      input.value = "";
    };
  }

  update(data) {
    this.data = data;
    this.label.textContent = data.label;
    this.browse.textContent = data.words.browse;
    this.limit.textContent = data.words.limit;
  }
}

// It goes on when the page is turned, and starts again after a cut.
// Several files, such as pos.txt and neg.txt, travel end to end.
function upload(files, data) {
  const [file, parts] = [new Blob(files), files.map(({ name, size }) => [name.toWellFormed(), size])];
  if (files.length > MOST_FILES) return showBanner("file", data.words.too_many, 8);
  if (file.size > data.limit) return showBanner("file", data.words.too_big, 8);
  const request = new XMLHttpRequest();
  request.open("PUT", urlOf(`files/${data.key}`));
  for (const header of Object.entries({ ...headers(), "X-Files": encodeURIComponent(JSON.stringify(parts)) })) {
    request.setRequestHeader(...header);
  }
  request.upload.onprogress = ({ loaded, total }) =>
    showBanner("file", `${data.words.sending} ${files[0].name} · ${Math.floor((100 * loaded) / total)}%`);
  request.onloadend = async () => {
    const wasCut = [0, 409, 502, 503, 504].includes(request.status);
    const canBeRead = await new Blob(files.map((each) => each.slice(0, 1))).arrayBuffer().then(() => true, () => false);
    if (wasCut && canBeRead) return setTimeout(upload, 1000, files, data);
    showBanner("file", request.status !== 204 && data.words.refused, 8);
    ask();
  };
  request.send(file);
}

export class Download {
  constructor(parent) {
    const onclick = () => this.save().catch(() => showBanner("file", this.data.failed, 8));
    this.button = add(add(add(parent, "div", "board"), "div", "row"), "button", "", { onclick });
  }

  update(data) {
    this.data = data;
    this.button.textContent = data.label;
  }

  async save() {
    const { key, name } = this.data;
    const response = await fetch(urlOf(`files/${key}`), { headers: headers() });
    if (!response.ok) throw new Error(response.statusText);
    saveAs(name.endsWith(".png") ? await paint(await response.text()) : await response.blob(), name);
  }
}

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The browser has fonts for emoji and scripts that ours lacks. Text by text, because Safari may draw an SVG
// image before its font is in.
async function paint(source) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const number = (element, name) => parseFloat(element.getAttribute(name)) || undefined;
  const [width, height] = ["width", "height"].map((side) => PNG_SCALE * number(svg, side));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  await document.fonts.load('1px "Logit Cloud"');
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.lineJoin = "round";
  for (const text of svg.querySelectorAll("text")) {
    pen.font = `${number(text, "font-size")}px ${svg.getAttribute("font-family")}`;
    pen.fillStyle = pen.strokeStyle = text.getAttribute("color");
    pen.lineWidth = number(text, "stroke-width");
    pen.textAlign = text.hasAttribute("text-anchor") ? "center" : "left";
    // Stretched to its textLength, as in the SVG.
    const stretch = number(text, "textLength") / pen.measureText(text.textContent).width || 1;
    pen.setTransform(PNG_SCALE * stretch, 0, 0, PNG_SCALE, PNG_SCALE * (number(text, "x") ?? 0), PNG_SCALE * number(text, "y"));
    pen.fillText(text.textContent, 0, 0);
    pen.strokeText(text.textContent, 0, 0);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
