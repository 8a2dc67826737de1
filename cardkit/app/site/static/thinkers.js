// Slow work, done by other Pythons so that this one can answer moves. See `cardkit.background.web_workers`.

const IDLE_MS = 60_000;

/** One worker, started when it is needed, and the jobs that wait for it. */
class Lane {
  jobs = [];

  constructor(parts, tell, slow) {
    Object.assign(this, { parts, tell, slow });
  }

  start() {
    if (this.worker) return;
    this.ready = false;
    try {
      this.listen(new Worker(new URL("thinker.js", import.meta.url), { type: "module" }));
      this.worker.postMessage(this.parts);
    } catch {
      this.hear({ failed: true });
    }
  }

  listen(worker) {
    this.worker = worker;
    worker.onmessage = ({ data }) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear({ failed: true });
    };
  }

  /** A Python takes 100 MB, so a second is started only while the first is busy. */
  borrowFrom(other) {
    if (this.worker || !other.worker || other.running || other.jobs.length) return;
    this.listen(other.worker);
    this.ready = other.ready;
    other.worker = undefined;
  }

  end() {
    if (this.worker) Object.assign(this.worker, { onmessage: null, onerror: null }).terminate();
    this.worker = this.running = undefined;
  }

  next() {
    clearTimeout(this.idle);
    if (!this.jobs.length) {
      if (this.slow && !this.running) this.idle = setTimeout(() => this.end(), IDLE_MS); // a Python never gives memory back
      return;
    }
    this.start();
    if (this.ready && !this.running) this.worker.postMessage((this.running = this.jobs.shift()));
  }

  hear({ progress, reply, failed }) {
    if (progress) return this.tell("progress", this.running.id, ...progress);
    if (failed) {
      if (this.running) this.tell("crashed", this.running.id);
      else for (const { id } of this.jobs.splice(0)) this.tell("refused", id);
      this.end();
    }
    if (reply) this.tell("answered", this.running.id, reply);
    Object.assign(this, { running: undefined, ready: !failed });
    this.next();
  }

  /** A quick job is over sooner than another worker could start. */
  cancel(id) {
    this.jobs = this.jobs.filter((job) => job.id !== id);
    if (this.slow && this.running?.id === id) this.end();
    this.next();
  }
}

/** Slow jobs have a worker of their own, so that they delay no hint. */
export class Thinkers {
  constructor(parts, tell) {
    [this.quick, this.slow] = [false, true].map((slow) => new Lane(parts, tell, slow));
  }

  warmUp() {
    if (!this.slow.worker) this.quick.start();
  }

  submit(id, job, slow) {
    const [lane, other] = slow ? [this.slow, this.quick] : [this.quick, this.slow];
    lane.borrowFrom(other);
    lane.jobs.push({ id, job });
    lane.next();
  }

  cancel(id) {
    this.quick.cancel(id);
    this.slow.cancel(id);
  }
}
