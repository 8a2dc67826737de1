// One view of a board: it draws each scene, and turns clicks, forms and keys into actions.

class View {
  constructor(model, el, art) {
    this.model = model;
    const panel = (this.panel = new Panel());
    this.felt = new Felt(art);
    this.root = element("div", { tabindex: 0, role: "group", "data-lm-suppress-shortcuts": true }, panel.silence,
      element("div", { class: "ck-layout" }, panel.head, this.felt.node, panel.words, panel.controls),
      panel.veil, panel.live);
    const hideStill = element("style", {}, `.ck-still-${model.get("_id")} { display: none; }`);
    el.append(element("div", { class: "ck-frame" }, this.root), hideStill);
    this.link = new Link(model, {
      onIdle: (idle) => setAttributes(this.root, { "data-waiting": !idle }),
      onSilence: (why) => this.showSilence(why),
    });
    this.gestures = new Gestures(this.felt, this.link, (text) => setText(panel.live, text));
    this.keys = new Keys(this);
    this.listen();
    this.link.hello();
    this.draw();
  }

  showSilence(why) {
    const { silence } = this.panel;
    silence.hidden = !why;
    whenChanged(silence, why, () =>
      silence.replaceChildren(why, why && (underVoila() || onSite()) ? element("button", { "data-action": "reload" }, "Reload") : ""));
  }

  listen() {
    const { root, link, panel } = this;
    this.onScene = () => this.draw();
    this.model.on("change:scene", this.onScene);
    this.onBack = () => this.scene.address !== null && link.hello();
    addEventListener("popstate", this.onBack);
    root.addEventListener("click", (event) => {
      openInLab(event);
      const button = event.target.closest("[data-action]:not(form)");
      if (!button || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (this.isStrayTap(event, button)) return;
      if (button.getAttribute("aria-disabled") === "true" || (link.waiting && link.byHand && button.dataset.action !== "reload")) return;
      // After a pointer's click, Space and Enter should play the game, not press this button again.
      if (event.detail && !button.closest(".ck-dialog")) root.focus({ preventScroll: true });
      this.act(button.dataset.action, button);
    });
    root.addEventListener("pointerdown", (event) => (this.byFinger = event.pointerType === "touch"));
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(event.target, event.submitter);
    });
    root.addEventListener("input", ({ target }) => {
      if (target !== panel.slider) return void (target.ckEdited = true);
      this.seekTo = target.value;
      if (!link.queue.length) link.whenIdle(() => link.send(`seek ${this.seekTo}`));
    });
    this.felt.node.addEventListener("pointerdown", () => root.focus({ preventScroll: true }));
  }

  /** Whether this is the second half of a double tap, on a different button that the first half put there. */
  isStrayTap({ clientX: x, clientY: y, timeStamp: at, detail }, button) {
    if (!this.byFinger || !detail) return false;
    const [last, verb] = [this.lastTap, verbOf(button.dataset.action)];
    if (last && last.verb !== verb && at - last.at < DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) < 2 * FINGER_PIXELS) return true;
    this.lastTap = { x, y, at, verb };
    return false;
  }

  /** Do an action: a few here, and the rest in Python. */
  act(action, button) {
    const [verb, argument] = action.split(" ");
    const { gestures } = this;
    const local = {
      cursor: () => gestures.step(Number(argument)),
      choose: () => gestures.enter(argument === "now"),
      cancel: () => gestures.cancel(),
      gather: () => gestures.send(`gathered ${gestures.gathered.join(" ")}`),
      carry: () => {
        gestures.carry();
        setText(this.panel.prompt, "Choose the card to move, then its new place. Delete cancels.");
      },
      reload: () => location.reload(),
      print: () => print(),
      copy: () => this.copy(button),
      release: () => {
        this.releasing = true;
        this.link.send(argument);
      },
    }[verb];
    if (local) return local();
    if (this.scene.felt) gestures.cancel();
    this.link.send(action);
  }

  copy(button) {
    const box = button.parentNode.querySelector("input");
    box.select();
    // The clipboard's own API is missing over plain HTTP.
    const copied = document.execCommand("copy");
    setText(button, copied ? "Copied" : "Press Ctrl+C");
    setText(this.panel.live, button.textContent);
  }

  /** Send a form's fields. A file goes as base64, with its name in "<field>_name". */
  async submit(form, submitter) {
    const fields = {};
    for (const [name, value] of new FormData(form, submitter)) {
      if (!(value instanceof File)) {
        fields[name] = name in fields ? `${fields[name]}\n${value}` : value;
      } else if (value.name) {
        // One byte past the limit is enough for Python to refuse it.
        const limit = Number(form.elements[name].dataset.limit) + 1;
        const reader = new FileReader();
        await new Promise((done) => ((reader.onloadend = done), reader.readAsDataURL(value.slice(0, limit))));
        Object.assign(fields, { [name]: reader.result?.split(",")[1] ?? "", [`${name}_name`]: value.name });
      }
    }
    for (const field of form.querySelectorAll(FIELDS)) field.ckEdited = false;
    // A draft that saves itself must block no click, and cannot wait if its page is closing.
    if (!submitter && "savesItself" in form.dataset) return this.link.send(form.dataset.action, fields, false);
    const putBack = "clear" in form.dataset ? emptyForm(form) : null;
    this.link.whenIdle(() => {
      this.link.send(form.dataset.action, fields);
      this.ifRefused = putBack;
    });
  }

  draw() {
    const before = this.scene;
    const scene = (this.scene = JSON.parse(this.model.get("scene")));
    const { root, panel } = this;
    const answered = this.link.received(scene);
    if (answered) {
      if (scene.messages.some(({ tone }) => tone === "bad")) this.ifRefused?.();
      this.ifRefused = null;
    }
    const hadFocus = root.contains(document.activeElement);
    const arrived = before?.address !== scene.address || before?.title !== scene.title;
    this.drawRoot(scene, before);
    panel.draw(scene, arrived);
    let moved = [];
    if (scene.felt) {
      moved = this.felt.draw(scene.felt, scene.marks);
      this.gestures.update(scene);
      panel.fitWords();
    }
    if (before?.revision !== scene.revision) this.keys.typed = "";
    const newDialog = panel.drawDialog(scene.dialog);
    if (this.releasing && answered) {
      this.releasing = false;
      document.activeElement.blur();
    } else if (hadFocus || (scene.address !== null && (arrived || newDialog))) {
      this.keepFocus(newDialog, arrived);
    }
    if (arrived) setText(panel.live, "");
    // A poll repeats the messages, which are no news.
    if (before) this.announce(scene, before, moved, answered && this.link.byHand);
    if (scene.address !== null && !(this.link.greeting && !answered && this.link.waiting)) this.followAddress(scene, before, arrived);
    if (scene.download && answered) saveFile(...scene.download);
    this.schedule(scene);
    this.link.drain();
  }

  drawRoot(scene, before) {
    const data = { ...Object.fromEntries(Object.keys(before?.data ?? {}).map((name) => [name, null])), ...scene.data };
    setAttributes(this.root, {
      class: scene.felt ? "cardkit-board" : "cardkit-page",
      "aria-label": scene.title,
      "data-deck": scene.look.deck,
      "data-whole-page": scene.address !== null,
      ...Object.fromEntries(Object.entries(data).map(([name, value]) => [`data-${name}`, value])),
    });
    // The first table's shape settles the board's height on a phone, so that a lesson never shifts.
    if (scene.felt && !before?.felt) this.root.style.setProperty("--ck-shape", scene.felt.height / scene.felt.width);
    this.root.style.setProperty("--ck-border", scene.look.border ?? "");
    this.root.style.setProperty("--ck-back", scene.look.deck === "monochrome" ? "#333" : (scene.look.back ?? ""));
  }

  keepFocus(newDialog, arrived) {
    const active = document.activeElement;
    const lost = !this.root.contains(active) || !active.getClientRects().length;
    if (this.scene.dialog) {
      const typing = this.panel.body.contains(active) && active.ckEdited;
      if (lost || (newDialog && !typing)) this.panel.focusDialog();
    } else if (lost || arrived) {
      (this.panel.html.querySelector("[data-focus]") ?? this.root).focus({ preventScroll: true });
    }
  }

  announce(scene, before, moved, answered) {
    const heard = new Set(answered ? [] : before.messages.map(({ text }) => text));
    const news = scene.messages.filter(({ text }) => !heard.has(text));
    const lines = [...moved.slice(0, 4).map((card) => `${card.spot.name}: ${card.spoken}.`), ...news.map(({ text }) => text)];
    if (scene.prompt !== before.prompt) lines.push(scene.prompt);
    if (lines.length) setText(this.panel.live, lines.join(" "));
    if (scene.data.status === "won" && before.data.status === "playing") playSound("won", scene.look);
    else if (moved.length || (before.felt && ["sound", "pitch"].some((name) => scene.look[name] !== before.look[name]))) playSound("card", scene.look);
    else if (answered && news.some(({ tone }) => tone === "bad")) playSound("refused", scene.look);
  }

  followAddress(scene, before, arrived) {
    document.title = scene.title === "cardkit" ? scene.title : `${scene.title} · cardkit`;
    if (scene.look.show) openingShow(this.root, scene.look);
    const url = new URL(scene.address ? `?${scene.address}` : location.pathname, location.href);
    if (url.href === location.href) return;
    // Back should leave a table, not step through its deals.
    const sameKind = !before || before.address === null || (before.felt && scene.felt) || this.link.greeting;
    history[sameKind ? "replaceState" : "pushState"](null, "", url);
    if (arrived) scrollTo(0, 0);
  }

  schedule({ auto, revision }) {
    whenChanged(this, [auto, revision], () => {
      clearTimeout(this.timer);
      if (!auto) return;
      const due = this.ckShown;
      const fire = () => {
        if (due !== this.ckShown) return;
        this.ckShown = null; // if the answer still asks for it, it is asked for again
        this.link.send(auto[0], undefined, false);
      };
      this.timer = setTimeout(() => this.link.whenIdle(fire), auto[1]);
    });
  }

  close() {
    clearTimeout(this.timer);
    removeEventListener("popstate", this.onBack);
    this.model.off("change:scene", this.onScene);
    this.link.close();
  }
}

function saveFile(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Hands a link to a notebook to JupyterLab, which opens it beside this one without loading itself again. */
function openInLab(event) {
  const link = event.target.closest('a[href*="/lab/tree/"]');
  if (!link || !document.querySelector(".jp-LabShell") || event.ctrlKey || event.metaKey) return;
  const args = { path: decodeURIComponent(link.pathname.split("/lab/tree/")[1]), id: link.hash };
  setAttributes(link, { "data-commandlinker-command": "rendermime:handle-local-link", "data-commandlinker-args": JSON.stringify(args) });
}

/** Show a board's model in an element, and return what closes the view. */
export function show(model, el, art) {
  hearAlways(model);
  const view = JSON.parse(model.get("scene")).data.runner ? new Runner(model, el, art) : new View(model, el, art);
  return () => view.close();
}
