// The sandbox: keeps the orders being given in the page's link, so that it can be shared.
import { find } from "./dom.js";
import { Taps } from "./taps.js";

const form = find("#orders", HTMLFormElement);
export const taps = document.querySelector("zoom-map") && new Taps(form);

form.addEventListener("change", () => {
  const given = [...new FormData(form)].filter(([name, value]) => value || name === "play");
  history.replaceState(null, "", `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`);
});
