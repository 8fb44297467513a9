// @ts-check
// This runs before a page's own scripts, and tells when they have done what they set out to do. A page that meddles
// with it only spoils its own picture.
(() => {
  const { setTimeout, clearTimeout, setInterval, requestAnimationFrame, cancelAnimationFrame } = window;
  const longestDelay = 2000; // ms; what comes later, such as the end of a toast, is only told of
  const longestTold = 30000; // what comes later still is such as the end of a session
  const longestTick = 100; // a faster interval is an animation, and a slower one a clock or a poll, which is told of

  /** @type {Set<string>} */
  const pending = new Set();
  /** @type {Set<string>} */
  const late = new Set();
  let changes = 0;

  /** @param {string} kind @param {Function} start @param {(delay: number) => Set<string> | false} listOf
   * @param {boolean} once */
  const watched = (kind, start, listOf, once) =>
    /** @param {unknown} callback @param {number} [delay] @param {unknown[]} more */
    (callback, delay, ...more) => {
      const list = listOf(Number(delay) || 0);
      if (typeof callback !== "function" || !list) return start(callback, delay, ...more);
      /** @param {unknown[]} values */
      const run = (...values) => {
        if (once) list.delete(kind + id);
        changes++;
        return callback.apply(window, values);
      };
      const id = start(run, delay, ...more);
      list.add(kind + id);
      return id;
    };
  /** @param {string} kind @param {Function} cancel */
  const forgetting = (kind, cancel) =>
    /** @param {number} id */ (id) => (pending.delete(kind + id), late.delete(kind + id), cancel(id));
  Object.assign(window, {
    setTimeout: watched("timer", setTimeout,
      (delay) => delay <= longestDelay ? pending : delay <= longestTold && late, true),
    setInterval: watched("timer", setInterval,
      (delay) => delay <= longestTick ? pending : delay <= longestTold && late, false),
    requestAnimationFrame: watched("frame", requestAnimationFrame, () => pending, true),
    clearTimeout: forgetting("timer", clearTimeout),
    clearInterval: forgetting("timer", clearTimeout),
    cancelAnimationFrame: forgetting("frame", cancelAnimationFrame),
  });

  // A worker that was started or asked is waited for as a timer is, and told of if it takes longer.
  window.Worker = class Worker extends window.Worker {
    #timer = 0;
    /** @param {ConstructorParameters<typeof globalThis.Worker>} values */
    constructor(...values) {
      super(...values);
      for (const answer of ["message", "error"]) this.addEventListener(answer, () => this.#forget());
      this.#expect();
    }
    /** @param {Parameters<globalThis.Worker["postMessage"]>} values */
    postMessage(...values) {
      super.postMessage(...values);
      this.#expect();
    }
    terminate() {
      super.terminate();
      this.#forget();
    }
    #expect() {
      this.#forget();
      this.#timer = window.setTimeout(() => late.add("timer" + this.#timer), longestDelay);
    }
    #forget() {
      window.clearTimeout(this.#timer);
    }
  };

  // The words of a closed shadow tree are shown, and could not be read.
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return attachShadow.call(this, { ...options, mode: "open" });
  };

  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  function finishAnimations() {
    for (const animation of document.getAnimations()) {
      const ends = animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime);
      if (animation.playState === "running" && ends) animation.finish(), changes++;
    }
  }

  /** Some pages show a part only once it has been scrolled to, and some only for as long as it is. */
  async function scrollThrough() {
    const [tallest, longestThrottle] = [40000, 150];
    const entrance = ["opacity", "transform", "translate", "scale", "visibility", "filter"];
    const opacityOf = (/** @type {Element} */ e) => Number(getComputedStyle(e).opacity);
    const awaiting = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("body *"))].filter((e) =>
      e.getBoundingClientRect().top > innerHeight / 2 && e.checkVisibility() &&
      !e.checkVisibility({ opacityProperty: true }) && !/absolute|fixed/.test(getComputedStyle(e).position) &&
      opacityOf(e) === 0);
    if (awaiting.length === 0) return;
    /** @type {Map<HTMLElement, string[]>} how each looked at its clearest */
    const shown = new Map();
    async function look() {
      await nextFrame();
      finishAnimations();
      for (const e of awaiting.filter((e) => opacityOf(e) > Number(shown.get(e)?.[0] ?? 0))) {
        shown.set(e, entrance.map((name) => getComputedStyle(e).getPropertyValue(name)));
      }
    }
    const [start, end] = [scrollY, Math.min(document.documentElement.scrollHeight, tallest)];
    for (let top = 0; top < end; top += innerHeight / 2) {
      scrollTo({ top, behavior: "instant" });
      await look();
    }
    if (shown.size < awaiting.length) await new Promise((resolve) => setTimeout(resolve, longestThrottle)).then(look);
    scrollTo({ top: start, behavior: "instant" });
    for (const [e, values] of shown) entrance.forEach((name, i) => e.style.setProperty(name, values[i], "important"));
  }

  /** A page may ask for parts to be drawn only near the window. @param {Document | ShadowRoot} root */
  function drawFarParts(root) {
    for (const e of /** @type {NodeListOf<HTMLIFrameElement>} */ (root.querySelectorAll("*"))) {
      const style = getComputedStyle(e);
      if (style.contentVisibility === "auto") {
        if (style.contain === "none") e.style.contain = "content"; // as that implied
        e.style.setProperty("content-visibility", "visible", "important");
      }
      const inner = e.shadowRoot ?? e.contentDocument;
      if (inner) drawFarParts(inner);
    }
  }

  let isObserving = false;
  /** @returns {Promise<"loading" | "restless" | "waiting" | "settled">} after a frame */
  async function state() {
    if (document.readyState !== "complete") {
      await new Promise((resolve) => (addEventListener("load", resolve), setTimeout(resolve, 50)));
      if (String(document.readyState) !== "complete") return "loading";
    }
    if (!isObserving) {
      isObserving = true;
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      new MutationObserver(() => changes++).observe(document, everything);
      const followsScroll = (/** @type {Animation} */ { timeline }) => timeline !== document.timeline;
      if (document.getAnimations().some(followsScroll)) await nextFrame(); // in which it starts to apply
      finishAnimations(); // or a part that fades in at once would seem to await a scroll
      await scrollThrough();
    }
    const before = changes;
    drawFarParts(document);
    for (const lazy of document.querySelectorAll("[loading=lazy]")) lazy.setAttribute("loading", "eager");
    finishAnimations();
    await nextFrame();
    const isLoaded = document.fonts.status === "loaded" && [...document.images].every((image) => image.complete);
    if (!isLoaded || pending.size > 0 || changes !== before) return "restless";
    return late.size > 0 ? "waiting" : "settled";
  }
  Object.defineProperty(window, "__viewimageState", { value: state });
})();
