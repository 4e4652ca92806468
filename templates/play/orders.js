// The orders page: saves each change as it is made, and says whether that worked.
import { find, update } from "./dom.js";
import { Taps } from "./taps.js";

/**
 * How the seat's orders stand on the server.
 * @typedef {object} Desk
 * @property {string} seat
 * @property {number} turn
 * @property {string} state
 * @property {string} saved
 * @property {string} advice
 * @property {string} question
 * @property {string} problem
 * @property {string[] | null} attention
 * @property {string[] | null} filed one for each select
 */

const form = find("#orders", HTMLFormElement);
const saved = find("#saved", HTMLElement);
const problem = find("#problem", HTMLElement);
const taps = document.querySelector("zoom-map") && new Taps(form);
const fields = [...form.querySelectorAll("select")].map((select, i) => ({
  select,
  shown: find(`[name=shown${i}]`, HTMLInputElement, form),
}));

/** Stands for what is on file while a request is unanswered: it may or may not have been taken. */
const unknown = "?";
/** How long a request may take, in milliseconds. */
const patience = 20000;

/**
 * The press of Ready that has yet to reach the judge.
 * @type {Event | undefined}
 */
let ready;
const changed = () => fields.filter(({ select, shown }) => select.value !== shown.value);
const unsaved = () => Boolean(ready) || changed().length > 0;

/** Requests go one at a time, so that an older one never lands last. */
let queue = Promise.resolve();
/** Set once the page is on its way out, or has nothing more to learn. */
let done = false;
let failing = false;
/** Why the last change was not taken, if it was not. */
let refused = "";
let timer = 0;

/** @param {"saving" | "unsaved"} state */
function showState(state) {
  saved.dataset.state = state;
  saved.textContent = saved.dataset[state] ?? "";
}

/** @param {string} why */
function fail(why = "") {
  failing = true;
  showState("unsaved");
  problem.textContent = why;
}

/**
 * @param {Desk} desk
 * @param {string[]} sent what the selects held as the request left
 */
function showDesk(desk, sent) {
  // Waived builds are filed in the first free selects, so the order does not count.
  if (fields.length > 0 && !desk.problem && String(desk.filed?.toSorted() ?? "") !== String(sent.toSorted())) {
    problem.textContent = saved.dataset.changed ?? "";
  }
  for (const [i, { select, shown }] of fields.entries()) {
    const order = desk.filed?.[i] ?? "";
    if (![...select.options].some((option) => option.value === order)) {
      select.add(new Option(order, order)); // It came by mail, and is not among the legal ones.
    }
    shown.value = order;
    if (select.value === sent[i]) {
      select.value = order;
    }
  }
  // An operator's own template may have no such field.
  form.querySelector("[name=question]")?.setAttribute("value", desk.question);
  taps?.redraw();
  const notes = desk.attention ?? [];
  const items = notes.map((note) => Object.assign(document.createElement("li"), { textContent: note }));
  update(find("#attention", HTMLElement), notes.join(""), items);
  update(find("#advice", HTMLElement), desk.advice);
  if (!unsaved()) {
    saved.dataset.state = desk.state;
    update(saved, desk.saved);
  }
}

/**
 * Shows a phase that has been played, unless that would lose what the player has to see or has typed.
 * @param {string} refusal
 */
function moveOn(refusal = "") {
  done = true;
  ready = undefined;
  if (unsaved()) {
    fail(`${refusal || saved.dataset.movedOn} ${saved.dataset.reload}`);
  } else if (refused || find("#text", HTMLTextAreaElement).value) {
    problem.textContent = `${refused} ${saved.dataset.movedOn} ${saved.dataset.reload}`;
  } else {
    location.replace("orders");
  }
}

/** Saves what has changed, or else asks what is on file. */
async function exchange() {
  const [saving, pressed] = [unsaved(), ready];
  const sent = fields.map(({ select }) => select.value);
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (!pressed) {
    body.set("draft", "");
  }
  for (const { shown } of changed()) {
    shown.value = unknown;
  }
  const response = await fetch("orders", {
    headers: { Accept: "application/json" },
    signal: AbortSignal.timeout(patience),
    ...(saving && { method: "POST", body, keepalive: true }),
  });
  if (response.status === 403 || response.status === 404) {
    done = true;
    return saving ? fail(saved.dataset.refused) : moveOn();
  }
  /** @type {Desk} */
  const desk = await response.json();
  if (String(desk.turn) !== body.get("turn") || desk.seat !== body.get("as")) {
    // Orders that were taken may have been played before the answer was written.
    for (const [i, { shown }] of saving && response.ok ? fields.entries() : []) {
      shown.value = sent[i] ?? "";
    }
    return moveOn(desk.problem);
  }
  if (saving || failing) {
    problem.textContent = refused = desk.problem;
  }
  if (ready === pressed) {
    ready = undefined;
  }
  failing = false;
  return showDesk(desk, sent);
}

/**
 * Exchanges now, and again at growing intervals.
 * @param {number} wait milliseconds
 */
function keepUp(wait = 500) {
  clearTimeout(timer);
  timer = setTimeout(() => keepUp(Math.min(wait * 1.5, unsaved() ? 5000 : 60000)), wait);
  queue = queue.then(async () => {
    if (done && unsaved()) {
      showState("unsaved");
    } else if (!done && (unsaved() || !document.hidden)) {
      await exchange().catch(() => unsaved() && fail(saved.dataset.offline));
    }
  });
}

form.addEventListener("change", () => {
  ready = undefined;
  showState("saving");
  keepUp(1500);
});
form.addEventListener("submit", (event) => {
  if (fields.length > 0 && !done) {
    event.preventDefault();
    ready = event;
    if (event.submitter?.closest("#panel")) {
      find("#prompt", HTMLElement).focus({ preventScroll: true }); // The button is about to go.
    }
    showState("saving");
    keepUp();
  }
});
addEventListener("beforeunload", (event) => !done && unsaved() && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("visibilitychange", () => keepUp());
keepUp();
