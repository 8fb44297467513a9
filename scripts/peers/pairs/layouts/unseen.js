// @ts-check
// Pages that nothing was tuned on. Whoever tunes on them must move them to varied.js, and write others.
import {
  amount, badge, bar, figure, heading, links, phrase, photos, repeat, status, tile, title,
} from "../parts.js";

/**
 * @typedef {import("../random.js").Random} Random
 * @typedef {import("../parts.js").Layout} Layout
 */

/** @param {Random} r */
const person = (r) => `<div class="panel person block"><img src="${r.pick(photos)}" width=48 height=48>
  <div><b>${title(r)}</b><br><small>${phrase(r, 3)}</small></div>${badge(r)}${amount(r)}</div>`;
/** @param {Random} r */
const release = (r) => `<div class=block><h3>${title(r)}</h3>
  <ul>${repeat(r.between(1, 3), () => `<li>${phrase(r, r.between(6, 11))}.`)}</ul></div>`;
/** @param {Random} r */
const entry = (r) => `<tr class=block><td>${title(r)}<td>${amount(r)}<td>${amount(r)}<td>${bar(r)}<td>${badge(r)}</tr>`;
/** @param {Random} r */
const notice = (r) => `<div class="notice block" style="background:hsl(${r.between(0, 359)} 70% 93%)">
  <div class=line><b>${title(r)}</b>${amount(r)}</div>${phrase(r, r.between(4, 9))}.</div>`;
/** @param {Random} r */
const flight = (r) => `<div class="panel line block"><div><h2>${r.between(10, 23)}:${r.between(10, 59)}</h2>
  ${title(r)}</div><div><p>${phrase(r, 3)}</p>${bar(r)}</div><h2>${amount(r)}</h2></div>`;
/** @param {Random} r */
const step = (r) => `<div class="step block"><i></i><div>${title(r)}</div><small>${phrase(r, 4)}</small>${amount(r)}
  </div>`;

/** @type {Record<string, (r: Random) => Layout>} */
export const layouts = {
  team: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}${bar(r)}${repeat(r.between(4, 8), () => person(r))}</main>`,
    spare: person(r),
    style: `body{--page:#f5f5f4;line-height:1.43} .person{display:grid;grid-template-columns:64px 1fr 160px 90px;
      justify-items:start;align-items:center;margin-top:8px;padding:10px} .person img{border-radius:10px}`,
  }),
  changelog: (r) => ({
    body: `<main style="width:700px;margin:auto">${heading(r)}${status(r)}${repeat(8, () => release(r))}</main>`,
    spare: release(r),
    style: "body{font-size:15px;line-height:1.6} ul{margin:0 0 1em} h3{border-bottom:1px solid var(--rule)}",
    fullPage: true,
  }),
  ledger: (r) => ({
    body: `<main>${heading(r)}<div class=grid>${repeat(3, () => tile(r))}</div>
      <table>${repeat(r.between(7, 14), () => entry(r))}</table></main>`,
    spare: entry(r),
    style: "table{border-collapse:collapse} td{height:30px;border:1px solid #c4c9d1}",
  }),
  alerts: (r) => ({
    body: `<main style="display:grid;grid-template-columns:1fr 360px;gap:30px">
      <div>${heading(r)}${status(r)}<p>${phrase(r, 50)}.</p>${figure(r)}</div>
      <div>${repeat(r.between(4, 7), () => notice(r))}</div></main>`,
    spare: notice(r),
    style: "body{line-height:normal} .notice{margin-bottom:10px;padding:12px;border-radius:8px}",
  }),
  flights: (r) => ({
    body: `<div class=hero style="padding:24px"><h1>${phrase(r, 3)}</h1></div>
      <main style="display:grid;grid-template-columns:220px 1fr;gap:24px"><div>${repeat(4, () => status(r))}</div>
      <div>${heading(r)}${repeat(r.between(3, 6), () => flight(r))}</div></main>`,
    spare: flight(r),
    style: "body{--page:#eef2f7} .block{margin-bottom:12px;border:0;box-shadow:0 2px 6px #0002}",
  }),
  build: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}${status(r)}<p></p>
      <div class=panel>${repeat(r.between(6, 11), () => step(r))}</div></main>`,
    spare: step(r),
    style: `body{--page:#1c1c1e;--panel:#2c2c2e;--text:#f2f2f7;--faint:#98989f;--rule:#3a3a3c;line-height:1.5}
      .step{display:grid;grid-template-columns:30px 240px 1fr 90px;align-items:center;padding:.5em 0}
      .step i{width:14px;height:14px;border-radius:50%;background:#30d158}`,
  }),
};
