// The line to Python: one action at a time, each stamped with the position that it was made on.

const PING_MS = 10_000;
const SILENCE_MS = 8000;
const underVoila = () => "voila" in document.body.dataset;
const onSite = () => "site" in document.body.dataset;
const SILENCES = {
  slow: "This is taking longer than usual. If it does not carry on, reload.",
  lost: "The connection to the game is lost: its kernel or the server has stopped. Reload to carry on from your last saved move.",
  notebook: "Python is not answering. Another cell may be running. If the kernel was restarted, run this cell again.",
};

/** Why Python has not answered. A slow browser or a busy kernel is silent too, so ask the server. */
async function whySilent(model) {
  if (onSite()) return SILENCES.slow;
  if (!underVoila()) return SILENCES.notebook;
  const { kernel } = model.widget_manager;
  if (kernel?.connectionStatus !== "connected") return SILENCES.lost;
  const alive = fetch(`${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`, { cache: "no-store" }).then(({ ok }) => ok, () => false);
  const unknown = new Promise((resolve) => setTimeout(resolve, SILENCE_MS / 2, true));
  return (await Promise.race([alive, unknown])) ? SILENCES.slow : SILENCES.lost;
}

/** anywidget drops every message for a model that took over two seconds to start, so take them before it does. */
function hearAlways(model) {
  const plain = Object.getPrototypeOf(Object.getPrototypeOf(model))?._handle_comm_msg;
  if (plain) model.comm?.on_msg(plain.bind(model));
}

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
    if (underVoila() || onSite()) this.pinger = setInterval(() => this.post({ ping: true }), PING_MS);
    // Back can bring a page out of the browser's cache as it was left, and another tab may have done more since.
    this.onReturn = () => document.hidden || this.post({ ping: true, redraw: true });
    if (onSite()) document.addEventListener("visibilitychange", this.onReturn);
  }

  hello() {
    this.ask({ hello: browserSecret(), query: location.search, fragment: onSite() ? location.hash : "" });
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
    this.alarm ??= setTimeout(() => this.worry(), SILENCE_MS);
    try {
      this.model.send(message);
    } catch {
      this.worry();
    }
  }

  async worry() {
    clearTimeout(this.alarm);
    const alarm = (this.alarm = setTimeout(() => this.worry(), SILENCE_MS));
    this.silent = true;
    const why = await whySilent(this.model);
    if (alarm === this.alarm) this.onSilence(why);
  }

  heard() {
    clearTimeout(this.alarm);
    this.alarm = null;
    this.silent = false;
    this.onSilence("");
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
    document.removeEventListener("visibilitychange", this.onReturn);
    clearTimeout(this.alarm);
    this.model.off("msg:custom", this.onPong);
  }
}
