// Everything round the felt: heading, figures, messages, buttons and dialogs.

class Panel {
  constructor() {
    const part = (tag, name, attributes = {}) => (this[name] = element(tag, { class: `ck-${name}`, ...attributes }));
    this.head = element("div", { class: "ck-head" },
      element("div", {}, part("h2", "title"), part("p", "subtitle")), part("dl", "figures"), part("table", "scores"));
    this.talk = element("div", { class: "ck-talk" }, part("p", "prompt"), part("div", "messages"));
    part("input", "slider", { type: "range", min: 0, "aria-label": "Move shown" });
    this.controls = element("div", { class: "ck-controls" }, this.slider, part("div", "moves"), part("div", "buttons"));
    part("div", "html");
    part("p", "whose", { hidden: "" }).append(part("b", "person"), element("button", { type: "button", "data-action": "sign_out" }, "Not you? Sign out"));
    part("div", "live", { role: "status" });
    const close = part("button", "close", { "aria-label": "Close", type: "button" });
    close.append("×");
    part("div", "dialog", { role: "dialog", tabindex: -1 }).append(
      element("div", { class: "ck-row" }, part("h2", "question"), close),
      part("div", "body"), part("div", "remarks"), part("div", "choices"),
    );
    part("div", "veil", { hidden: "" }).append(this.dialog);
    part("div", "silence", { role: "alert", hidden: "" });
  }

  draw(scene, fresh) {
    setText(this.title, scene.title);
    setText(this.subtitle, scene.subtitle);
    setText(this.prompt, scene.prompt);
    this.drawWhose(scene);
    whenChanged(this.figures, scene.figures, () =>
      this.figures.replaceChildren(...Object.entries(scene.figures).map(([name, value]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, value)))));
    whenChanged(this.scores, scene.scores, () =>
      this.scores.replaceChildren(...scene.scores.map((row, down) =>
        element("tr", {}, ...row.map((text, across) => element(text && !(down && across) ? "th" : "td", {}, text))))));
    this.say(this.messages, scene.messages);
    this.say(this.remarks, scene.dialog ? scene.messages.filter(({ tone }) => tone === "bad" || tone === "busy") : []);
    setButtons(this.moves, scene.moves);
    setButtons(this.buttons, scene.buttons);
    this.slider.hidden = !scene.slider;
    if (scene.slider) this.slider.max = scene.slider[1];
    if (scene.slider && !this.slider.matches(":active")) this.slider.value = scene.slider[0];
    setHtml(this.html, scene.html, fresh);
  }

  /** Devices are shared, so every page says who is signed in. */
  drawWhose({ whose, table }) {
    const home = table ? this.head : this.head.parentNode;
    if (this.whose.parentNode !== home) home.prepend(this.whose);
    this.whose.hidden = !whose;
    setText(this.person, whose || "");
  }

  say(node, messages) {
    whenChanged(node, messages, () =>
      node.replaceChildren(...messages.map(({ text, tone }) => element("p", { class: `ck-message ck-${tone}` }, text))));
  }

  /** Show a dialog, or none. Returns whether it is a different one from before. */
  drawDialog(dialog) {
    const opening = this.veil.hidden;
    const changed = whenChanged(this.veil, dialog?.title, () => (this.veil.hidden = !dialog));
    if (!dialog) return changed;
    setText(this.question, dialog.title);
    setAttributes(this.dialog, { "aria-label": dialog.title, "data-style": dialog.style });
    setAttributes(this.close, { "data-action": dialog.dismiss });
    setHtml(this.body, dialog.html, opening);
    setButtons(this.choices, dialog.buttons);
    return changed;
  }

  focusDialog() {
    const first = this.dialog.querySelector("[data-focus]") ?? this.choices.querySelector(".ck-primary");
    (first ?? this.dialog).focus({ preventScroll: true });
    first?.select?.();
  }

  showSilence(silent) {
    if (this.silence.hidden !== silent) return;
    this.silence.hidden = !silent;
    if (!underVoila()) {
      return setText(this.silence, "Python is not answering. Another cell may be running. If the kernel was restarted, run this cell again.");
    }
    this.silence.replaceChildren(
      "The connection to the game is lost: its kernel or the server has stopped. Reload to carry on from your last saved move.",
      element("button", { "data-action": "reload" }, "Reload"),
    );
  }
}
