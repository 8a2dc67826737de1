// Tells the visitor when their work is not being kept.

const GOES_ON = "Play goes on, but what you do now is lost when you leave this page.";
const UNKEPT = {
  blocked: `Not saving: this browser's storage is blocked. ${GOES_ON}`,
  full: `Not saving: this browser's storage is full. ${GOES_ON} Saving resumes once there is room.`,
  newer: "Not saving: the site has been updated since this page was opened. Reload to carry on with your saved work.",
};
const DAMAGED = "What this browser had saved is damaged, so you are starting afresh. The damaged copy is kept under Your data.";

function tell(kind, text) {
  document.querySelector(`[data-notice=${kind}]`)?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: "ck-notice", textContent: text });
  notice.setAttribute("role", "alert");
  notice.dataset.notice = kind;
  document.body.prepend(notice);
}

export function showNotices(worker) {
  worker.addEventListener("message", ({ data }) => {
    if ("unkept" in data) tell("unkept", UNKEPT[data.unkept]);
    if (data.damaged) tell("damaged", DAMAGED);
  });
}
