// Picking, dragging and the keyboard's cursor. Python says which places are legal, and judges every move.

const DOUBLE_CLICK_MS = 450;
const STACK_EDGE = 6; // how far the cards under a stack's top one stick out
const DRAG_PIXELS = 6;
const FINGER_PIXELS = 10; // a tap wobbles more than a click
const MOST_MEMOS = 20;

/** The numbers of cards that can be picked up from a spot, fewest first. */
const liftsOf = (spot) => Object.keys(spot?.lifts ?? {}).map(Number);
const heldName = (id, count) => (count > 1 ? `${id}*${count}` : id);

/** Keep text in this browser, or with null return what was kept. Only the latest few names are kept. */
function remember(name, text) {
  try {
    const kept = new Map(JSON.parse(localStorage.cardkitMemos ?? "[]"));
    if (text === null) return kept.get(name);
    if (text === kept.get(name)) return;
    kept.delete(name);
    localStorage.cardkitMemos = JSON.stringify([...kept, [name, text]].slice(-MOST_MEMOS));
  } catch {
    // storage is blocked, so the text lasts as long as the page
  }
}

class Gestures {
  constructor(felt, link, announce) {
    Object.assign(this, { felt, link, announce, picked: null, counts: [1], cursor: null, carrying: false, gathered: [] });
    this.byPointer = matchMedia("(pointer: coarse)").matches; // a phone has no use for the cursor
    felt.node.addEventListener("pointerdown", (event) => this.press(event));
    felt.node.addEventListener("pointermove", (event) => this.drag(event));
    felt.node.addEventListener("pointerup", (event) => this.release(event));
    felt.node.addEventListener("pointercancel", () => this.letGo());
    // touch-action does nothing on an SVG child, so hold the page still by hand, and only for a card that can move.
    const holdStill = (event) => this.pressed?.count && event.preventDefault();
    felt.node.addEventListener("touchstart", holdStill, { passive: false });
  }

  update(scene) {
    const place = this.layout?.cursor.indexOf(this.cursor) ?? -1;
    this.layout = scene.felt;
    if (scene.revision !== this.revision) {
      this.revision = scene.revision;
      this.picked = this.lastClick = this.pressed = null;
      this.carrying = false;
      this.gathered = [];
    }
    this.gathered = this.gathered.filter((id) => this.layout.gathers.includes(id));
    const stops = this.layout.cursor;
    if (!stops.includes(this.cursor)) {
      this.cursor = this.layout.arrangeable ? stops[Math.max(0, Math.min(place, stops.length - 1))] : null;
    }
    // A move's two places glow, and with the first, the run that can go to the second.
    const going = (id) => {
      const [spot, target] = [this.felt.spots.get(id), scene.glow[scene.glow.indexOf(id) + 1]];
      return liftsOf(spot).find((count) => spot.lifts[count].includes(target)) ?? 1;
    };
    this.felt.light("ck-glow", scene.glow, going);
    const movable = this.layout.spots.filter((spot) => spot.movable).map((spot) => spot.id);
    this.felt.light("ck-movable", movable, (id) => liftsOf(this.felt.spots.get(id)).at(-1));
    // In a hand, dim the cards that may not be played when some may.
    const barred = stops.filter((id) => !this.felt.spots.get(id).legal.length);
    this.felt.light("ck-barred", this.layout.arrangeable && !this.layout.gathers.length && barred.length < stops.length ? barred : []);
    this.felt.pencil(scene.pencil);
    this.show();
    this.volunteer(scene);
  }

  /** Tell Python what only the browser knows: the text that it has kept, and a wish for less motion. */
  volunteer({ memo, without_motion: still, revision }) {
    const kept = memo && remember(...memo);
    const action = kept ? `recall ${kept}` : calm() && still;
    whenChanged(this, action && [action, revision], () => {
      if (action) this.link.whenIdle(() => this.link.send(action, undefined, false));
    });
  }

  /** How many cards are picked. */
  get count() {
    return this.counts.at(-1);
  }

  /** Where so many of the picked spot's cards can go. */
  places(count) {
    return (this.felt.spots.get(this.picked)?.lifts[count] ?? []).filter((id) => id !== this.picked);
  }

  show() {
    this.felt.light("ck-picked", [this.picked], () => this.count);
    this.felt.light("ck-gathered", this.gathered);
    this.felt.light("ck-carried", this.carrying ? [this.picked, this.cursor] : []);
    this.felt.light("ck-legal", this.carrying ? [] : this.counts.flatMap((count) => this.places(count)));
    this.felt.light("ck-cursor", this.byPointer ? [] : [this.cursor]);
  }

  /** Pick `count` cards. A key names only the spot, and so picks each of its runs that can move. */
  pick(id, count) {
    const spot = this.felt.spots.get(id);
    this.picked = id;
    const able = liftsOf(spot).filter((each) => this.places(each).length);
    this.counts = !count && able.length ? able : [count ?? 1];
    this.show();
    const words = (each) => {
      const carried = each > 2 ? ` and the ${each - 1} cards on it` : each > 1 ? " and the card on it" : "";
      const places = this.places(each).map((place) => this.felt.spots.get(place).name).join(", ");
      return `Picked ${spot.cards.at(-each)?.spoken}${carried}. ${carried ? "They" : "It"} can go to: ${places || "nowhere"}.`;
    };
    if (spot) this.announce(this.counts.map(words).join(" "));
  }

  /** Add a card to those that are picked to make one move together, or take it out. */
  gather(id) {
    const was = this.gathered.includes(id);
    this.gathered = was ? this.gathered.filter((each) => each !== id) : [...this.gathered, id];
    this.show();
    const spoken = (each) => this.felt.top(each).spoken;
    this.announce(`${was ? `Put back ${spoken(id)}. ` : ""}Picked: ${this.gathered.map(spoken).join(", ") || "nothing"}.`);
  }

  /** Put back every gathered card, and return whether there was one. */
  scatter() {
    const any = this.gathered.splice(0).length > 0;
    this.show();
    if (any) this.announce("Picked: nothing.");
    return any;
  }

  gathers(id) {
    return !this.carrying && this.layout.gathers.includes(id);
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

  /** A click on a spot, or Enter with the cursor on it. `count` is the cards that it would pick up. */
  choose(id, count) {
    const spot = this.felt.spots.get(id);
    const from = this.felt.spots.get(this.picked);
    const onlyAPlace = !count && !spot.taps && spot !== from;
    if (this.carrying && from) this.arrange(from.id, id);
    else if (this.gathers(id)) this.gather(id);
    else if (this.gathered.length === 1 && onlyAPlace) this.send(`drop ${this.gathered[0]} ${id}`);
    else if (from && (from.tries.includes(id) || onlyAPlace)) this.send(`drop ${heldName(from.id, this.count)} ${id}`);
    else if (count) this.pick(from === spot && count === this.count ? null : id, count);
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
    if (this.cursor) this.announce(this.felt.spots.get(this.cursor).description + (this.gathered.includes(this.cursor) ? ". Picked" : ""));
  }

  enter(atOnce) {
    if (!this.cursor) return this.step(1);
    if (this.byPointer) {
      // The cursor is out of sight: never play a card that the player cannot see is chosen.
      this.cursor = this.picked ?? this.cursor;
      if (!this.picked) return this.step(0);
    }
    this.byPointer = false;
    if (atOnce && !this.carrying && !this.gathers(this.cursor)) this.send(`obvious ${this.cursor}`);
    else this.choose(this.cursor, liftsOf(this.felt.spots.get(this.cursor))[0]);
  }

  press(event) {
    if (event.button || !event.isPrimary || this.link.waiting) return;
    const id = event.target.closest("[data-spot]")?.dataset.spot;
    this.byPointer = true;
    if (!id) return void this.cancel();
    // The longest run from the pressed card up, or the top card. A covered face-down card picks nothing.
    const card = this.felt.cards.find(({ node }) => node.contains(event.target));
    const hidden = card && !card.name && card.depth > 1 && Math.hypot(card.x - this.felt.top(id).x, card.y - this.felt.top(id).y) > STACK_EDGE;
    const count = hidden ? 0 : liftsOf(this.felt.spots.get(id)).findLast((each) => each <= (card?.depth ?? 1));
    this.pressed = { id, count, start: this.felt.pointAt(event), x: event.clientX, y: event.clientY };
    this.felt.node.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const pressed = this.pressed;
    if (!pressed?.count || !event.isPrimary) return;
    const least = event.pointerType === "touch" ? FINGER_PIXELS : DRAG_PIXELS;
    if (!pressed.dragging && Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < least) return;
    const run = this.felt.run(pressed.id, pressed.count);
    if (!pressed.dragging) this.pick(pressed.id, pressed.count);
    if (run.at(-1).node.nextSibling) this.felt.layer.append(...run.map((card) => card.node));
    const now = this.felt.pointAt(event);
    for (const card of run) {
      card.node.ckDragged = { x: card.x + now.x - pressed.start.x, y: card.y + now.y - pressed.start.y };
      card.node.style.transform = moveTo(card.node.ckDragged);
    }
    pressed.dragging = run[0].node.ckDragged;
  }

  release(event) {
    if (!event.isPrimary) return;
    const pressed = this.pressed;
    this.pressed = null;
    if (!pressed) return;
    const { id, count, dragging } = pressed;
    if (dragging) return this.drop(id, count, dragging);
    // The first click lifts a run, so the second may land on its neighbour.
    const first = this.lastClick;
    const again = first?.id === id && event.timeStamp - first.at < DOUBLE_CLICK_MS;
    this.lastClick = again ? null : { id, count, at: event.timeStamp };
    if (again && first.count && !this.carrying && !this.gathers(id)) this.send(`obvious ${heldName(id, first.count)}`);
    else this.choose(id, count);
  }

  drop(id, count, corner) {
    const felt = this.felt;
    const nearest = felt.under(corner, [...felt.spots.keys()]);
    const legal = (felt.spots.get(id).lifts[count] ?? []).filter((each) => each !== id);
    const target = nearest === id ? id : (felt.under(corner, legal) ?? nearest);
    if (!target || target === id) this.letGo();
    else if (this.layout.arrangeable && this.layout.cursor.includes(target)) this.arrange(id, target);
    else this.send(`drop ${heldName(id, count)} ${target}`);
  }

  letGo() {
    this.pressed = null;
    this.cancel();
    this.felt.settle();
  }
}
