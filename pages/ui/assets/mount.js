// Every component starts here. Streamlit calls this with each new `data`, and the socket brings more.
import { Board } from "./board.js";
import { Clicker } from "./clicker.js";
import { isOurs, ranScript, send } from "./connection.js";
import { Slider, TextBox } from "./fields.js";
import { Download, DropBox } from "./files.js";
import { Saver } from "./saver.js";
import { Table } from "./table.js";

const KINDS = { board: Board, clicker: Clicker, slider: Slider, text: TextBox, table: Table, drop: DropBox, download: Download, saver: Saver };
const mounted = new Map(); // by the element that Streamlit made for it
const newest = new Map(); // by key

document.fonts.add(new FontFace("Logit Cloud", `url(${new URL("cloud_font.woff", import.meta.url)})`, { display: "swap" }));

export default function mount({ parentElement, data, setTriggerValue }) {
  const { key, kind } = data;
  if (kind === "connection") return ranScript(data, (message) => setTriggerValue("wake", message), update);
  if (!mounted.has(parentElement)) {
    mounted.set(parentElement, { key, view: new KINDS[kind](parentElement, (event) => send(key, event)) });
  }
  update(data);
  return () => {
    // Streamlit also cleans up after a call that a newer one has overtaken, though the component stays.
    if (parentElement.isConnected) return;
    mounted.get(parentElement)?.view.remove?.();
    mounted.delete(parentElement);
  };
}

// Streamlit's copy can be older than the socket's. It also comes again when the theme changes.
function update(data) {
  if (!isOurs(data)) return;
  if (!(data.drawing < newest.get(data.key)?.drawing)) newest.set(data.key, data);
  for (const { key, view } of mounted.values()) {
    if (key === data.key) view.update(newest.get(key));
  }
}
