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
