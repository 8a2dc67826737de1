// A worker of `thinkers.js`. Its first message is what Python starts from, and each later one is a job.

import { loadPython } from "./python.js";

let page;

onmessage = async ({ data }) => {
  try {
    if (page) return postMessage({ reply: page.think(data.job, (...progress) => postMessage({ progress })) });
    page = (await loadPython(data)).pyimport("cardkit.app.in_browser.page");
    page.wake();
    postMessage({ ready: true });
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};
