// A site's page. Python runs in a worker, and each board reaches it through what looks like a widget's model.

import "./offline.js";
import { mindStored, withNotebooks } from "./stored.js";

const root = document.getElementById("ck-app");
const beside = (name) => new URL(name, import.meta.url).href;
const worker = new Worker(beside("worker.js"), { type: "module" });
const models = new Map();

class Model {
  widget_manager = { get_model: async (id) => models.get(id) };

  constructor(id) {
    Object.assign(this, { values: { _id: id }, listeners: { "change:scene": new Set(), "msg:custom": new Set() } });
  }

  get(name) {
    return this.values[name];
  }

  on(event, listener) {
    this.listeners[event].add(listener);
  }

  off(event, listener) {
    this.listeners[event].delete(listener);
  }

  async send(content) {
    worker.postMessage({ board: this.values._id, content: await withNotebooks(content) });
  }

  hear({ scene, message }) {
    if (scene) this.values.scene = scene;
    for (const listener of this.listeners[scene ? "change:scene" : "msg:custom"]) listener(message);
  }
}

function fail(why) {
  const note = Object.assign(document.createElement("p"), { className: "ck-failed", role: "alert" });
  note.append(`This page could not be started. Check the connection, and reload. (${why})`);
  document.body.prepend(note);
}

const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside("board.css") });
const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
document.head.append(style);
const boards = import(beside("board.js"));

mindStored(worker);
worker.onerror = (event) => fail(event.message ?? "A script could not be loaded.");
worker.onmessage = async ({ data }) => {
  if (data.failed) return fail(data.failed);
  if (data.board) {
    if (!models.has(data.board)) models.set(data.board, new Model(data.board));
    return models.get(data.board).hear(data);
  }
  if (data.show) {
    const [{ show, art }] = await Promise.all([boards, styled]);
    show(models.get(data.show), root, art);
  }
};
worker.postMessage({ lesson: root.dataset.lesson, runtime: new URL(root.dataset.runtime, location.href).href });
