// Starts Pyodide, with cardkit ready to import.

const HOME = "/site";
const ENVIRONMENT = { CARDKIT_SITE: "1", CARDKIT_LESSONS: `${HOME}/lessons`, CARDKIT_DATA: "/data" };

async function download(name) {
  const reply = await fetch(new URL(name, import.meta.url));
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.arrayBuffer();
}

export async function startPython(runtime) {
  const files = download("python.zip");
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: runtime, env: ENVIRONMENT });
  pyodide.unpackArchive(await files, "zip", { extractDir: HOME });
  pyodide.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  return pyodide;
}
