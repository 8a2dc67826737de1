// A form marked data-saves-itself is sent as it is filled in, and as it is left, so that nothing typed is lost.

const SAVE_MS = 250;

function saveNow(form) {
  clearTimeout(form.ckSaving);
  form.ckSaving = null;
  if (form.isConnected) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

function saveSoon(form, delay) {
  form.ckSaving ??= setTimeout(() => {
    form.ckSaving = null;
    // Were two on their way at once, the answer to the first would put back older text.
    if (form.closest("[data-waiting]")) saveSoon(form, SAVE_MS / 5);
    else saveNow(form);
  }, delay);
}

function saveUnsaved() {
  for (const form of document.querySelectorAll("form[data-saves-itself]")) if (form.ckSaving) saveNow(form);
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest?.("form[data-saves-itself]");
  if (form) saveSoon(form, target.matches("select, [type=radio], [type=checkbox]") ? 0 : SAVE_MS);
});
// Each of these is heard before the board's own.
document.addEventListener("click", ({ target }) => target.closest?.("[data-action]:not(form)") && saveUnsaved(), true);
addEventListener("popstate", saveUnsaved);
document.addEventListener("ck-leaving", saveUnsaved);
