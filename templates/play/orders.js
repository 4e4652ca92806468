// The orders page: saves each change as it is made, and says whether that worked.
import { find } from "./dom.js";
import { Taps } from "./taps.js";

/**
 * How the seat's orders stand on the server.
 * @typedef {object} Desk
 * @property {number} turn
 * @property {string} state
 * @property {string} saved
 * @property {string} advice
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

const unsaved = () => fields.some(({ select, shown }) => select.value !== shown.value);

/** Requests go one at a time, so that an older one never lands last. */
let queue = Promise.resolve();
/** Set once the page is on its way out, or has nothing more to learn. */
let done = false;
let failing = false;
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
 * Rewrites an element only for news, since a screen reader speaks each change.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {(string | Node)[]} children
 */
function update(element, text, children = [text]) {
  if (element.textContent !== text) {
    element.replaceChildren(...children);
  }
}

/**
 * @param {Desk} desk
 * @param {string[]} sent what the selects held as the request left
 */
function showDesk(desk, sent) {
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
  if (unsaved()) {
    fail(`${refusal} ${saved.dataset.movedOn}`);
  } else if (find("#text", HTMLTextAreaElement).value) {
    problem.textContent = saved.dataset.movedOn ?? "";
  } else {
    location.replace("orders");
  }
}

/** Saves what has changed, or else asks what is on file. */
async function exchange() {
  const saving = unsaved();
  const sent = fields.map(({ select }) => select.value);
  const body = new URLSearchParams([["draft", ""], ...[...new FormData(form)].map(([name, value]) => [name, String(value)])]);
  const response = await fetch("orders", { headers: { Accept: "application/json" }, ...(saving && { method: "POST", body }) });
  if (response.status === 403 || response.status === 404) {
    done = true;
    return saving ? fail(saved.dataset.refused) : moveOn();
  }
  /** @type {Desk} */
  const desk = await response.json();
  if (String(desk.turn) !== body.get("turn")) {
    return moveOn(desk.problem);
  }
  if (saving || failing) {
    problem.textContent = desk.problem;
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
  showState("saving");
  keepUp(5000);
});
form.addEventListener("submit", async (event) => {
  if (fields.length > 0) {
    event.preventDefault();
    await queue;
    done = true;
    form.submit();
  }
});
addEventListener("beforeunload", (event) => !done && unsaved() && event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("visibilitychange", () => keepUp());
keepUp();
