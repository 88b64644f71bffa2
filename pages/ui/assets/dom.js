export function add(parent, tagName, className = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tagName), { className }, properties));
}

// Python has escaped the HTML.
export function setHtml(element, html) {
  if (element.shownHtml === html) return;
  const wanted = element.cloneNode();
  wanted.innerHTML = element.shownHtml = html;
  patch(element, wanted);
}

// Changes only what differs. That is quicker to draw, and keeps the focus and the scroll positions.
// An element with another `data-key` is another thing, and starts afresh.
function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || shown.dataset?.key !== wanted.dataset?.key) return shown.replaceWith(wanted);
  if (shown.nodeType === Node.TEXT_NODE) return assign(shown, { data: wanted.data });
  for (const { name } of [...shown.attributes]) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const [before, after] = [[...shown.childNodes], [...wanted.childNodes]];
  before.slice(after.length).forEach((child) => child.remove());
  after.forEach((child, index) => (before[index] ? patch(before[index], child) : shown.append(child)));
}

// Writes only what differs. Even writing the same text again costs a layout.
export function assign(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (element[name] !== value) element[name] = value;
  }
}

// Names one drag, or one visit to a cell, so that Undo takes all of it back.
export const newGesture = () => Math.random().toString(36);

const banners = add(document.body, "div", "banners", { role: "status" });
const shownBanners = {};

// Without a text, or after `seconds`, the banner goes.
export function showBanner(name, text, seconds) {
  const banner = (shownBanners[name] ??= add(banners, "p", name));
  assign(banner, { textContent: text || "" });
  clearTimeout(banner.timer);
  if (seconds) banner.timer = setTimeout(showBanner, 1000 * seconds, name);
}
