// Has the service worker cache the site, once the page has loaded what it needs itself.
// The body's data-offline then lists the parts that work offline, or is "none".

const SETTLE_MS = 1500;
const LOOK_MS = 500;
const LITE_MS = 30_000; // with no notebook open, no kernel ever starts

const liteKernel = () => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
const liteStarted = () => window.jupyterapp && (liteKernel()?.status === "idle" || performance.now() > LITE_MS);
const started = () => document.querySelector(".ck-frame, .ck-runner") || liteStarted();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const note = (parts) => (document.body.dataset.offline = parts.join(" ") || "none");

async function keepOffline() {
  const { serviceWorker } = navigator; // missing over plain HTTP
  serviceWorker.onmessage = ({ data }) => data.offline && note(data.offline);
  while (!started()) await pause(LOOK_MS);
  await pause(SETTLE_MS);
  const registration = await serviceWorker.register(new URL("../service_worker.js", import.meta.url));
  while (!registration.active) await pause(LOOK_MS); // `ready` could be that of a site in a folder above
  const ask = () => registration.active.postMessage({ script: import.meta.url });
  addEventListener("online", ask);
  serviceWorker.addEventListener("controllerchange", ask);
  ask();
}

keepOffline().catch(() => note([]));
