// A line above JupyterLab: the way back to the course, and the way out of an endless loop.

const bar = Object.assign(document.createElement("nav"), { id: "ck-bar", ariaLabel: "cardkit" });
bar.innerHTML = `<a href="../../?page=course">Course map</a>
  <span role="status">Shift+Enter runs a cell. Your edits are kept in this browser.</span>
  <button>Stop an endless cell</button>`;
bar.querySelector("button").onclick = () => window.jupyterapp?.commands.execute("kernelmenu:restart");
document.body.prepend(bar);

// The browser would ask before leaving a notebook with edits of the last moment.
bar.querySelector("a").onclick = async (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || !window.jupyterapp) return;
  event.preventDefault();
  await Promise.allSettled([window.jupyterapp.commands.execute("docmanager:save-all")]);
  location.assign(event.target.href);
};

// Lab starts a save without waiting for the last, takes that one's date for another tab's, and says "File Changed".
// The dates can be any time apart, so a wider lastModifiedCheckMargin would only hide a real second tab.
const queued = new WeakSet();
function saveInTurn(context) {
  if (!context?.save || queued.has(context)) return;
  queued.add(context);
  const save = context.save.bind(context);
  let last = Promise.resolve();
  context.save = () => (last = last.then(save, save));
}
const waiting = setInterval(() => {
  const shell = window.jupyterapp?.shell;
  if (!shell) return;
  clearInterval(waiting);
  const queueAll = () => [...shell.widgets("main")].forEach((widget) => saveInTurn(widget.context));
  shell.layoutModified.connect(queueAll);
  queueAll();
}, 100);

try {
  await indexedDB.databases?.();
} catch {
  bar.dataset.unkept = "";
  bar.querySelector("span").textContent = "This browser keeps nothing. Before you leave, choose File > Download.";
}
