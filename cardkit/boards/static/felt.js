// Draws the felt. A card keeps its element from scene to scene, so that it can slide.

const CARD = { width: 100, height: 140 };
const SLIDE_MS = 220;
const moveTo = ({ x, y }) => `translate(${x}px,${y}px)`;

class Felt {
  constructor(art) {
    // Every board on the page shares one copy of the art, which outlives any of them.
    if (!document.querySelector(".ck-art")) {
      document.body.appendChild(element("svg", { class: "ck-art", "aria-hidden": true })).innerHTML = art;
    }
    this.markings = element("g", { "aria-hidden": true });
    this.places = element("g");
    this.layer = element("g");
    this.node = element("svg", { class: "ck-felt", role: "group", "aria-label": "The table" }, this.markings, this.places, this.layer);
    this.cards = [];
    this.spots = new Map();
  }

  /** Show a layout, and return the face-up cards that have come to a new place. */
  draw(layout, marks) {
    setAttributes(this.node, { viewBox: `0 0 ${layout.width} ${layout.height}` });
    whenChanged(this.markings, layout.markings, () => (this.markings.innerHTML = layout.markings));
    this.spots = new Map(layout.spots.map((spot) => [spot.id, spot]));
    this.drawPlaces(layout.spots);
    const first = !this.cards.length;
    const wanted = layout.spots.flatMap((spot) => spot.cards.map((card, at) => ({ ...card, spot, depth: spot.cards.length - at })));
    const earlier = this.pairUp(wanted);
    const gone = this.cards.filter((card) => !card.node.parentNode);
    for (const card of wanted) {
      const old = earlier.get(card);
      card.node = old?.node ?? this.newCard(card);
      // A card that was here already, face down or deep in the stack, has not come from anywhere.
      const turned = gone.some(({ spot, name }) => spot.id === card.spot.id && !name !== !card.name);
      const buried = wanted.some((each) => each.spot === card.spot && each.depth < card.depth && earlier.get(each)?.spot.id === card.spot.id);
      card.from = old ?? (!first && !turned && !buried && card.spot.origin && { x: card.spot.origin[0], y: card.spot.origin[1] });
      card.arrived = !old || old.spot.name !== card.spot.name;
      setAttributes(card.node, { "data-spot": card.spot.id });
      card.node.classList.toggle("ck-ghost", Boolean(card.ghost));
      this.mark(card, marks[card.name]);
    }
    this.cards = wanted;
    this.settle();
    return first ? [] : wanted.filter((card) => card.arrived && card.name && card === this.top(card.spot.id));
  }

  /** Match each wanted card with an element already on the felt, and remove the rest. */
  pairUp(wanted) {
    const spare = new Set(this.cards);
    const pairs = new Map();
    const family = (card) => card.spot.id.split("-")[0];
    const tests = [
      (old, card) => old.spot.id === card.spot.id,
      (old, card) => family(old) === family(card),
      (old) => old.name,
    ];
    for (const close of tests) {
      for (const card of wanted.filter((each) => !pairs.has(each))) {
        const old = [...spare].find((each) => each.art === card.art && close(each, card));
        if (old && spare.delete(old)) pairs.set(card, old);
      }
    }
    spare.forEach((old) => old.node.remove());
    return pairs;
  }

  newCard(card) {
    return element(
      "g",
      { class: "ck-card", "data-card": card.name, role: card.name && "img", "aria-label": card.name && card.spoken },
      element("rect", { class: "ck-shadow", x: -1, y: 1, width: 102, height: 142, rx: 9 }),
      element("use", { href: `#${card.art}` }),
      element("rect", { class: "ck-ring", ...CARD, rx: 8 }),
    );
  }

  mark(card, word) {
    card.node.classList.toggle("ck-marked", word !== undefined);
    whenChanged(card.node, word ?? "", () => {
      card.node.querySelector(".ck-tag")?.remove();
      if (!word) return;
      // The tag runs down the left edge, which shows even in a spread pile.
      const fit = { textLength: Math.min(78, 10 * word.length), lengthAdjust: "spacingAndGlyphs" };
      const text = element("text", { x: 43, y: 17, ...fit }, word);
      const plate = element("rect", { width: 86, height: 23, rx: 6 });
      card.node.append(element("g", { class: "ck-tag", transform: "translate(4 138) rotate(-90)" }, plate, text));
    });
  }

  /** Write the player's own numbers on the cards, each on the part that its neighbour leaves showing. */
  pencil(numbers) {
    for (const card of this.cards.filter((each) => each.name)) {
      const over = this.cards.find(({ spot, depth }) => spot === card.spot && depth === card.depth - 1);
      const stacked = over && over.x > card.x && over.y > card.y;
      const number = stacked ? undefined : numbers[card.name];
      const corner = over?.y === card.y || card.spot.id.startsWith("pencil-") ? "2 62" : "66 1";
      whenChanged(card.node.firstChild, number && [number, corner], () => {
        card.node.querySelector(".ck-pencil")?.remove();
        setAttributes(card.node, { "data-pencil": number, "aria-label": card.spoken + (number ? `, pencilled ${number}` : "") });
        if (!number) return;
        const [plate, text] = [element("rect", { width: 30, height: 31, rx: 8 }), element("text", { x: 15, y: 25 }, number)];
        card.node.querySelector(".ck-ring").after(element("g", { class: "ck-pencil", transform: `translate(${corner})` }, plate, text));
      });
    }
  }

  drawPlaces(spots) {
    while (this.places.children.length > spots.length) this.places.lastChild.remove();
    spots.forEach((spot, index) => {
      spot.node = this.places.children[index] ?? this.places.appendChild(element("rect", { class: "ck-place", role: "img", ...CARD, rx: 8 }));
      setAttributes(spot.node, { x: spot.x, y: spot.y, "data-spot": spot.id, "aria-label": spot.description });
    });
  }

  /** Slide every card to where it belongs. One that travels passes over the others. */
  settle() {
    const far = ({ from, x, y }) => from && Math.hypot(from.x - x, from.y - y) > 40 && !calm();
    const travelling = this.cards.filter((card) => far(card) && card.arrived && card.name);
    this.stack([...this.cards.filter((card) => !travelling.includes(card)), ...travelling]);
    for (const card of this.cards) {
      const from = card.node.ckDragged ?? card.from;
      card.node.style.transform = moveTo(card);
      if (from && (from.x !== card.x || from.y !== card.y) && !calm()) {
        card.node.animate({ transform: [moveTo(from), moveTo(card)] }, { duration: SLIDE_MS, easing: "ease-out" });
      }
      card.from = card.node.ckDragged = null;
    }
    clearTimeout(this.restack);
    this.restack = setTimeout(() => this.cards.some((card) => card.node.ckDragged) || this.stack(this.cards), SLIDE_MS);
  }

  stack(cards) {
    arrange(this.layer, cards.map((card) => card.node));
  }

  top(id) {
    return this.cards.findLast((card) => card.spot.id === id);
  }

  /** The top `count` cards of a spot, bottom first. */
  run(id, count) {
    return this.cards.filter((card) => card.spot.id === id && card.depth <= count);
  }

  /** Give a class to the top cards, or the empty outline, of just these spots. */
  light(name, ids, countOf = () => 1) {
    const lit = new Set(ids.flatMap((id) => (this.top(id) ? this.run(id, countOf(id)) : [this.spots.get(id)])).map((each) => each?.node));
    for (const { node } of [...this.cards, ...this.spots.values()]) node.classList.toggle(name, lit.has(node));
  }

  pointAt(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.node.getScreenCTM().inverse());
  }

  /** The spot among `ids` that a card held at this corner covers most. */
  under(corner, ids) {
    const shared = ({ x, y }) =>
      Math.max(0, CARD.width - Math.abs(x - corner.x)) * Math.max(0, CARD.height - Math.abs(y - corner.y));
    const areas = ids.map((id) => [Math.max(...[this.spots.get(id), ...this.spots.get(id).cards].map(shared)), id]);
    const [area, id] = areas.reduce((best, each) => (each[0] > best[0] ? each : best), [0, null]);
    return area > 1200 ? id : null;
  }
}
