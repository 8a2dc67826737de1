// Picking, dragging and the keyboard's cursor. Python says which places are legal, and judges every move.

const DOUBLE_CLICK_MS = 450;
const DRAG_PIXELS = 6;
const FINGER_PIXELS = 10; // a tap wobbles more than a click

class Gestures {
  constructor(felt, link, announce) {
    Object.assign(this, { felt, link, announce, picked: null, cursor: null, carrying: false });
    this.byPointer = matchMedia("(pointer: coarse)").matches; // a phone has no use for the cursor
    felt.node.addEventListener("pointerdown", (event) => this.press(event));
    felt.node.addEventListener("pointermove", (event) => this.drag(event));
    felt.node.addEventListener("pointerup", (event) => this.release(event));
    felt.node.addEventListener("pointercancel", () => this.letGo());
    // touch-action does nothing on an SVG child, so hold the page still by hand, and only for a card that can move.
    const holdStill = (event) => this.felt.spots.get(this.pressed?.id)?.movable && event.preventDefault();
    felt.node.addEventListener("touchstart", holdStill, { passive: false });
  }

  update(scene) {
    const place = this.layout?.cursor.indexOf(this.cursor) ?? -1;
    this.layout = scene.felt;
    if (scene.revision !== this.revision) {
      this.revision = scene.revision;
      this.picked = this.lastClick = this.pressed = null;
      this.carrying = false;
    }
    const stops = this.layout.cursor;
    if (!stops.includes(this.cursor)) {
      this.cursor = this.layout.arrangeable ? stops[Math.max(0, Math.min(place, stops.length - 1))] : null;
    }
    this.felt.light("ck-glow", scene.glow);
    this.felt.light("ck-movable", this.layout.spots.filter((spot) => spot.movable).map((spot) => spot.id));
    // In a hand, dim the cards that may not be played when some may.
    const barred = stops.filter((id) => !this.felt.spots.get(id).legal.length);
    this.felt.light("ck-barred", this.layout.arrangeable && barred.length < stops.length ? barred : []);
    this.show();
  }

  show() {
    const legal = this.carrying ? [] : (this.felt.spots.get(this.picked)?.legal ?? []);
    this.felt.light("ck-picked", [this.picked]);
    this.felt.light("ck-carried", this.carrying ? [this.picked, this.cursor] : []);
    this.felt.light("ck-legal", legal.filter((id) => id !== this.picked));
    this.felt.light("ck-cursor", this.byPointer ? [] : [this.cursor]);
  }

  pick(id) {
    this.picked = id;
    this.show();
    const spot = this.felt.spots.get(id);
    const places = spot?.legal.filter((each) => each !== id).map((each) => this.felt.spots.get(each).name);
    if (spot) this.announce(`Picked ${spot.cards.at(-1)?.spoken}. It can go to: ${places.join(", ") || "nowhere"}.`);
  }

  cancel() {
    const anything = this.picked || this.carrying;
    this.carrying = false;
    this.pick(null);
    return anything;
  }

  send(action) {
    this.cancel();
    this.link.send(action);
  }

  /** A click on a spot, or Enter with the cursor on it. */
  choose(id) {
    const spot = this.felt.spots.get(id);
    const from = this.felt.spots.get(this.picked);
    if (this.carrying && from) this.arrange(from.id, id);
    else if (from && (from.tries.includes(id) || (!spot.movable && id !== from.id))) this.send(`drop ${from.id} ${id}`);
    else if (spot.movable) this.pick(from === spot ? null : id);
    else this.send(`tap ${id}`);
  }

  arrange(from, to) {
    const places = [from, to].map((id) => this.layout.cursor.indexOf(id));
    if (places.includes(-1)) this.cancel();
    else this.send(`arrange ${places.join(" ")}`);
  }

  carry() {
    this.carrying = true;
    this.picked ??= this.byPointer ? null : this.cursor;
    this.show();
  }

  step(by) {
    const stops = this.layout.cursor;
    this.byPointer = false;
    this.cursor = stops.at((stops.indexOf(this.cursor) + by) % stops.length) ?? null;
    this.show();
    if (this.cursor) this.announce(this.felt.spots.get(this.cursor).description);
  }

  enter(atOnce) {
    if (!this.cursor) return this.step(1);
    if (this.byPointer) {
      // The cursor is out of sight: never play a card that the player cannot see is chosen.
      this.cursor = this.picked ?? this.cursor;
      if (!this.picked) return this.step(0);
    }
    this.byPointer = false;
    if (atOnce && !this.carrying) this.send(`obvious ${this.cursor}`);
    else this.choose(this.cursor);
  }

  press(event) {
    if (event.button || !event.isPrimary || this.link.waiting) return;
    const id = event.target.closest("[data-spot]")?.dataset.spot;
    this.byPointer = true;
    if (!id) return void this.cancel();
    this.pressed = { id, start: this.felt.pointAt(event), x: event.clientX, y: event.clientY };
    this.felt.node.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const pressed = this.pressed;
    if (!pressed || !event.isPrimary || !this.felt.spots.get(pressed.id).movable) return;
    const least = event.pointerType === "touch" ? FINGER_PIXELS : DRAG_PIXELS;
    if (!pressed.dragging && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < least) return;
    const card = this.felt.top(pressed.id);
    if (!pressed.dragging) this.pick(pressed.id);
    if (card.node.nextSibling) this.felt.layer.append(card.node);
    const now = this.felt.pointAt(event);
    pressed.dragging = card.node.ckDragged = { x: card.x + now.x - pressed.start.x, y: card.y + now.y - pressed.start.y };
    card.node.style.transform = moveTo(pressed.dragging);
  }

  release(event) {
    if (!event.isPrimary) return;
    const pressed = this.pressed;
    this.pressed = null;
    if (!pressed) return;
    if (pressed.dragging) return this.drop(pressed.id, pressed.dragging);
    const again = this.lastClick?.id === pressed.id && event.timeStamp - this.lastClick.at < DOUBLE_CLICK_MS;
    this.lastClick = again ? null : { id: pressed.id, at: event.timeStamp };
    if (again && this.picked === pressed.id && !this.carrying) this.send(`obvious ${pressed.id}`);
    else this.choose(pressed.id);
  }

  drop(id, corner) {
    const felt = this.felt;
    const nearest = felt.under(corner, [...felt.spots.keys()]);
    const legal = felt.spots.get(id).legal.filter((each) => each !== id);
    const target = nearest === id ? id : (felt.under(corner, legal) ?? nearest);
    if (!target || target === id) this.letGo();
    else if (this.layout.arrangeable && this.layout.cursor.includes(target)) this.arrange(id, target);
    else this.send(`drop ${id} ${target}`);
  }

  letGo() {
    this.pressed = null;
    this.cancel();
    this.felt.settle();
  }
}
