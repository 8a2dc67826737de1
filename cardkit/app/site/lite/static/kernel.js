// JupyterLite's kernel loads this in place of Pyodide's own module, and so starts with cardkit ready to import.

import { archives, keeperScript } from "./parts.js";

const HOME = "/site";
// With JPY_SESSION_NAME, a board leaves a picture in the saved notebook, as it does under a Jupyter server.
const ENVIRONMENT = { CARDKIT_DATA: "/data", JPY_SESSION_NAME: "lite" };

async function download(address) {
  const reply = await fetch(new URL(address, import.meta.url));
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply.arrayBuffer();
}

export async function loadPyodide({ packages, ...options }) {
  const [contents, { Keeper }, pyodide] = await Promise.all([
    Promise.all(archives.map(download)),
    import(keeperScript),
    import(`${options.indexURL}pyodide.mjs`).then((module) => module.loadPyodide({ ...options, env: ENVIRONMENT })),
  ]);
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir: HOME });
  pyodide.loadPackagesFromImports = async () => []; // the site has none of Pyodide's packages
  pyodide.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  const keeper = new Keeper(pyodide);
  let kept = Promise.resolve();
  const keep = () => (kept = kept.then(() => keeper.around(() => {})).catch(console.error));
  pyodide.pyimport("cardkit.app.in_browser.lite_kernel").start(HOME, keep);
  return pyodide;
}
