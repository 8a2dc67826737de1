// Files in IndexedDB, as blocks. A block's key is [file, place, stamp], where the stamp names the save that wrote it.

const FORMAT = 1;
const PATIENCE_MS = 5000;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Shelf {
  constructor(name) {
    this.name = name;
  }

  /** Throws while storage is blocked or silent, and works again once it is not. */
  async open() {
    if (this.database) return this.database;
    this.opening ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(this.name, FORMAT);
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
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => resolve(transaction.error ?? new Error("cut short"));
    });
    try {
      await job(new Blocks(transaction));
    } catch (error) {
      try {
        transaction.abort();
      } catch {} // it has ended already
      throw transaction.error ?? error;
    }
    const failure = await ended;
    if (failure) throw failure;
  }
}

class Blocks {
  constructor(transaction) {
    this.blocks = transaction.objectStore("blocks");
    this.latest = transaction.objectStore("latest");
  }

  /** The stamp of the last save. */
  stamp() {
    return result(this.latest.get("stamp"));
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
