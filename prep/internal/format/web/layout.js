// @ts-check
// Finds what a picture of the page does not show. notes.go has the type of its value.
(() => {
  let scrolledOut = 0;
  for (const e of document.querySelectorAll("body, body *")) {
    const isLarge = 3 * e.clientWidth * e.clientHeight > innerWidth * innerHeight;
    if (isLarge && e !== document.scrollingElement && ["auto", "scroll"].includes(getComputedStyle(e).overflowY)) {
      scrolledOut = Math.max(scrolledOut, e.scrollHeight - e.clientHeight);
    }
  }
  // The body may only lend its scroll bar to the window, whose whole height is shown.
  const windowScrolls = document.documentElement.scrollHeight - innerHeight;
  return {
    suitsPhones: document.querySelector("meta[name=viewport i]") !== null,
    scrolledOut: scrolledOut > windowScrolls ? scrolledOut : 0,
  };
})();
