// A form marked data-saves-itself is sent as it is filled in, so that a reload loses nothing.

const SAVE_MS = 250;

const saveNow = (form) => form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));

function saveSoon(form, delay) {
  form.ckSaving ??= setTimeout(() => {
    form.ckSaving = null;
    // Were two on their way at once, the answer to the first would put back older text.
    if (form.closest("[data-waiting]")) saveSoon(form, SAVE_MS / 5);
    else if (form.isConnected) saveNow(form);
  }, delay);
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest?.("form[data-saves-itself]");
  if (form) saveSoon(form, target.matches("select, [type=radio], [type=checkbox]") ? 0 : SAVE_MS);
});

document.addEventListener("ck-leaving", () => {
  for (const form of document.querySelectorAll("form[data-saves-itself]")) if (form.ckSaving) saveNow(form);
});
