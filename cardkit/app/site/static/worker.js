// Python's thread. It does one thing at a time, and what that shows is sent to the page only once it is kept.

import { Keeper } from "./keeper.js";
import { startPython } from "./python.js";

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
  const pyodide = await startPython(runtime);
  page = pyodide.pyimport("cardkit.app.in_browser.page");
  keeper = new Keeper(pyodide);
  const post = (json) => outbox.push(JSON.parse(json));
  await turn(() => outbox.push({ show: page.open_page(lesson, post) }));
}

onmessage = ({ data }) => inTurn(() => (data.board ? turn(() => page.receive(data.board, JSON.stringify(data.content))) : start(data)));
