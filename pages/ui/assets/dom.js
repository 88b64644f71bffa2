export function add(parent, tagName, className = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tagName), { className }, properties));
}

// Leaves unchanged HTML alone, so that focus and scroll positions survive. Python has escaped it.
export function setHtml(element, html) {
  if (element.shownHtml !== html) element.innerHTML = element.shownHtml = html;
}

// Names one drag, or one visit to a cell, so that Undo takes all of it back.
export const newGesture = () => Math.random().toString(36);

const banners = add(document.body, "div", "banners", { role: "status" });
const shownBanners = {};

// Without a text, or after `seconds`, the banner goes.
export function showBanner(name, text, seconds) {
  const banner = (shownBanners[name] ??= add(banners, "p", name));
  if (banner.textContent !== (text || "")) banner.textContent = text || "";
  clearTimeout(banner.timer);
  if (seconds) banner.timer = setTimeout(showBanner, 1000 * seconds, name);
}
