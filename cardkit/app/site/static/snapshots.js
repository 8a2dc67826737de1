// Python's memory as it is once started, kept for the next page. It holds nothing of the visitor's.
// Where it cannot be kept, each page starts Python afresh.

const BUILD = import.meta.url;
const SITE = new URL("..", BUILD).href;
const SPARE = 4; // It leaves this many times its size free, since games and progress matter more.
const PATIENCE_MS = 10_000;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** What a request gives, or nothing if storage is blocked, full or silent. */
function ask(mode, request) {
  const answer = async () => {
    const opening = indexedDB.open("cardkit-snapshots");
    opening.onupgradeneeded = () => opening.result.createObjectStore("sites");
    const database = await outcome(opening);
    return outcome(request(database.transaction("sites", mode).objectStore("sites"))).finally(() => database.close());
  };
  return Promise.race([answer().catch(() => {}), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

export async function keptSnapshot() {
  const kept = await ask("readonly", (sites) => sites.get(SITE));
  return kept?.build === BUILD ? kept.snapshot : undefined;
}

export async function keepSnapshot(snapshot) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => {})) ?? {};
  if (quota - usage > (1 + SPARE) * snapshot.size) await ask("readwrite", (sites) => sites.put({ build: BUILD, snapshot }, SITE));
}

export const forgetSnapshot = () => ask("readwrite", (sites) => sites.delete(SITE));
