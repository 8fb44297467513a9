// @ts-check
// Stops what moves without a script, so that every region of the page shows the same moment.
for (const animation of document.getAnimations()) animation.pause();
for (const video of document.querySelectorAll("video")) video.pause();
for (const drawing of document.querySelectorAll("svg")) drawing.pauseAnimations();
if (document.activeElement instanceof HTMLElement) document.activeElement.style.caretColor = "transparent";
