// @ts-check
// Finds what a picture of the page does not show. notes.go has the type of its value.
(() => {
  const root = document.documentElement;
  // The body may only lend its scroll bars to the window, whose whole content is shown.
  const bodyLends = getComputedStyle(root).overflow === "visible";
  let scrolledOut = 0;
  for (const e of root.querySelectorAll("*")) {
    const [across, down] = [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight];
    if (Math.max(across, down) <= scrolledOut || e === document.body && bodyLends || !e.checkVisibility()) continue;
    const { overflowX, overflowY } = getComputedStyle(e);
    if (/auto|scroll/.test(overflowX)) scrolledOut = Math.max(scrolledOut, across);
    if (/auto|scroll/.test(overflowY)) scrolledOut = Math.max(scrolledOut, down);
  }
  const spelledByUs = /^(none|disc|circle|square|disclosure|decimal|(lower|upper)-(alpha|latin|roman)|")/;
  const hasOtherNumbers = [...root.querySelectorAll("li:first-child")]
    .some((item) => !spelledByUs.test(getComputedStyle(item).listStyleType));
  return { suitsPhones: document.querySelector("meta[name=viewport i]") !== null, scrolledOut, hasOtherNumbers };
})();
