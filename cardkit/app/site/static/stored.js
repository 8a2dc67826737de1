// The page's part in keeping a visitor's work: it says when that is not being kept, and erases it when asked.

import { LITE_DATABASE, readNotebooks, writeNotebooks } from "./notebooks.js";
import { SITE, SITE_DATABASE } from "./shelf.js";

const MOST_LETTERS = 7_000_000; // Python refuses a longer action
const GOES_ON = "Play goes on, but what you do now is lost when you leave this page.";
const UNKEPT = {
  blocked: `Not saving: this browser's storage is blocked. ${GOES_ON}`,
  full: `Not saving: this browser's storage is full. ${GOES_ON} Saving resumes once there is room.`,
  newer: "Not saving: the site has been updated since this page was opened. Reload to carry on with your saved work.",
};
const DAMAGED = "What this browser had saved is damaged, so you are starting afresh. The damaged copy is kept under Your data.";
const UNWRITTEN = "The file's notebooks could not be saved in this browser. Keep the file.";

function tell(kind, text) {
  document.querySelector(`[data-notice=${kind}]`)?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: "ck-notice", textContent: text });
  notice.append(Object.assign(document.createElement("button"), { textContent: "Hide", onclick: () => notice.remove() }));
  notice.setAttribute("role", "alert");
  notice.dataset.notice = kind;
  document.body.prepend(notice);
}

async function erase(worker, lessons) {
  worker.terminate();
  for (const lesson of lessons) for (const name of ["step", "reader"]) document.cookie = `cardkit-${name}=; path=${SITE}${lesson}; max-age=0`;
  const deleted = (name) =>
    new Promise((resolve, reject) => {
      const request = indexedDB.deleteDatabase(name);
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
      request.onblocked = () => tell("erasing", "Close this site's other tabs to finish erasing.");
    });
  try {
    await Promise.all([SITE_DATABASE, LITE_DATABASE].map(deleted));
    localStorage.removeItem("cardkitMemos");
  } catch (error) {
    const advice = "The browser would not erase it all. Clear this site's data in the browser's settings, and reload.";
    if (error.name !== "SecurityError") return tell("erasing", advice); // where storage is blocked, nothing was kept
  }
  location.reload();
}

/** A message for Python, with what the page Your data needs to know of JupyterLite's notebooks. */
export async function withNotebooks(content) {
  if (!["download", "bring", "erase"].includes(content.action) || !document.getElementById("ck-data")) return content;
  const models = await readNotebooks().catch(() => ({})); // storage is blocked, so there are none
  const notebooks = content.action === "download" ? JSON.stringify(models) : "{}";
  const fields = { notebook_names: JSON.stringify(Object.keys(models)), notebooks: notebooks.length > MOST_LETTERS ? "{}" : notebooks };
  return { ...content, fields: { ...content.fields, ...fields } };
}

export function mindStored(worker) {
  worker.addEventListener("message", ({ data }) => {
    if ("unkept" in data) tell("unkept", UNKEPT[data.unkept]);
    if (data.damaged) tell("damaged", DAMAGED);
    if (data.erase) erase(worker, data.erase);
    if (data.notebooks) writeNotebooks(data.notebooks).catch(() => tell("notebooks", UNWRITTEN));
  });
}
