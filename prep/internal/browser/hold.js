// @ts-check
// Stops what moves without a script, so that every region of the page shows the same moment.
for (const animation of document.getAnimations()) animation.pause();
for (const video of document.querySelectorAll("video")) video.pause();
for (const drawing of document.querySelectorAll("svg")) drawing.pauseAnimations();
if (document.activeElement instanceof HTMLElement) document.activeElement.style.caretColor = "transparent";

// A screenshot beyond the window resizes it for a moment, which must set nothing in motion.
const stillness = new CSSStyleSheet();
stillness.replaceSync(`*, ::before, ::after { transition: none !important; overflow-anchor: none !important;
  animation-duration: 0s !important; animation-delay: 0s !important }`);
document.adoptedStyleSheets.push(stillness);

/** Scripts have been switched off by now, but the page must look as it did while they ran.
 * @param {Document | ShadowRoot} root */
function keepScriptedLook(root) {
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) keepScriptedRules(sheet);
  for (const e of root.querySelectorAll("*")) {
    const { localName, style, shadowRoot, contentDocument } = /** @type {HTMLIFrameElement} */ (e);
    if (localName === "noscript") style?.setProperty("display", "none", "important");
    const inner = shadowRoot ?? contentDocument;
    if (inner) keepScriptedLook(inner);
  }
}

/** @param {Partial<CSSMediaRule & CSSImportRule> | CSSStyleSheet} rule */
function keepScriptedRules(rule) {
  if (rule.media?.mediaText.includes("scripting")) {
    rule.media.mediaText = rule.media.mediaText.replace(/\(scripting(: enabled)?\)/g, "(width >= 0)")
      .replace(/\(scripting: [\w-]+\)/g, "(width < 0)");
  }
  if ("styleSheet" in rule && rule.styleSheet) keepScriptedRules(rule.styleSheet);
  try {
    for (const inner of rule.cssRules ?? []) keepScriptedRules(inner);
  } catch { /* a sheet that was not fetched keeps its rules to itself */ }
}
keepScriptedLook(document);
