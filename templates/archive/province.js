// Names the province that is tapped on a page's map, and shows the orders that concern it.
{
  const panel = document.querySelector(".province [aria-live]");

  const close = () => {
    document.querySelector(".tapped")?.classList.remove("tapped");
    panel?.replaceChildren();
  };
  document.querySelector(".province button")?.addEventListener("click", close);
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());

  /**
   * Returns the orders that name a province. That of the unit in it names it earliest, and comes first.
   * @param {string} code
   */
  const ordersNaming = (code) =>
    [...document.querySelectorAll("#orders li")]
      .map((order) => ({ order, word: (order.querySelector("code")?.textContent ?? "").split(/[ /]/).indexOf(code) }))
      .filter(({ word }) => word >= 0)
      .sort((a, b) => a.word - b.word)
      .map(({ order }) => order.cloneNode(true));

  document.addEventListener("province", (event) => {
    const { code, name, element } = /** @type {CustomEvent<{code: string, name: string, element: Element}>} */ (event).detail;
    close();
    element.classList.add("tapped");
    const [heading, abbreviation, orders] = [document.createElement("h2"), document.createElement("small"), document.createElement("ul")];
    abbreviation.append(code);
    heading.append(name, " ", abbreviation);
    orders.append(...ordersNaming(code.replace(/\/.*/, "")));
    panel?.replaceChildren(heading, orders);
  });
}
