// The line to Python: one action at a time, each stamped with the position that it was made on.

const PING_MS = 10_000;
const SILENCE_MS = 8000;
const underVoila = () => "voila" in document.body.dataset;

function browserSecret() {
  try {
    if (!/^[0-9a-f]{64}$/.test(localStorage.cardkitSecret)) localStorage.cardkitSecret = randomHex(32);
    return localStorage.cardkitSecret;
  } catch {
    return (window.cardkitSecret ??= randomHex(32)); // storage is blocked, so this lasts one page
  }
}

class Link {
  constructor(model, { onIdle, onSilence }) {
    Object.assign(this, { model, onIdle, onSilence, waiting: null, revision: "", queue: [] });
    this.onPong = () => {
      const wasCut = this.silent;
      this.heard();
      if (!wasCut) return;
      // Messages may have been lost while the line was down, so start again from what Python has.
      this.queue = [];
      this.hello();
    };
    model.on("msg:custom", this.onPong);
    // In Lab a ping would make the kernel look busy, and Lab shows a dead kernel itself.
    if (underVoila()) this.pinger = setInterval(() => this.post({ ping: true }), PING_MS);
  }

  hello() {
    this.ask({ hello: browserSecret(), query: location.search });
  }

  /** `byHand` is false for the actions that pace the computer, which must not block a click. */
  send(action, fields, byHand = true) {
    this.ask({ action, fields, revision: this.revision }, byHand);
  }

  /** Run `job` once Python has answered, so that keys typed ahead meet the position they were meant for. */
  whenIdle(job) {
    if (!this.waiting) job();
    else if (this.queue.length < 200) this.queue.push(job);
  }

  ask(message, byHand = false) {
    Object.assign(this, { waiting: randomHex(6), byHand, greeting: "hello" in message });
    this.onIdle(false);
    this.post({ ...message, id: this.waiting });
  }

  post(message) {
    this.alarm ??= setTimeout(() => this.onSilence((this.silent = true)), SILENCE_MS);
    try {
      this.model.send(message);
    } catch {
      this.onSilence((this.silent = true));
    }
  }

  heard() {
    clearTimeout(this.alarm);
    this.alarm = null;
    this.onSilence((this.silent = false));
  }

  /** Note a new scene, and return whether it answers this view's last message. */
  received(scene) {
    this.revision = scene.revision;
    this.heard();
    const answered = scene.answered === this.waiting;
    if (answered) this.waiting = null;
    return answered;
  }

  drain() {
    while (!this.waiting && this.queue.length) this.queue.shift()();
    this.onIdle(!this.waiting);
  }

  close() {
    clearInterval(this.pinger);
    clearTimeout(this.alarm);
    this.model.off("msg:custom", this.onPong);
  }
}
