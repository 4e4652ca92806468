// The arrow keys follow a page's previous and next links.
addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  // In a field or a box that scrolls, the arrows have their own job.
  if (rel && !modified && !(event.target instanceof Element && event.target.closest("input, pre, .wide"))) {
    /** @type {HTMLElement | null} */ (document.querySelector(`a[rel="${rel}"]`))?.click();
  }
});
