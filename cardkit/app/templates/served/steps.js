// Shows a lesson one step at a time. It knows nothing of kernels: whatever runs the cells asks `wanted`, then calls `fill`.

window.cardkitLesson = (() => {
  const byId = (name) => document.getElementById(`ck-${name}`);
  const root = byId("lesson");
  const steps = [...root.querySelectorAll("[data-step]")];
  const rail = [...root.querySelectorAll(".ck-rail a")];
  const exercisesOf = (step) => JSON.parse(step.dataset.exercises);
  const YEAR_SECONDS = 365 * 24 * 60 * 60;
  const state = { at: 0, all: false, solved: [], placed: false, reader: "" };

  const page = {
    onWanted() {},
    onSolved() {},

    /** The next cell that is on show and has not been run. */
    wanted() {
      const waiting = (within) => within?.querySelector("[data-cell]:not([data-run])");
      return (waiting(steps[state.at]) ?? waiting(state.all ? root : null))?.dataset.cell;
    },

    async fill(cell, failed, draw) {
      const slot = root.querySelector(`[data-cell="${cell}"]:not([data-run])`);
      if (!slot) return;
      slot.dataset.run = "";
      await draw(slot);
      if (failed) {
        const note = Object.assign(document.createElement("p"), { className: "ck-failed" });
        note.append(`This part of the page could not be shown. ${failed}`);
        slot.append(note);
      }
      slot.dataset.run = "done";
    },

    /** `reader` stands for whose work it is, which changes when a student signs in or out. */
    showSolved(solved, reader) {
      state.solved = solved;
      if (reader !== state.reader) {
        const placed = state.reader ? state.all : state.placed || document.cookie.includes(`cardkit-reader=${reader}`);
        state.reader = reader;
        // With no place of their own in this browser, they carry on after what they have solved.
        const next = steps.findIndex((step) => !exercisesOf(step).every((name) => solved.includes(name)));
        if (placed) remember();
        else go(solved.length && next > 0 ? next : 0, false, "replaceState");
      }
      drawRail();
    },

    warn(text) {
      const warning = byId("warning");
      warning.hidden = !text;
      if (warning.firstChild.textContent !== text) warning.firstChild.textContent = text;
    },
  };

  function isSolved(step) {
    const names = exercisesOf(step);
    return names.length ? names.every((name) => state.solved.includes(name)) : !!step.querySelector('[data-solved="true"]');
  }

  function addressOf(at, all) {
    return `?step=${encodeURIComponent(steps[at].dataset.step).replaceAll("%2F", "/")}${all ? "&all" : ""}`;
  }

  function drawRail() {
    rail.forEach((link, at) => {
      const solved = isSolved(steps[at]);
      link.toggleAttribute("data-done", solved);
      link.setAttribute("aria-label", `Step ${at + 1}: ${link.title}${solved ? ", solved" : ""}`);
      link.setAttribute("aria-current", at === state.at && !state.all ? "step" : "false");
    });
    root.toggleAttribute("data-unsolved", exercisesOf(steps[state.at]).length > 0 && !isSolved(steps[state.at]));
  }

  /** `how` is the method of `history` that records the move, if any does. */
  function go(at, all, how) {
    Object.assign(state, { at, all });
    if (how) history[how](null, "", addressOf(at, all));
    root.toggleAttribute("data-all", all);
    steps.forEach((step, index) => step.toggleAttribute("data-open", index === at));
    for (const [name, to] of [["previous", at - 1], ["next", at + 1]]) {
      byId(name).hidden = all || !steps[to];
      if (steps[to]) byId(name).href = addressOf(to, false);
    }
    byId("onward").hidden = !byId("next").hidden;
    Object.assign(byId("all"), { href: addressOf(at, !all), textContent: all ? "One step at a time" : "Show all" });
    // Tomorrow's page opens at the same step. A server reads this too, to send that step's picture.
    if (state.reader) remember();
    drawRail();
    page.onWanted();
  }

  function remember() {
    const step = encodeURIComponent(steps[state.at].dataset.step);
    for (const pair of [`step=${step}`, `reader=${state.reader}`]) {
      document.cookie = `cardkit-${pair}; path=${location.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
    }
  }

  function arrive() {
    steps[state.at].focus({ preventScroll: true });
    if (state.all) steps[state.at].scrollIntoView();
    else scrollTo(0, 0);
  }

  /** The step that an address names by exercise, number or heading, or -1. */
  function named({ search, hash }) {
    const name = new URLSearchParams(search).get("step");
    const headed = steps.findIndex((step) => [...step.querySelectorAll("[id]")].some(({ id }) => [id, encodeURI(id)].includes(hash.slice(1))));
    return headed >= 0 ? headed : steps.findIndex((step, at) => [...exercisesOf(step), String(at + 1)].includes(name));
  }

  function follow(address, how) {
    state.placed = true;
    const at = named(address);
    go(at < 0 ? state.at : at, new URLSearchParams(address.search).has("all"), how);
    arrive();
  }

  if (!steps.length) return { ...page, showSolved() {} };
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const here = link?.origin === location.origin && link.pathname === location.pathname;
    if (!here || named(link) < 0 || link.closest("#ck-warning") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(link, link.href === location.href ? "" : "pushState");
  });
  addEventListener("popstate", () => follow(location));
  new MutationObserver(() => page.onSolved()).observe(root, { subtree: true, attributeFilter: ["data-solved", "data-results"] });

  const [asked, all] = [named(location), new URLSearchParams(location.search).has("all")];
  const left = named({ search: `step=${document.cookie.match(/cardkit-step=([^;]*)/)?.[1]}`, hash: "" });
  state.placed = asked >= 0 || all;
  go(asked >= 0 ? asked : Math.max(left, 0), all, "replaceState");
  if (state.all) arrive();
  return page;
})();
