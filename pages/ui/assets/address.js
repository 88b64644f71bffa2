// Keeps the address bar equal to the tab's settings.
const PAUSE_MS = 310; // Safari allows 100 changes in 30 seconds

const embedding = location.search.slice(1).split("&").filter((part) => part.startsWith("embed")); // Streamlit's
export const address = { query: location.search.slice(1), fragment: location.hash.slice(1) };
let timer;
let writtenAt = -PAUSE_MS;

export function updateAddress({ query, fragment }) {
  Object.assign(address, { query, fragment });
  clearTimeout(timer);
  // After the next paint, unless the last change was only just now.
  timer = setTimeout(writeAddress, Math.max(30, writtenAt + PAUSE_MS - performance.now()));
}

export function writeAddress() {
  const wanted = new URL(location.href);
  wanted.search = [address.query, ...embedding].filter(Boolean).join("&");
  wanted.hash = address.fragment;
  if (wanted.href === location.href) return;
  history.replaceState(history.state, "", wanted);
  writtenAt = performance.now();
}

addEventListener("hashchange", () => location.reload()); // another link, which differs only after the #
