// @ts-check
// Pages whose lines and boxes all lie on whole pixels.
import {
  amount, badge, bar, figure, heading, links, phrase, repeat, tile, title,
} from "../parts.js";

/**
 * @typedef {import("../random.js").Random} Random
 * @typedef {import("../parts.js").Layout} Layout
 */

/** @param {Random} r */
const item = (r) => `<div class="item block"><i style="background:hsl(${r.between(0, 359)} 50% 60%)"></i>
  <div><div>${title(r)}</div><small>${phrase(r, r.between(2, 4))}</small></div>
  <div>${badge(r)}</div><div>${amount(r)}</div></div>`;
/** @param {Random} r */
const row = (r) => `<tr class=block><td><span>#${r.between(1000, 9999)}</span><td>${title(r)}<td>${badge(r)}
  <td>${bar(r)}<td>${amount(r)}</tr>`;
/** @param {Random} r */
const card = (r) => `<div class="panel block"><div class=cover
  style="background:linear-gradient(${r.between(0, 359)}deg,
  hsl(${r.between(0, 359)} 70% 60%),hsl(${r.between(0, 359)} 70% 40%))"></div><div>${title(r)}</div>
  <p><small>${phrase(r, 3)}</small></p>${bar(r)}<p class=line>${badge(r)}${amount(r)}</p></div>`;
/** @param {Random} r */
const section = (r) => `<section class=block><h3>${title(r)}</h3><p>${phrase(r, r.between(18, 40))}.</p></section>`;

/** @type {Record<string, (r: Random) => Layout>} */
export const layouts = {
  sidebar: (r) => ({
    body: `<aside><h2>${phrase(r, 1)}</h2>${links(r)}${links(r)}${links(r)}</aside><main style="margin-left:200px">
      ${heading(r)}<div class=grid>${repeat(3, () => tile(r))}</div>${repeat(r.between(5, 10), () => item(r))}</main>`,
    spare: item(r),
  }),
  cards: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}
      <div class=grid>${repeat(r.between(5, 7), () => card(r))}</div></main>`,
    spare: card(r),
    style: "body{--page:#f1f3f7} .grid{grid-template-columns:repeat(4,226px)} .panel{box-shadow:0 1px 4px #0003}",
  }),
  table: (r) => ({
    body: `<main>${heading(r)}<table><tr>${repeat(5, () => `<th><span>${phrase(r, 1)}</span>`)}</tr>
      ${repeat(r.between(10, 18), () => row(r))}</table><p><small>${phrase(r, 6)}</small></p></main>`,
    spare: row(r),
  }),
  sticky: (r) => ({
    body: `<nav style="position:sticky;top:0;z-index:1">${links(r)}</nav><div class=hero><h1>${phrase(r, 4)}</h1></div>
      <main>${heading(r)}<div class=grid>${repeat(3, () => tile(r))}</div>${repeat(16, () => item(r))}</main>`,
    spare: item(r),
    scroll: r.between(30, 70),
  }),
  dark: (r) => ({
    body: `<nav>${links(r)}</nav><main style="display:grid;grid-template-columns:680px 240px;gap:32px">
      <div>${heading(r)}${repeat(r.between(6, 9), () => item(r))}</div>
      <div style="display:grid;gap:16px;align-content:start">${repeat(4, () => tile(r))}</div></main>`,
    spare: item(r),
    style: "body{--page:#11151c;--panel:#1b212b;--text:#d5dae3;--faint:#8892a2;--rule:#2d3542}",
  }),
  article: (r) => ({
    body: `<div class=hero><h1>${phrase(r, 4)}</h1></div><main style="width:704px;margin:auto">${heading(r)}
      <div class=line>${badge(r)}${bar(r)}${amount(r)}</div>${section(r)}
      <div class=line>${figure(r)}${figure(r)}</div>${repeat(3, () => section(r))}
      <div class=line>${figure(r)}<div>${amount(r)}</div></div>${section(r)}</main><nav>${links(r)}</nav>`,
    spare: section(r),
    style: "section{font:16px/24px 'Liberation Serif',serif} section p{margin-bottom:0} section{padding:8px 0 16px}",
    fullPage: true,
  }),
};
