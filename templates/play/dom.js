/**
 * Finds an element that the page is sure to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) {
    throw new TypeError(`the page has no ${selector}`);
  }
  return element;
}

/**
 * Drops the coast from a place, such as "STP/NC".
 * @param {string} place
 */
export const provinceOf = (place = "") => place.replace(/\/.*/, "");

/**
 * Finds a province or a coast on the map.
 * @param {Element} map
 * @param {string} place
 */
export const areaOf = (map, place) => find(`[data-province="${CSS.escape(place)}"]`, SVGElement, map);

/**
 * Returns where a unit stands in a province or on a coast, in the map's units.
 * @param {Element} map
 * @param {string} place
 */
export function spotOf(map, place) {
  const { x, y } = areaOf(map, place).dataset;
  return { x: Number(x), y: Number(y) };
}

/**
 * Rewrites an element only for news, since a screen reader speaks each change.
 * @param {HTMLElement} element
 * @param {string} text
 * @param {(string | Node)[]} children
 */
export function update(element, text, children = [text]) {
  if (element.textContent !== text) {
    element.replaceChildren(...children);
  }
}
