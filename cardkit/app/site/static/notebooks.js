// The files that a student has saved in JupyterLite, which has a database of its own.

import { ended, result } from "./shelf.js";

export const LITE_DATABASE = `JupyterLite Storage - ${new URL("../lite/", import.meta.url).pathname}`;
const STORE = "files";

async function opened(version) {
  const request = indexedDB.open(LITE_DATABASE, version);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await result(request);
  if (database.objectStoreNames.contains(STORE)) return database;
  database.close();
  return opened(database.version + 1);
}

/** Jupyter's model of each file, by its path. */
export async function readNotebooks() {
  const database = await opened();
  const models = await result(database.transaction(STORE).objectStore(STORE).getAll()).finally(() => database.close());
  return Object.fromEntries(models.map((model) => [model.path, model]));
}

export async function writeNotebooks(models) {
  const database = await opened();
  const transaction = database.transaction(STORE, "readwrite");
  for (const [path, model] of Object.entries(models)) transaction.objectStore(STORE).put(model, path);
  database.close();
  const failure = await ended(transaction);
  if (failure) throw failure;
}
