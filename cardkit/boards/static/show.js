// The opening show: a fan of cards, once in each tab. It takes no clicks or keys, so play never waits for it.

const SHOW_MS = 1700;
const SHOW_CARDS = ["10-spades", "11-diamonds", "12-clubs", "13-hearts", "1-spades"];

function openingShow(root, look) {
  try {
    if (sessionStorage.cardkitShown) return;
    sessionStorage.cardkitShown = true;
  } catch {
    return;
  }
  playSound("tune", look);
  if (calm()) return;
  const cards = SHOW_CARDS.map((name) => element("use", { href: `#ck-${name}`, x: -50, y: -260 }));
  const show = element("svg", { class: "ck-show", viewBox: "-250 -340 500 300", "aria-hidden": true }, ...cards);
  root.append(show);
  cards.forEach((card, index) => {
    const fanned = `rotate(${(index - 2) * 14}deg)`;
    const frames = [
      { transform: "rotate(-70deg)", opacity: 0, easing: "ease-out" },
      { transform: fanned, opacity: 1, offset: 0.35 },
      { transform: fanned, opacity: 1, offset: 0.75, easing: "ease-in" },
      { transform: `${fanned} translateY(-70px)`, opacity: 0 },
    ];
    card.animate(frames, { duration: SHOW_MS, fill: "both" });
  });
  const end = () => show.remove();
  setTimeout(end, SHOW_MS);
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, end, { once: true, capture: true });
}
