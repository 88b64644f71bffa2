// The line to Python; ui/connection.py is the other end. Events wait in one queue and go one at a time. Each
// stays there until it is answered, so a cut loses none.
import { address, updateAddress, writeAddress } from "./address.js";
import { showBanner } from "./dom.js";

const BEHIND_MS = 500; // a picture that lags this long behind the input is hidden
const DEAD_MS = 5000;
const MOST_WAKES = 4;

const queue = JSON.parse(sessionStorage.queue ?? "[]");
const lastSent = new Map(); // by component
let count = queue.at(-1)?.number ?? 0;
delete sessionStorage.queue;

let token, page, socket, onRedrawn, askStreamlit, pinging, lagging;
let status = { drawing: 0, heard: 0, isStale: true };
let asked = null; // what is on its way, and since when
let isKnown = true; // to the server, which forgets when it restarts
let wakes = 0;
let wokeAt = 0;

// Streamlit sees only the part of a link before the #. A token that it does not know makes it ask for the rest.
export const isOurs = (data) => data.tab === (token ??= /(^|&)long=/.test(address.query) ? `${data.tab}+` : data.tab);
export const hasUnheard = ({ key, heard }) => heard < lastSent.get(key);
export const isBusy = () => queue.length > 0;
export const isSettled = () => isKnown && !isBusy() && !status.isStale && !status.isWaiting;
export const headers = () => ({ "X-Tab": token });
export const urlOf = (path) => new URL(`../${path}`, import.meta.url);

// A live event is one of a stream, such as a drag. It replaces an older one that has not left yet.
export function send(key, event) {
  const last = queue.at(-1);
  if (last?.live && last !== asked?.event && last.key === key && last.gesture === event.gesture) queue.pop();
  queue.push({ ...event, key, number: ++count, madeAt: Date.now() });
  lastSent.set(key, count);
  ask();
}

// Streamlit has finished a run of the page's script.
export function ranScript(data, wake, redraw) {
  [askStreamlit, onRedrawn] = [wake, redraw];
  if (!isOurs(data)) return forgotten();
  [isKnown, wakes, wokeAt, page] = [true, 0, 0, data.page];
  learn(data);
  ask();
}

export function ask() {
  if (!socket && askStreamlit) open();
  if (socket?.readyState === WebSocket.OPEN && !asked) {
    asked = { event: queue[0], at: Date.now() };
    socket.send(JSON.stringify({ tab: token, event: asked.event }));
  }
  schedule();
}

function open() {
  socket = new WebSocket(urlOf("instant").href.replace("http", "ws"));
  asked = { at: Date.now() };
  socket.onopen = () => {
    asked = null;
    ask();
  };
  socket.onclose = drop;
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
}

function drop() {
  if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
  [socket, asked, isKnown] = [null, null, false];
  schedule();
}

function receive(reply) {
  asked = null;
  if (!reply.redrawn) return forgotten();
  isKnown = true;
  while (queue[0]?.number <= reply.heard) queue.shift();
  reply.redrawn.forEach(onRedrawn);
  learn(reply);
  if (status.isStale) wake();
  return isBusy() ? ask() : schedule();
}

function learn(news) {
  if (news.drawing >= status.drawing) status = news;
  updateAddress(status);
  const language = status.language === "zh" ? "zh-CN" : "en";
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
}

function forgotten() {
  isKnown = false;
  wake();
  schedule();
}

// Ask Streamlit to run the script. After a long cut it may put off reconnecting for a minute; a reload is quicker.
function wake() {
  if (Date.now() - wokeAt < 1000) return;
  wokeAt = Date.now();
  if (++wakes <= MOST_WAKES) return askStreamlit({ tab: token, page, ...address, drawing: status.drawing, heard: status.heard });
  sessionStorage.queue = JSON.stringify(queue);
  writeAddress();
  location.reload();
}

function schedule() {
  clearTimeout(pinging);
  pinging = setTimeout(ping, isKnown && (status.isEager || status.isStale) ? 150 : 1000);
  showState();
}

function ping() {
  return asked && Date.now() - asked.at > DEAD_MS ? drop() : ask();
}

function showState() {
  const lag = isBusy() ? Date.now() - queue[0].madeAt : 0;
  const isOffline = !isKnown || wakes > 2 || lag > 3 * BEHIND_MS;
  document.documentElement.classList.toggle("behind", lag >= BEHIND_MS || (isOffline && (isBusy() || status.isStale)));
  showBanner("offline", isOffline && status.offline);
  showBanner("notice", status.notice);
  clearTimeout(lagging);
  if (isBusy()) lagging = setTimeout(showState, BEHIND_MS);
}

addEventListener("offline", drop);
// Another tab may have changed the visitor's work in the meantime.
document.addEventListener("visibilitychange", () => !document.hidden && isKnown && askStreamlit && wake());
