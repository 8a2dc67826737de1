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

/** Redraw a node only if what it shows has changed. */
function whenChanged(node, value, draw) {
  const key = JSON.stringify(value);
  if (node.ckShown === key) return false;
  node.ckShown = key;
  draw();
  return true;
}

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/** Replace HTML that Python has escaped, keeping the focus, open sections and whatever is being typed. */
function setHtml(node, html, fresh = false) {
  if (fresh) {
    node.replaceChildren();
    node.ckShown = null;
  }
  return whenChanged(node, html, () => {
    const identity = (each) => `${each.form?.dataset.action} ${each.name} ${each.dataset.action ?? each.textContent}`;
    const typed = new Map([...node.querySelectorAll("[data-edited]")].map((each) => [identity(each), each]));
    const open = [...node.querySelectorAll("details")].map((each) => each.open);
    const focused = node.contains(document.activeElement) && identity(document.activeElement);
    node.innerHTML = html;
    node.querySelectorAll("details").forEach((each, index) => (each.open ||= open[index]));
    for (const each of node.querySelectorAll(CONTROLS)) {
      const kept = typed.get(identity(each));
      if (kept) each.replaceWith(kept);
      if (identity(each) === focused) (kept ?? each).focus({ preventScroll: true });
    }
    node.querySelectorAll("[data-link]").forEach((each) => (each.value = fullLink(each.dataset)));
  });
}

function fullLink({ link, origin }) {
  const here = new URL(`?${link}`, location.href);
  const onlyHere = /^(localhost|127\..*|\[::1\])$/.test(here.hostname);
  return origin && onlyHere ? new URL(here.pathname + here.search, origin).href : here.href;
}

function setButtons(node, buttons) {
  while (node.children.length > buttons.length) node.lastChild.remove();
  buttons.forEach((button, index) => {
    const each = node.children[index] ?? node.appendChild(element("button", { type: "button" }));
    setAttributes(each, {
      "data-action": button.action,
      "aria-disabled": !button.enabled,
      class: button.primary && "ck-primary",
      title: button.key && `Key: ${button.key}`,
    });
    whenChanged(each, [button.label, button.key], () =>
      each.replaceChildren(button.label, button.key && element("kbd", { "aria-hidden": true }, button.key)),
    );
  });
}

function randomHex(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((n) => n.toString(16).padStart(2, "0")).join("");
}

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
