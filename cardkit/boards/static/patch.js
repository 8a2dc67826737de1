// Brings HTML up to date in place. A control stays the same element, since one that is replaced loses its
// focus, its typing, its open list, and the file that is being chosen for it.

const FIELDS = "input, textarea, select";
const CONTROLS = `a[href], button, ${FIELDS}, summary, [tabindex]`;
/** These are reused only as themselves, never as a neighbour of the same kind. */
const PERSONAL = `a[href], button, ${FIELDS}, option, form`;

/** Show HTML that Python has escaped. A `fresh` page keeps nothing of the last. */
function setHtml(node, html, fresh = false) {
  if (fresh) {
    node.replaceChildren();
    node.ckShown = null;
  }
  return whenChanged(node, html, () => {
    const model = element("div");
    model.innerHTML = html;
    const focused = document.activeElement;
    const scrolled = [...node.querySelectorAll("*")].filter((each) => each.scrollTop || each.scrollLeft)
      .map((each) => [each, each.scrollLeft, each.scrollTop]);
    const chosen = [...node.querySelectorAll("select")].filter((each) => each.ckEdited)
      .flatMap((each) => [...each.selectedOptions]);
    patchChildren(node, model, pairControls(node, model));
    // An element that had to move has lost these.
    for (const option of chosen) option.selected = true;
    for (const [each, left, top] of scrolled) if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
    if (node.contains(focused) && focused !== document.activeElement) focused.focus({ preventScroll: true });
    node.querySelectorAll("[data-link]").forEach((each) => (each.value = fullLink(each.dataset)));
  });
}

function identity(node) {
  const given = (name) => node.getAttribute(name);
  const form = node.closest("form")?.getAttribute("data-action");
  const choice = node.matches("option, button, [type=radio], [type=checkbox]") ? node.value : "";
  const name = given("name") ?? given("data-action") ?? given("href") ?? given("aria-label");
  const text = node.matches("option") ? node.closest("select")?.name : node.textContent;
  return JSON.stringify([node.tagName, given("type"), form, name ?? text, choice]);
}

/** Match the model's controls, and the elements round them, with those on the page. Maps each way. */
function pairControls(node, model) {
  const known = new Map();
  const pairs = new Map();
  for (const kind of [FIELDS, `${CONTROLS}, ${PERSONAL}`]) {
    known.clear();
    for (const each of node.querySelectorAll(kind)) {
      const key = identity(each);
      if (!pairs.has(each)) known.set(key, [...(known.get(key) ?? []), each]);
    }
    for (let wanted of model.querySelectorAll(kind)) {
      let old = !pairs.has(wanted) && known.get(identity(wanted))?.find((each) => !pairs.has(each));
      while (old && old !== node && wanted !== model && old.tagName === wanted.tagName && !pairs.has(old) && !pairs.has(wanted)) {
        pairs.set(wanted, old).set(old, wanted);
        [old, wanted] = [old.parentNode, wanted.parentNode];
      }
    }
  }
  return pairs;
}

function patchChildren(node, model, pairs) {
  const spare = [...node.childNodes].filter((each) => !pairs.has(each) && !each.matches?.(PERSONAL));
  const reuse = ({ nodeName }) => {
    const at = spare.findIndex((each) => each.nodeName === nodeName);
    return at < 0 ? null : spare.splice(0, at + 1)[at];
  };
  const plan = [...model.childNodes].map((each) => [pairs.get(each) ?? reuse(each) ?? each.cloneNode(), each]);
  const staying = new Set(plan.map(([each]) => each));
  for (const each of [...node.childNodes]) if (!staying.has(each)) each.remove();
  arrange(node, [...staying]);
  for (const [each, wanted] of plan) {
    if (each instanceof Element) patchElement(each, wanted, pairs);
    else if (each.data !== wanted.data) each.data = wanted.data;
  }
}

function patchElement(node, model, pairs) {
  const names = [...node.getAttributeNames(), ...model.getAttributeNames()].filter((name) => name !== "open");
  setAttributes(node, Object.fromEntries(names.map((name) => [name, model.getAttribute(name)])));
  patchChildren(node, model, pairs);
  // What the reader can change follows Python only when Python changes it, and never over unsent typing.
  const state = node.matches("details") ? { open: model.open }
    : node.matches("[type=radio], [type=checkbox]") ? { checked: model.checked }
    : node.matches(FIELDS) && node.type !== "file" && !node.multiple ? { value: model.value } : null;
  if (state) whenChanged(node, state, () => node.ckEdited || Object.assign(node, state));
}

/** Empty a form that is being sent. Returns a function that puts it all back, but for a password. */
function emptyForm(form) {
  const boxes = [...form.querySelectorAll("textarea, input:not([type]), [type=text], [type=file]")];
  const sent = boxes.map((box) => [box, box.value, [...(box.files ?? [])]]);
  form.reset();
  return () => sent.forEach(([box, text, files]) => {
    if (box.type !== "file") return void (box.value = [text, box.value].filter(Boolean).join(" "));
    const chosen = new DataTransfer();
    files.forEach((file) => chosen.items.add(file));
    box.files = chosen.files;
  });
}
