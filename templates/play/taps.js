// Turns taps on the map into choices in a form's selects. It knows no rule: each tap
// narrows a select's options, and the last one left is the order.
import "../archive/map.js";
import { areaOf, find, provinceOf, spotOf, update } from "./dom.js";
import { drawMarks } from "./marks.js";

/**
 * An order that is being given.
 * @typedef {object} Draft
 * @property {HTMLSelectElement} select
 * @property {string} [action]
 * @property {string} [target] the province of the unit that is helped
 * @property {string} [to] a province
 */

/** How far from its province's spot a dislodged unit extends, in the map's units. */
const dislodgedReach = 64;

/** @param {HTMLOptionElement} option @param {"target" | "to"} part */
const provinceIn = ({ dataset }, part) => provinceOf(dataset[part] ?? (part === "to" ? dataset.target : ""));

/** @param {Draft} draft */
const optionsLeft = ({ select, action, target, to }) =>
  [...select.options].filter(
    (o) => o.value && o.dataset.action === action && (!target || provinceIn(o, "target") === target) && (!to || provinceIn(o, "to") === to),
  );

/**
 * Names the part of an order that the next tap gives, if any.
 * @param {Draft} draft
 */
function nextPart(draft) {
  const [option] = optionsLeft(draft);
  if (option?.dataset.target && !draft.target) {
    return "target";
  }
  const elsewhere = option && ![provinceOf(draft.select.dataset.place), ""].includes(provinceIn(option, "to"));
  return elsewhere && !draft.to ? "to" : undefined;
}

/** @param {string} text @param {() => void} press */
function button(text, press) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, onclick: press });
}

/** @param {HTMLSelectElement} select */
const labelOf = (select) => select.closest("label")?.querySelector("span")?.textContent ?? "";

/**
 * Picks the place that is nearest to all the others.
 * @param {Element} map
 * @param {string[]} places
 */
function middleOf(map, places) {
  const spots = places.map((place) => spotOf(map, place));
  const distances = spots.map((a) => spots.reduce((sum, b) => sum + (a.x - b.x) ** 2 + (a.y - b.y) ** 2, 0));
  return places[distances.indexOf(Math.min(...distances))] ?? "";
}

export class Taps {
  #map = find("zoom-map", HTMLElement);
  #panel = find("#panel", HTMLElement);
  #selects;
  /** The form's fieldset, if only one seat has orders to give. */
  #seat;
  /** @type {Draft | undefined} */
  #draft;
  #drawn = "";

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#selects = [...form.querySelectorAll("select")].filter((select) => select.dataset.place);
    const [seat, another] = form.querySelectorAll("fieldset");
    this.#seat = another ? undefined : seat;
    this.#panel.hidden = this.#selects.length === 0;
    this.#map.addEventListener("province", (event) => this.#tap(this.#meant(/** @type {CustomEvent} */ (event).detail)));
    form.addEventListener("change", () => this.redraw());
    addEventListener("keydown", (event) => event.key === "Escape" && this.#show());
    this.#show();
    this.redraw();
    this.#centreOn(middleOf(this.#map, this.#selects.map((select) => select.dataset.place ?? "")));
  }

  redraw() {
    drawMarks(this.#map, this.#selects);
    const drawn = String([...(this.#seat?.querySelectorAll("select") ?? [])].map(({ value }) => value));
    if (!this.#draft && drawn !== this.#drawn) {
      this.#show(); // The panel may speak of orders that are no longer there.
    }
    this.#drawn = drawn;
  }

  /** @param {string} place */
  #centreOn(place) {
    /** @type {HTMLElement & {centreOn(place: string): void}} */ (this.#map).centreOn(place);
  }

  /** @param {string} name */
  #word(name) {
    return this.#panel.getAttribute(`data-${name}`) ?? name;
  }

  /** @param {string} province */
  #nameOf(province) {
    return areaOf(this.#map, province).dataset.name ?? province;
  }

  #lit() {
    const draft = this.#draft;
    const part = draft && nextPart(draft);
    return part ? [...new Set(optionsLeft(draft).map((option) => provinceIn(option, part)))] : [];
  }

  /**
   * Names the province that a tap is for. A dislodged unit is drawn beside its spot, perhaps over the border.
   * @param {{code: string, at: DOMPoint}} tap
   */
  #meant({ code, at }) {
    const places = this.#selects.filter((select) => select.querySelector("[data-action=retreat]")).map((select) => select.dataset.place ?? "");
    const beside = places.find((place) => Math.hypot(spotOf(this.#map, place).x - at.x, spotOf(this.#map, place).y - at.y) < dislodgedReach);
    const plain = this.#draft || this.#selects.some((select) => provinceOf(select.dataset.place) === provinceOf(code));
    return provinceOf(plain ? code : (beside ?? code));
  }

  /** @param {string} province */
  #tap(province) {
    const draft = this.#draft;
    const select = this.#selects.find((s) => provinceOf(s.dataset.place) === province);
    if (draft && this.#lit().includes(province)) {
      this.#narrow({ ...draft, [nextPart(draft) ?? ""]: province });
    } else if (select && select !== draft?.select) {
      // Most orders are moves, so a unit that can move is ready to.
      this.#show({ select, action: ["move", "retreat"].find((action) => optionsLeft({ select, action }).length > 0) });
    } else if (draft && !select) {
      this.#show(draft, `${this.#nameOf(province)} ${this.#word("out-of-reach")}`);
    } else {
      this.#show(undefined, `${this.#nameOf(province)}.`);
    }
  }

  /** @param {Draft} draft */
  #narrow(draft) {
    const [option, ...others] = optionsLeft(draft);
    // Other ways to the same coast, as by convoy, are seldom meant. So the first is given, and they are offered.
    if (option && !nextPart(draft) && others.every((other) => other.dataset.to === option.dataset.to)) {
      this.#give(draft.select, option.value);
      find("#actions", HTMLElement).append(...others.map((other) => button(`${this.#word("instead")} ${other.text}`, () => this.#give(draft.select, other.value))));
    } else {
      this.#show(draft);
    }
  }

  /**
   * Where only so many orders are due, as of builds, a new one takes another's place.
   * @param {HTMLSelectElement} select
   * @param {string} order
   */
  #give(select, order) {
    const seat = /** @type {HTMLFieldSetElement} */ (select.closest("fieldset"));
    const others = [...seat.querySelectorAll("select")].filter((other) => other !== select && other.value);
    let news = "";
    for (const surplus of order ? others.slice(Number(seat.dataset.due) - 1) : []) {
      surplus.value = "";
      news += ` ${labelOf(surplus)}: ${this.#word("taken-back")}`;
    }
    select.value = order;
    select.dispatchEvent(new Event("change", { bubbles: true }));
    this.#show(undefined, `${labelOf(select)}: ${select.selectedOptions[0]?.text}.${news}`);
  }

  /**
   * Shows what can be tapped next.
   * @param {Draft} [draft]
   * @param {string} news what the last tap did
   */
  #show(draft, news = "") {
    this.#draft = draft;
    this.#panel.classList.toggle("drafting", Boolean(draft));
    const lit = this.#lit();
    for (const area of this.#map.querySelectorAll("[data-province]")) {
      const code = area.getAttribute("data-province") ?? "";
      area.classList.toggle("lit", lit.includes(code));
      area.classList.toggle("chosen", code === provinceOf(draft?.select.dataset.place));
    }
    const prompt = find("#prompt", HTMLElement);
    if (this.#panel.contains(document.activeElement)) {
      prompt.focus({ preventScroll: true }); // The button that has the focus is about to go.
    }
    update(prompt, `${news} ${draft ? `${labelOf(draft.select)}: ${this.#word(this.#question(draft))}` : this.#invitation()}`);
    find("#actions", HTMLElement).replaceChildren(...(draft ? this.#actions(draft) : this.#waiver()));
    const places = draft ? lit.map((province) => button(this.#nameOf(province), () => this.#tap(province))) : this.#units();
    find("#places", HTMLElement).replaceChildren(...places);
  }

  #invitation() {
    if (this.#selects.some((select) => select.querySelector("[data-action=hold]"))) {
      return this.#word("start");
    }
    return `${this.#word("start-picking")} ${this.#seat ? `${this.#word("to-give")} ${this.#toGive()}.` : ""}`;
  }

  /** Counts the orders that the page's one seat has yet to give. */
  #toGive() {
    return this.#seat ? Number(this.#seat.dataset.due) - [...this.#seat.querySelectorAll("select")].filter(({ value }) => value).length : 0;
  }

  /** Offers to waive a build, which has no place on the map. */
  #waiver() {
    const select = [...(this.#seat?.querySelectorAll("select") ?? [])].find(({ dataset, value }) => !dataset.place && !value);
    return select && this.#toGive() > 0 ? [button(this.#word("waive"), () => this.#give(select, select.options[1]?.value ?? ""))] : [];
  }

  #units() {
    return this.#selects.map((select) =>
      button(labelOf(select), () => {
        this.#centreOn(select.dataset.place ?? "");
        this.#tap(provinceOf(select.dataset.place));
      }),
    );
  }

  /** @param {Draft} draft */
  #question(draft) {
    const part = nextPart(draft);
    if (part) {
      return part === "to" && draft.action === "support" ? "ask-helped" : `ask-${part}`;
    }
    return draft.action ? "ask-which" : "ask-action";
  }

  /** @param {Draft} draft */
  #actions(draft) {
    const { select } = draft;
    const cancel = button(this.#word("cancel"), () => this.#show());
    if (draft.action && !nextPart(draft)) {
      return [...optionsLeft(draft).map((option) => button(option.text, () => this.#give(select, option.value))), cancel];
    }
    const actions = [...new Set([...select.options].flatMap((option) => option.dataset.action ?? []))];
    const buttons = actions.map((action) =>
      Object.assign(button(this.#word(action), () => this.#narrow({ select, action })), { ariaPressed: String(action === draft.action) }),
    );
    return [...buttons, select.value ? button(this.#word("withdraw"), () => this.#give(select, "")) : cancel];
  }
}
