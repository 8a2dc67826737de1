// Everything round the felt: heading, figures, messages, buttons and dialogs.

const verbOf = (action) => action.split(" ")[0];

/** Show buttons in order. A null keeps an empty place. */
function setButtons(node, buttons) {
  while (node.children.length > buttons.length) node.lastChild.remove();
  buttons.forEach((button, index) => {
    const each = node.children[index] ?? node.appendChild(element("button", { type: "button" }));
    setAttributes(each, { "data-gap": !button });
    setButton(each, button ?? { label: "", key: "", primary: false });
  });
}

function setButton(node, { action, label, key, enabled, primary, unread }) {
  setAttributes(node, {
    "data-action": action,
    "data-unread": unread || null,
    "aria-label": unread ? `${label}, ${unread} unread` : null,
    "aria-disabled": !enabled,
    title: key ? `Key: ${key}` : null,
  });
  node.classList.toggle("ck-primary", primary);
  whenChanged(node, [label, key], () => node.replaceChildren(label, key && element("kbd", { "aria-hidden": true }, key)));
}

/** The buttons that a table always has. One that goes for a while stays, greyed, so that the others keep still. */
function keepPlaces(shown, buttons) {
  const twin = (among, { action }) => among.find((each) => verbOf(each.action) === verbOf(action));
  const alike = new Set(buttons.map(({ action }) => verbOf(action))).size < buttons.length;
  if (alike || !buttons.every((button) => twin(shown, button))) return buttons;
  return shown.map((old) => twin(buttons, old) ?? { ...old, enabled: false, primary: false });
}

/** The buttons of the moment, in rows. One that stays keeps its place; a new one fills a gap or starts a row. */
function keepRows(shown, buttons) {
  const waiting = [...buttons];
  const take = (test) => (waiting.some(test) ? waiting.splice(waiting.findIndex(test), 1)[0] : null);
  const same = (old) => ({ label, action, key }) => label === old.label || (action === old.action && key === old.key);
  const rows = shown.map((row) => row.map((old) => old && take(same(old))));
  while (rows.length && !rows.at(-1).some(Boolean)) rows.pop();
  const filled = rows.map((row) => row.map((button) => button ?? take(() => true)));
  // A phone's row holds four buttons, and about eighty letters on two lines.
  const most = Math.max(1, Math.min(4, Math.floor(80 / Math.max(...waiting.map(({ label }) => label.length)))));
  const across = Math.ceil(waiting.length / Math.ceil(waiting.length / most));
  const added = [];
  while (waiting.length) added.push(waiting.splice(0, across));
  return [...filled, ...added.reverse()]; // rows stack upward from the foot of the board
}

class Panel {
  constructor() {
    const part = (tag, name, attributes = {}) => (this[name] = element(tag, { class: `ck-${name}`, ...attributes }));
    this.head = element("div", { class: "ck-head" },
      element("div", { class: "ck-heading" }, part("button", "exit", { type: "button" }), part("h2", "title"), part("div", "subtitle"), part("p", "banner")),
      part("dl", "figures"), part("table", "scores"));
    this.talk = element("div", { class: "ck-talk" }, part("p", "prompt"), part("div", "messages"));
    part("input", "slider", { type: "range", min: 0, "aria-label": "Move shown" });
    this.controls = element("div", { class: "ck-controls" }, this.slider, part("div", "moves"), part("div", "buttons"));
    part("div", "words").append(this.talk, part("div", "html"));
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
    whenChanged(this.subtitle, [scene.subtitle, scene.subtitle_html], () => setWords(this.subtitle, scene.subtitle, scene.subtitle_html));
    if (this.banner.textContent !== scene.banner) this.words.scrollTop = 0;
    setText(this.banner, scene.banner);
    setText(this.prompt, scene.prompt);
    this.drawWhose(scene);
    whenChanged(this.figures, scene.figures, () =>
      this.figures.replaceChildren(...Object.entries(scene.figures).map(([name, value]) =>
        element("div", {}, element("dt", {}, name), element("dd", {}, value)))));
    whenChanged(this.scores, scene.scores, () =>
      this.scores.replaceChildren(...scene.scores.map((row, down) =>
        element("tr", {}, ...row.map((text, across) => element(text && !(down && across) ? "th" : "td", {}, text))))));
    [...this.scores.children].slice(1).forEach((row, index) => row.style.setProperty("--ck-run", `${100 * (scene.race[index] ?? 0)}%`));
    this.scores.classList.toggle("ck-race", scene.race.length > 0);
    if (this.say(this.messages, scene.messages)) this.words.scrollTop = 0;
    this.say(this.remarks, scene.dialog ? scene.messages.filter(({ tone }) => tone === "bad" || tone === "busy") : []);
    this.drawButtons(scene);
    this.slider.hidden = !scene.slider;
    if (scene.slider) this.slider.max = scene.slider[1];
    if (scene.slider && !this.slider.matches(":active")) this.slider.value = scene.slider[0];
    setHtml(this.html, scene.html, fresh);
  }

  drawButtons({ buttons, moves, exit, data }) {
    whenChanged(this.controls, [data.game, data.exercise, data.kind, data.aside], () => Object.assign(this, { standing: [], rows: [] }));
    this.standing = buttons.length ? keepPlaces(this.standing, buttons) : [];
    setButtons(this.buttons, this.standing);
    this.rows = keepRows(this.rows, moves);
    // Once a list of choices has gone, what is left closes up, or the cards would stay small for the whole hand.
    if (this.rows.length > 1 && moves.length <= 4 && moves.some(({ action }) => action === "gather")) this.rows = keepRows([], moves);
    while (this.moves.children.length > this.rows.length) this.moves.firstChild.remove();
    while (this.moves.children.length < this.rows.length) this.moves.prepend(element("div"));
    [...this.moves.children].reverse().forEach((node, index) => setButtons(node, this.rows[index]));
    this.exit.hidden = !exit;
    if (exit) setButton(this.exit, exit);
  }

  /** The words may overflow their box, and the keyboard must then be able to scroll it. */
  fitWords() {
    const { scrollHeight, clientHeight } = this.words;
    setAttributes(this.words, { tabindex: scrollHeight > clientHeight + 1 ? 0 : null });
  }

  /** Devices are shared, so every page says who is signed in. */
  drawWhose({ whose, felt }) {
    const home = felt ? this.head : this.head.parentNode;
    if (this.whose.parentNode !== home) home.prepend(this.whose);
    this.whose.hidden = !whose;
    setText(this.person, whose || "");
  }

  say(node, messages) {
    return whenChanged(node, messages, () =>
      node.replaceChildren(...messages.map(({ text, tone, html }) =>
        setWords(element(html ? "div" : "p", { class: `ck-message ck-${tone}` }), text, html))));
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
}
