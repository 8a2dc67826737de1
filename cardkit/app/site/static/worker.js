// Python's thread. It does one thing at a time, and what that shows is sent to the page only once it is kept.

import { Keeper } from "./keeper.js";
import { startPython } from "./python.js";
import { Thinkers } from "./thinkers.js";

const SETTLE_MS = 1000;

let page, keeper;
let outbox = [];
let queue = Promise.resolve();

function inTurn(job) {
  queue = queue.then(job).catch((error) => {
    console.error(error);
    postMessage({ failed: error.type ?? error.message });
  });
}

/** Run some Python as one turn. */
async function turn(work) {
  await keeper.around(work);
  for (const message of outbox.splice(0)) postMessage(message);
}

async function start({ lesson, runtime }) {
  const { pyodide, parts } = await startPython(runtime, lesson);
  page = pyodide.pyimport("cardkit.app.in_browser.page");
  const thinkers = new Thinkers(parts, (...news) => inTurn(() => turn(() => page.hear(...news))));
  page.wake(thinkers);
  keeper = new Keeper(pyodide);
  const post = (json) => outbox.push(JSON.parse(json));
  await turn(() => outbox.push({ show: page.open_page(lesson, post) }));
  setTimeout(() => thinkers.warmUp(), SETTLE_MS); // ready for the first hint, but after the first move
}

onmessage = ({ data }) => inTurn(() => (data.board ? turn(() => page.receive(data.board, JSON.stringify(data.content))) : start(data)));
