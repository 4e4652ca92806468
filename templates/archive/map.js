// Defines <zoom-map>, which gives an inline map pan and zoom and reports taps on
// its provinces. map.html has the markup, and map.css the styles.
//
// The file exports nothing, so it loads both by `import` and by a plain script
// element. A page opened from disk can load it only the second way.
//
// Panning is the browser's own scrolling, which passes on to the page at the map's edge.

/**
 * The detail of a "province" event, which bubbles from the map.
 * @typedef {object} ProvinceTap
 * @property {string} code such as "BUR", or "STP/NC" for a coast
 * @property {string} name
 * @property {SVGGraphicsElement} element the one that has `data-province`
 * @property {DOMPoint} at the tap, in the map's units
 */

/** @typedef {{clientX: number, clientY: number}} ScreenPoint */

/** The height of the smallest name, in CSS pixels, to which a map opens and can be zoomed. */
const namePixels = { legible: 10, opening: 12, most: 40 };
const zoomStep = 1.5;
/** A unit overhangs small provinces. A tap this near its spot, in the map's units, is meant for it. */
const unitRadius = 20;
/** A mouse that moves further than this many pixels is dragging. */
const clickSlack = 5;

class ZoomMap extends HTMLElement {
  #pane = /** @type {HTMLElement} */ (this.querySelector(".pane"));
  #dragged = false;
  #fingerGap = 0;

  constructor() {
    super();
    this.addEventListener("click", (event) => this.#click(event));
    this.addEventListener("keydown", (event) => this.#key(event));
    this.#pane.addEventListener("mousedown", (event) => this.#drag(event));
    this.#pane.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.#pane.addEventListener("touchstart", (event) => this.#pinch(event), { passive: false });
    this.#pane.addEventListener("touchmove", (event) => this.#pinch(event), { passive: false });
  }

  connectedCallback() {
    const { width, height } = this.#svg.viewBox.baseVal;
    this.style.setProperty("--shape", `${width} / ${height}`);
    this.style.setProperty("--zoom", "1");
    if (this.#pane.clientWidth === 0) {
      return;
    }
    // A map opens whole if its names can be read so, or else as wide as its pane, or else larger.
    if (this.#namePixels * this.#leastZoom >= namePixels.legible) {
      this.zoomBy(0);
    } else if (this.#namePixels < namePixels.legible) {
      this.zoomBy(namePixels.opening / this.#namePixels);
    }
  }

  /** The map is looked up at each use, so a page may replace it. */
  get #svg() {
    return /** @type {SVGSVGElement} */ (this.#pane.querySelector("svg"));
  }

  get #provinces() {
    return /** @type {SVGSVGElement} */ (this.#pane.querySelector(".provinces"));
  }

  get #namePixels() {
    const scale = this.#svg.getBoundingClientRect().width / this.#svg.viewBox.baseVal.width;
    return scale * Number(this.#provinces.dataset.nameSize);
  }

  /** The zoom that shows the whole map. It is below 1 where a page limits the pane's height. */
  get #leastZoom() {
    const { width, height } = this.#svg.viewBox.baseVal;
    const pane = this.#pane.getBoundingClientRect();
    return Math.min(1, (pane.height * width) / (pane.width * height) + 0.001);
  }

  get #middle() {
    const box = this.#pane.getBoundingClientRect();
    return { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  }

  /**
   * Zooms, within limits. A factor of 0 shows the whole map.
   * @param {number} factor
   * @param {ScreenPoint} about the point that stays still
   */
  zoomBy(factor, about = this.#middle) {
    const before = this.#svg.getBoundingClientRect();
    const width = before.width * Math.min(factor, namePixels.most / this.#namePixels);
    this.style.setProperty("--zoom", String(Math.max(this.#leastZoom, width / this.#pane.clientWidth)));
    const after = this.#svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.#pane.scrollBy(
      after.x + (about.clientX - before.x) * grown - about.clientX,
      after.y + (about.clientY - before.y) * grown - about.clientY,
    );
  }

  /**
   * Pans a province or a coast to the middle, without scrolling the page.
   * @param {string} code
   */
  centreOn(code) {
    const province = this.#provinces.querySelector(`[data-province="${CSS.escape(code)}"]`);
    if (province instanceof SVGGraphicsElement) {
      const spot = this.#spot(province);
      this.#pane.scrollBy(spot.x - this.#middle.clientX, spot.y - this.#middle.clientY);
    }
  }

  /**
   * Returns where on the screen a unit in the province stands.
   * @param {SVGGraphicsElement} province
   */
  #spot(province) {
    const spot = new DOMPoint(Number(province.dataset.x), Number(province.dataset.y));
    return spot.matrixTransform(province.getScreenCTM() ?? undefined);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("[data-zoom]")?.getAttribute("data-zoom");
    if (button) {
      this.zoomBy({ in: zoomStep, out: 1 / zoomStep }[button] ?? 0);
      return;
    }
    let element = target.closest("[data-province]");
    if (!(element instanceof SVGGraphicsElement) || this.#dragged) {
      return;
    }
    let nearest = unitRadius * (element.getScreenCTM()?.a ?? 0);
    for (const other of this.#provinces.querySelectorAll("[data-province]")) {
      const spot = this.#spot(/** @type {SVGGraphicsElement} */ (other));
      const distance = Math.hypot(spot.x - event.clientX, spot.y - event.clientY);
      if (distance < nearest) {
        [element, nearest] = [other, distance];
      }
    }
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#provinces.getScreenCTM()?.inverse());
    const detail = { code: element.getAttribute("data-province"), name: element.getAttribute("data-name"), element, at };
    this.dispatchEvent(new CustomEvent("province", { bubbles: true, detail }));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const factor = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep, 0: 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      this.zoomBy(factor);
    } else if (event.key.startsWith("Arrow") && event.target === this.#pane && this.#pane.scrollWidth > this.#pane.clientWidth) {
      // The browser pans, and the page must not give the key a second meaning.
      event.stopPropagation();
    }
  }

  /**
   * The wheel alone scrolls. A trackpad's pinch arrives as the wheel with Ctrl.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      this.zoomBy(Math.min(zoomStep, Math.max(1 / zoomStep, Math.exp(-event.deltaY / 100))), event);
    }
  }

  /** @param {MouseEvent} start */
  #drag(start) {
    this.#dragged = false;
    if (start.button !== 0) {
      return;
    }
    const { scrollLeft, scrollTop } = this.#pane;
    /** @param {MouseEvent} event */
    const follow = (event) => {
      const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
      this.#dragged ||= Math.hypot(right, down) > clickSlack;
      if (this.#dragged) {
        this.#pane.scrollTo(scrollLeft - right, scrollTop - down);
      }
    };
    addEventListener("mousemove", follow);
    addEventListener("mouseup", () => removeEventListener("mousemove", follow), { once: true });
  }

  /** @param {TouchEvent} event */
  #pinch(event) {
    const [a, b] = event.touches;
    if (!a || !b) {
      return;
    }
    if (event.cancelable) {
      event.preventDefault();
    }
    const gap = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (event.type === "touchmove" && this.#fingerGap > 0) {
      this.zoomBy(gap / this.#fingerGap, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
    }
    this.#fingerGap = gap;
  }
}

customElements.define("zoom-map", ZoomMap);
