// Small DOM helpers. The board is patched in place, or it would lose the keyboard's focus.

function element(tag, attributes = {}, ...children) {
  const svg = ["svg", "g", "use", "rect", "text"].includes(tag);
  const node = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Show plain words, or the HTML that Python has made of them. */
function setWords(node, text, html) {
  node.classList.toggle("ck-prose", Boolean(html));
  node[html ? "innerHTML" : "textContent"] = html || text;
  return node;
}

/** Redraw a node only if what it shows has changed. */
function whenChanged(node, value, draw) {
  const key = JSON.stringify(value);
  if (node.ckShown === key) return false;
  node.ckShown = key;
  draw();
  return true;
}

/** Put these children in this order. Moving one redraws it and takes its focus, so the longest run in order stays. */
function arrange(parent, nodes) {
  const places = new Map([...parent.childNodes].map((node, at) => [node, at]));
  const ends = []; // of the best run of each length
  for (const node of nodes.filter((each) => places.has(each))) {
    let length = ends.length;
    while (length && places.get(ends[length - 1].node) > places.get(node)) length--;
    ends[length] = { node, before: ends[length - 1] };
  }
  const staying = new Set();
  for (let link = ends.at(-1); link; link = link.before) staying.add(link.node);
  nodes.reduceRight((next, node) => (staying.has(node) ? node : parent.insertBefore(node, next)), null);
}

function fullLink({ link, origin }) {
  const here = new URL(`?${link}`, location.href);
  const onlyHere = /^(localhost|127\..*|\[::1\])$/.test(here.hostname);
  return origin && onlyHere ? new URL(here.pathname + here.search, origin).href : here.href;
}

function randomHex(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
