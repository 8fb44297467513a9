// @ts-check
// These functions run in the page, so each stands alone.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {object} Step
 * @property {string} edit
 * @property {number} which from 0 to 1: picks the element
 * @property {number} amount from 0 to 1: picks how far it changes
 * @property {string} markup the block to add
 */

/** Names every element, and scrolls. @param {number} scroll */
export function prepare(scroll) {
  document.querySelectorAll("body *").forEach((element, i) => (element.id = `e${i}`));
  window.scrollTo(0, scroll);
}

/** @returns {Record<string, Box>} where each named element is, in CSS pixels */
export function measure() {
  return Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [element.id, { x, y, width, height }];
  }));
}

/** Makes one edit. @param {Step} step @returns {string} the id of the element */
export function apply({ edit, which, amount, markup }) {
  /** @param {string} selector @param {number} bottom leaves room for another edit to push the element down */
  const choose = (selector, bottom = 560) => {
    const candidates = [...document.querySelectorAll(selector)]
      .filter((element) => !element.closest("[data-edited]") && !element.querySelector("[data-edited]"))
      .filter((element, i) => i === 0 || element.getBoundingClientRect().bottom < bottom);
    const chosen = /** @type {HTMLElement} */ (candidates[Math.floor(which * candidates.length)]);
    chosen.dataset.edited = edit;
    return chosen;
  };
  /** @param {number} least @param {number} most */
  const between = (least, most) => least + Math.floor(amount * (most - least + 1));
  /** @param {string} selector @param {(element: HTMLElement) => void} change */
  const alter = (selector, change) => {
    const element = choose(selector);
    change(element);
    return element.id;
  };
  /** @param {Element} next */
  const insertBefore = (next) => {
    next.insertAdjacentHTML("beforebegin", markup);
    const block = /** @type {HTMLElement} */ (next.previousElementSibling);
    block.dataset.edited = edit;
    block.id = "added";
    return block.id;
  };

  /** @type {Record<string, () => string>} */
  const edits = {
    digit: () => alter(".digit", (e) => (e.textContent = `${(Number(e.textContent) + between(1, 9)) % 10}`)),
    word: () => alter(".word", (e) => (e.textContent = ["total", "archive", "pending", "limit"][between(0, 3)])),
    shade: () => alter(".button", (e) => {
      const channels = getComputedStyle(e).backgroundColor.match(/\d+/g) ?? [];
      e.style.background = `rgb(${channels.map((v) => Number(v) + between(8, 20))})`;
    }),
    ink: () => alter(".ink", (e) => (e.style.color = ["#c0392b", "#2563eb", "#7a8494", "#15803d"][between(0, 3)])),
    size: () => which < 0.5
      ? alter(".bar", (e) => (e.style.width = `${e.offsetWidth + between(4, 30)}px`))
      : alter(".button", (e) => (e.style.padding = `${between(8, 12)}px ${between(19, 28)}px`)),
    nudge: () => alter(".badge", (e) => (e.style[amount < 0.5 ? "left" : "top"] = "1px")),
    move: () => alter(".badge", (e) => (e.style.left = `${between(4, 40)}px`)),
    banner: () => insertBefore(document.getElementsByClassName("top")[0]),
    added: () => insertBefore(choose(".block", 600)),
    removed: () => alter(".block", (e) => e.remove()),
  };
  return edits[edit]();
}
