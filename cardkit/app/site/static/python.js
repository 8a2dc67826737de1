// Starts Pyodide, with cardkit ready to import.

import { forgetSnapshot, keepSnapshot, keptSnapshot } from "./snapshots.js";

const HOME = "/site";
const PAGE = "cardkit.app.in_browser.page";
const WASM_PAGE = 65_536;
const ENVIRONMENT = { CARDKIT_SITE: "1", CARDKIT_LESSONS: `${HOME}/lessons`, CARDKIT_DATA: "/data" };
// Python runs this before Pyodide's own imports. zipimport would compile each of those twice, and the collector
// would keep looking through what is all there to stay.
const SITECUSTOMIZE = `
import functools, gc, sys, zipimport
gc.disable()
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
sys.path.insert(0, "${HOME}")
`;

/** The files in one of `page_files.packed`'s archives, by name. */
async function download(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  const bytes = new Uint8Array(await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.fromEntries(sizes.map(([name, size]) => [name, bytes.slice(at, (at += size))]));
}

/** All that a Python starts from. It can be sent to another worker. */
async function partsOf(runtime) {
  const [{ "pyodide.asm.wasm": wasm, ...pyodide }, files, snapshot] = await Promise.all([
    download(`${runtime}runtime.bin`),
    download(new URL("python.bin", import.meta.url)),
    keptSnapshot(),
    import(`${runtime}pyodide.mjs`),
  ]);
  return { runtime, pyodide, files, snapshot, module: await WebAssembly.compile(wasm) };
}

function install(FS, files, sitePackages) {
  for (const [name, bytes] of Object.entries(files)) {
    FS.mkdirTree(`${HOME}/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`${HOME}/${name}`, bytes, { canOwn: true });
  }
  FS.mkdirTree(sitePackages);
  FS.writeFile(`${sitePackages}/sitecustomize.py`, SITECUSTOMIZE);
}

/** Pyodide does not make room for a snapshot that has outgrown its first memory. */
async function instantiate(module, imports, bytes = 0) {
  const instance = await WebAssembly.instantiate(module, imports);
  const { memory } = instance.exports;
  memory.grow(Math.max(0, Math.floor((bytes - memory.buffer.byteLength) / WASM_PAGE)));
  return { instance, module };
}

export async function loadPython({ runtime, pyodide, files, snapshot, module }) {
  const script = URL.createObjectURL(new Blob([pyodide["pyodide.asm.mjs"]], { type: "text/javascript" }));
  const [{ loadPyodide }, core, memory] = await Promise.all([import(`${runtime}pyodide.mjs`), import(script), snapshot?.arrayBuffer()]);
  // Pyodide has no option to be handed its library or its compiled code, and would download them again.
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async (address, ...rest) =>
    `${address}`.startsWith(runtime) ? new Response(pyodide[`${address}`.slice(runtime.length)]) : fetch(address, ...rest);
  const failed = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => instantiate(module, imports, snapshot?.size).catch(reject);
  });
  try {
    const loaded = loadPyodide({
      indexURL: runtime,
      env: { ...ENVIRONMENT },
      createPyodideModule: core.default,
      fsInit: (FS, { sitePackages }) => install(FS, files, sitePackages),
      _makeSnapshot: true,
      _loadSnapshot: memory,
    });
    return await Promise.race([loaded, failed]);
  } finally {
    Object.assign(globalThis, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
    memory?.transfer?.(0); // Pyodide would hold on to it
  }
}

/** Import what a page needs. If that was anything new, the next Python starts from here. */
async function prepared(parts, lesson) {
  const pyodide = await loadPython(parts);
  if (pyodide.runPython(`from ${PAGE} import prepare; prepare(${JSON.stringify(lesson)})`)) {
    parts.snapshot = new Blob([pyodide.makeMemorySnapshot()]);
    keepSnapshot(parts.snapshot);
  }
  return { pyodide, parts };
}

export async function startPython(runtime, lesson) {
  const parts = await partsOf(runtime);
  try {
    return await prepared(parts, lesson);
  } catch (error) {
    if (!parts.snapshot) throw error;
    await forgetSnapshot(); // it may be damaged
    return prepared({ ...parts, snapshot: undefined }, lesson);
  }
}
