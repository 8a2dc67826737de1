// Files in IndexedDB, as blocks. A block's key is [file, place, stamp], where the stamp names the save that wrote it.

export const SITE = new URL("..", import.meta.url).pathname;
export const SITE_DATABASE = `cardkit ${SITE}`;
const FORMAT = 1;
const PATIENCE_MS = 7000;

export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** What went wrong, if anything did. */
export const ended = (transaction) =>
  new Promise((resolve) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => resolve(transaction.error ?? new Error("cut short"));
  });

function abort(transaction) {
  try {
    transaction.abort();
  } catch {} // it has ended already
}

export class Shelf {
  /** Throws while storage is blocked or silent, and works again once it is not. */
  async open() {
    if (this.database) return this.database;
    this.opening ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(SITE_DATABASE, FORMAT);
      request.onupgradeneeded = () => ["blocks", "latest"].forEach((name) => request.result.createObjectStore(name));
      const opened = (database) => {
        database.onclose = database.onversionchange = () => this.close();
        resolve((this.database = database));
      };
      result(request).then(opened, reject).finally(() => (this.opening = null));
      setTimeout(reject, PATIENCE_MS, new Error("no answer"));
    });
    return this.opening;
  }

  close() {
    this.database?.close();
    this.database = null;
  }

  /** All or nothing, and no other tab can write meanwhile. This needs no Web Lock, which plain HTTP lacks. */
  async transact(mode, job) {
    const transaction = (await this.open()).transaction(["blocks", "latest"], mode, { durability: "relaxed" });
    const outcome = ended(transaction);
    const alarm = setTimeout(abort, PATIENCE_MS, transaction); // a tab that hangs in mid-save must not stop this one
    try {
      const stamp = await result(transaction.objectStore("latest").get("stamp"));
      clearTimeout(alarm);
      await job(new Blocks(transaction, stamp));
    } catch (error) {
      abort(transaction);
      throw transaction.error ?? error;
    }
    const failure = await outcome;
    if (failure) throw failure;
  }
}

class Blocks {
  /** `stamp` is that of the last save. */
  constructor(transaction, stamp) {
    Object.assign(this, { stamp, blocks: transaction.objectStore("blocks"), latest: transaction.objectStore("latest") });
  }

  /** Each file's list of { stamp, bytes }. Blocks that are `known` are not read again. */
  async read(known) {
    const files = new Map();
    const keys = await result(this.blocks.getAllKeys());
    const all = known.size ? null : await result(this.blocks.getAll());
    const reading = keys.map(async ([name, place, stamp], at) => {
      if (!files.has(name)) files.set(name, []);
      const old = known.get(name)?.[place];
      const bytes = old?.stamp === stamp ? old.bytes : all ? all[at] : await result(this.blocks.get(keys[at]));
      files.get(name)[place] = { stamp, bytes: bytes instanceof Uint8Array ? bytes : new Uint8Array() };
    });
    await Promise.all(reading);
    return files;
  }

  /** A change with no bytes removes its block. */
  write(changes, stamp) {
    for (const { name, place, old, bytes } of changes) {
      if (old) this.blocks.delete([name, place, old.stamp]);
      if (bytes) this.blocks.put(bytes, [name, place, stamp]);
    }
    this.latest.put(stamp, "stamp");
  }
}
