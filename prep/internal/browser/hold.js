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
