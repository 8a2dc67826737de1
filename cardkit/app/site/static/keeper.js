// Keeps Python's data folder in the browser. Before a turn it takes in what other tabs have saved, and after it saves
// the blocks that changed. No lock is held while Python works: if another tab saved meanwhile, the two are merged.

import { Shelf } from "./shelf.js";

const FOLDER = "/data";
const DATABASE = "cardkit.sqlite";
const BLOCK = 16384;
const TROUBLES = { "QuotaExceededError": "full", "VersionError": "newer" };

const bytesOf = ({ contents, usedBytes }) => new Uint8Array(contents.buffer, contents.byteOffset, usedBytes);

function same(one, other) {
  if (one?.length !== other?.length) return false;
  const count = one.length >> 2;
  const [ours, theirs] = [one, other].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, count));
  for (let at = 0; at < count; at++) if (ours[at] !== theirs[at]) return false;
  for (let at = count * 4; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

function joined(blocks = []) {
  const whole = new Uint8Array(blocks.length && (blocks.length - 1) * BLOCK + blocks.at(-1).bytes.length);
  blocks.forEach(({ bytes }, place) => whole.set(bytes.subarray(0, BLOCK), place * BLOCK));
  return whole;
}

export class Keeper {
  shelf = new Shelf();
  /** What the browser held when this tab last looked, and the stamp of that save. */
  kept = new Map();
  stamp = null;
  trouble = "";

  constructor(pyodide) {
    this.files = pyodide.FS;
    this.files.mkdirTree(FOLDER);
    this.python = pyodide.pyimport("cardkit.app.in_browser.keeping");
  }

  /** `work` is done whether or not it can be kept. What could not be is tried again at each turn. */
  async around(work) {
    let trouble = await this.troubleWith(() => this.shelf.transact("readonly", (blocks) => this.catchUp(blocks)));
    try {
      work();
    } finally {
      const changes = trouble ? [] : this.changes();
      if (changes.length) trouble = await this.troubleWith(() => this.save(changes));
      if (trouble !== this.trouble) postMessage({ unkept: (this.trouble = trouble) });
    }
  }

  async troubleWith(job) {
    try {
      await job();
      return "";
    } catch (error) {
      if (!this.trouble) console.warn(error);
      this.shelf.close();
      return TROUBLES[error.name] ?? "blocked";
    }
  }

  async save(changes) {
    const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
    await this.shelf.transact("readwrite", async (blocks) => {
      if (await this.catchUp(blocks)) changes = this.changes();
      blocks.write(changes, stamp);
    });
    this.stamp = stamp;
    for (const { name, place, bytes } of changes) {
      const blocks = this.kept.get(name) ?? [];
      if (bytes) blocks[place] = { stamp, bytes };
      else blocks.length = Math.min(blocks.length, place);
      if (blocks.length) this.kept.set(name, blocks);
      else this.kept.delete(name);
    }
  }

  /** Returns whether another page had saved. */
  async catchUp(blocks) {
    const { stamp } = blocks;
    if (stamp === this.stamp) return false;
    const found = await blocks.read(this.kept);
    const header = found.get(DATABASE)?.[0]?.bytes;
    if (header && this.python.is_newer(header)) throw new DOMException("A newer cardkit has saved.", "VersionError");
    const unsaved = new Set(this.changes().map(({ name }) => name));
    this.python.close_store();
    let damaged = unsaved.has(DATABASE) && this.python.merge_in(joined(this.kept.get(DATABASE)), joined(found.get(DATABASE)));
    for (const name of new Set([...this.kept.keys(), ...found.keys()])) {
      if (unsaved.has(name)) continue;
      if (found.has(name)) this.files.writeFile(`${FOLDER}/${name}`, joined(found.get(name)), { canOwn: true });
      else this.files.unlink(`${FOLDER}/${name}`);
    }
    if (this.stamp === null) damaged ||= this.python.set_aside_if_damaged();
    if (damaged) postMessage({ damaged });
    Object.assign(this, { kept: found, stamp });
    return true;
  }

  /** The blocks in which the folder differs from what is kept. */
  changes() {
    const changes = [];
    const here = this.files.lookupPath(FOLDER).node.contents; // read in place, since a copy at each move is slow
    for (const name of new Set([...Object.keys(here), ...this.kept.keys()])) {
      const content = here[name]?.usedBytes ? bytesOf(here[name]) : new Uint8Array();
      const blocks = this.kept.get(name) ?? [];
      for (let place = 0; place < Math.max(blocks.length, content.length / BLOCK); place++) {
        const [old, bytes] = [blocks[place], content.subarray(place * BLOCK, (place + 1) * BLOCK)];
        if (!bytes.length) changes.push({ name, place, old });
        else if (!same(old?.bytes, bytes)) changes.push({ name, place, old, bytes: bytes.slice() });
      }
    }
    return changes;
  }
}
