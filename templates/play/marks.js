// Draws the orders of a form's selects on the map.
import { spotOf } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

const svg = "http://www.w3.org/2000/svg";

/** The room that a unit takes, in the map's units. */
const radius = 27;

/** @param {Point} at @param {number} r */
const circle = ({ x, y }, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @param {Point} at */
const cross = ({ x, y }) => `M${x - 20} ${y - 20}l40 40m0 -40l-40 40`;

/** @param {Point} a @param {Point} b */
const midway = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/**
 * A line from the edge of a unit to just short of a point.
 * @param {Point} from
 * @param {Point} to
 * @param {number} short
 * @param {boolean} headed
 */
function line(from, to, short, headed) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  /** @param {number} along @param {number} aside */
  const point = (along, aside = 0) => `${from.x + dx * along - dy * aside} ${from.y + dy * along + dx * aside}`;
  const end = length - short;
  const head = `M${point(end - 16, 11)}L${point(end)}L${point(end - 16, -11)}`;
  return `M${point(Math.min(radius - 6, end))}L${point(end)}${headed ? head : ""}`;
}

/**
 * Gives the outline of a select's order, or a ring where it has none.
 * @param {Element} map
 * @param {HTMLSelectElement} select
 */
function outline(map, select) {
  /** @param {string} place */
  const spot = (place = "") => spotOf(map, place);
  const { action, target, to } = select.selectedOptions[0]?.dataset ?? {};
  const here = spot(select.dataset.place);
  if (action === "disband") {
    return cross(here);
  }
  if (action === "army" || action === "fleet") {
    const { x, y } = spot(to);
    const token = action === "army" ? circle({ x, y }, 20) : `M${x - 27} ${y - 14}h54l-12 28h-30z`;
    return `${token}M${x - 7} ${y}h14m-7 -7v14`;
  }
  if (target && to) {
    const joint = midway(spot(target), spot(to));
    const drawn = select.form?.querySelector(`[data-place="${CSS.escape(target)}"] :checked[data-action=move][data-to="${CSS.escape(to)}"]`);
    return line(here, joint, 0, false) + circle(joint, 5) + (drawn ? "" : line(spot(target), spot(to), 8, true));
  }
  if (target) {
    return line(here, spot(target), radius, false) + circle(spot(target), radius);
  }
  return to ? line(here, spot(to), 8, true) : circle(here, radius);
}

/**
 * Makes a mask by which marks give way to the letters of the map's names.
 * @param {Element} map
 */
function maskOfNames(map) {
  const mask = document.createElementNS(svg, "mask");
  mask.id = "names";
  mask.setAttribute("maskUnits", "userSpaceOnUse");
  mask.append(document.createElementNS(svg, "rect"));
  for (const use of map.querySelectorAll("use")) {
    const figure = document.getElementById(use.href.baseVal.slice(1));
    if (figure instanceof SVGTextElement && figure.textContent.length > 1) {
      mask.append(use.cloneNode());
    }
  }
  return mask;
}

/**
 * @param {Element} map
 * @param {HTMLSelectElement[]} selects
 */
export function drawMarks(map, selects) {
  if (!map.querySelector("#names")) {
    map.querySelector(".provinces")?.append(maskOfNames(map));
  }
  const layer = document.createElementNS(svg, "g");
  layer.classList.add("marks");
  layer.setAttribute("mask", "url(#names)");
  for (const select of selects) {
    const mark = layer.appendChild(document.createElementNS(svg, "g"));
    mark.dataset.order = select.value;
    mark.dataset.action = select.selectedOptions[0]?.dataset.action ?? "none";
    const d = outline(map, select);
    for (const stroke of ["#fff", "#14181d", select.closest("fieldset")?.dataset.colour ?? ""]) {
      const path = mark.appendChild(document.createElementNS(svg, "path"));
      path.setAttribute("d", d);
      path.setAttribute("stroke", stroke);
    }
  }
  map.querySelector(".marks")?.remove();
  map.querySelector(".provinces")?.append(layer);
}
