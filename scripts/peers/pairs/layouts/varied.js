// @ts-check
// Pages with lines of fractional height, stripes, shadows, gradients and fixed footers.
import {
  amount, badge, bar, figure, heading, links, phrase, photos, repeat, status, tile, title, words,
} from "../parts.js";

/**
 * @typedef {import("../random.js").Random} Random
 * @typedef {import("../parts.js").Layout} Layout
 */

/** @param {Random} r */
const field = (r) => `<div class="field block"><label>${title(r)}</label>
  <div class=input>${phrase(r, r.between(1, 4))}</div><small>${phrase(r, r.between(3, 6))}.</small></div>`;
/** @param {Random} r */
const mail = (r) => `<div class="mail block"><div class=line><b>${title(r)}</b>${amount(r)}</div>
  <small>${phrase(r, 3)}</small></div>`;
/** @param {Random} r */
const task = (r) => `<div class="panel task block"><div>${title(r)}</div>
  <p><small>${phrase(r, r.between(2, 8))}</small></p><div class=line>${badge(r)}${amount(r)}</div></div>`;
/** @param {Random} r */
const feature = (r) => `<li class=block>${title(r)} ${r.pick(words)}</li>`;
/** @param {Random} r */
const offer = (r) => `<div class=panel><div class=line><h3>${phrase(r, 1)}</h3>${badge(r)}</div><h1>${amount(r)}</h1>
  <p></p>${bar(r)}<ul>${repeat(r.between(4, 7), () => feature(r))}</ul></div>`;
/** @param {Random} r */
const message = (r) => `<div class="block say ${r.pick(["mine", "theirs"])}"><div><b>${title(r)}</b> ${amount(r)}<br>
  ${phrase(r, r.between(3, 16))}.</div></div>`;
/** @param {Random} r */
const logLine = (r) => `<div class="log block"><span>12:${r.between(10, 59)}:${r.between(10, 59)}</span>
  <span>${title(r)}</span><span>${phrase(r, r.between(2, 5))}</span>${amount(r)}</div>`;
/** @param {Random} r */
function chart(r) {
  let x = -20;
  const points = repeat(45, () => `${(x += 20)},${r.between(20, 130)} `);
  return `<svg width=880 height=150><path d="M0 .5h880M0 50.5h880M0 100.5h880M0 149.5h880" stroke="#d5d9e0"/>
    <polyline points="${points}" fill=none stroke="#e8795a" stroke-width=2 /></svg>`;
}
/** @param {Random} r */
const stripe = (r) => `<tr class=block><td>${title(r)}<td><span>${phrase(r, 2)}</span><td>${badge(r)}<td>${bar(r)}
  <td>${amount(r)}</tr>`;
/** @param {Random} r */
const hit = (r) => `<div class="hit block"><h3>${title(r)} ${r.pick(words)}</h3><div>${amount(r)}</div>
  <div>${phrase(r, r.between(10, 26))}.</div></div>`;
/** @param {Random} r */
const product = (r) => `<div class="panel product block"><img src="${r.pick(photos)}" width=120 height=66>
  <div><b>${title(r)}</b><br><small>${phrase(r, 4)}</small></div><div>${amount(r)}</div></div>`;
/** @param {Random} r */
const option = (r) => `<div class="option block"><div><div>${title(r)}</div><small>${phrase(r, r.between(4, 9))}</small>
  </div><input type=checkbox ${r.pick(["checked", ""])}></div>`;
/** @param {Random} r */
const listing = (r) => `<div class=block><h3>${title(r)}</h3><pre>${
  repeat(r.between(2, 4), () => `${r.pick(words)}(${r.pick(words)}, ${r.between(1, 500)});\n`)}</pre></div>`;
/** @param {Random} r */
const story = (r) => `<div class="story block"><b>${title(r)}</b><p>${phrase(r, r.between(8, 16))}.</p></div>`;
/** @param {Random} r */
const comment = (r) => `<div class="comment block"><img src="${r.pick(photos)}" width=36 height=36>
  <div class=panel><div class=line><b>${title(r)}</b>${amount(r)}</div>${phrase(r, r.between(6, 22))}.</div></div>`;
/** @param {Random} r */
const charge = (r) => `<tr class=block><td>${title(r)}<td><span>${phrase(r, 3)}</span>
  <td style="text-align:right">${amount(r)}</tr>`;
/** @param {Random} r */
const file = (r) => `<div class="file block"><span style="padding-left:${r.between(0, 2) * 16}px">${title(r)}</span>
  <small>${phrase(r, 2)}</small>${bar(r)}${badge(r)}${amount(r)}</div>`;
/** @param {Random} r */
const event = (r) => `<div class="event block"><b>${title(r)}</b><br><small>${phrase(r, r.between(3, 7))}</small>
  </div>`;
/** @param {Random} r */
const question = (r) => `<details class=block ${r.pick(["open", ""])}><summary>${title(r)} ${phrase(r, 4)}?</summary>
  <p>${phrase(r, r.between(12, 24))}.</p></details>`;
/** @param {Random} r */
const track = (r) => `<div class="song block"><span>${r.between(1, 99)}</span><div>${title(r)}</div>
  <small>${phrase(r, 3)}</small>${amount(r)}</div>`;

/** @type {Record<string, (r: Random) => Layout>} */
export const layouts = {
  form: (r) => ({
    body: `<main class=panel>${heading(r)}${status(r)}
      ${repeat(r.between(3, 4), () => field(r))}</main>`,
    spare: field(r),
    style: `body{--page:#eef0f4;font-size:15px;line-height:1.45} main.panel{width:560px;margin:30px auto;padding:28px;
      box-shadow:0 8px 24px #0002} .field{margin-top:1.1em} .input{padding:.45em .7em;border:1px solid #b8c0cc;
      border-radius:5px;margin:3px 0}`,
  }),
  inbox: (r) => ({
    body: `<div class=panes><div class=folders>${links(r)}${links(r)}
      </div><div>${repeat(r.between(7, 13), () => mail(r))}
      </div><main>${heading(r)}${status(r)}
      ${repeat(4, () => `<p>${phrase(r, r.between(15, 35))}.</p>`)}</main></div>`,
    spare: mail(r),
    style: `.panes{display:grid;grid-template-columns:150px 320px 1fr;height:700px;overflow:hidden}
      .panes>div{border-right:1px solid var(--rule)} .folders{background:#f6f7f9;padding:16px}
      .folders a{display:block;padding:5px 0} .mail{padding:10px 14px;border-bottom:1px solid var(--rule)}`,
  }),
  board: (r) => ({
    body: `<main>${heading(r)}<div class=grid>${repeat(4, () => `<div class=lane><h3>${phrase(r, 1)}</h3>${bar(r)}
      ${repeat(r.between(2, 3), () => task(r))}</div>`)}</div></main>`,
    spare: task(r),
    style: `.grid{grid-template-columns:repeat(4,1fr)} .lane{height:590px;padding:10px;border-radius:8px;
      background:#ebecf0} .task{margin-top:10px;padding:10px;box-shadow:0 1px 2px #0003}`,
  }),
  pricing: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}<p style="text-align:center">${phrase(r, 9)}.</p>
      <div class=grid>${repeat(3, () => offer(r))}</div></main>`,
    spare: feature(r),
    style: `body{min-height:700px;background:linear-gradient(160deg,#fdf2f8,#dbeafe);line-height:1.6}
      .grid{align-items:start} .panel{border-radius:16px;padding:22px} li{padding:4px 0} ul{padding-left:18px}`,
  }),
  chat: (r) => ({
    body: `<main>${heading(r)}${status(r)}${repeat(9, () => message(r))}</main>
      <footer><div class=panel>${phrase(r, 3)}</div></footer>`,
    spare: message(r),
    style: `body{height:700px} main{width:720px;margin:auto} .say{display:flex;
      margin-top:10px} .mine{justify-content:end}
      .say>div{max-width:420px;padding:8px 14px;border-radius:16px;background:#eceff3} .mine>div{background:#dcebff}
      footer{position:fixed;bottom:0;width:100%;padding:12px 160px;background:#fff;border-top:1px solid var(--rule)}`,
  }),
  monitor: (r) => ({
    body: `<main>${heading(r)}${status(r)}<p>${chart(r)}</p>
      ${repeat(r.between(12, 24), () => logLine(r))}</main>`,
    spare: logLine(r),
    style: `.log{display:grid;grid-template-columns:100px 220px 1fr 90px;padding:3px 8px;
      font:13px/18px 'DejaVu Sans Mono',monospace;border-bottom:1px solid #f0f1f4}`,
    fullPage: true,
  }),
  zebra: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}<table>${repeat(r.between(8, 16), () => stripe(r))}</table></main>`,
    spare: stripe(r),
    style: "body{line-height:normal} td{height:auto;padding:9px 10px;border:0} tr:nth-child(odd){background:#f2f4f7}",
  }),
  search: (r) => ({
    body: `<main>${heading(r)}${status(r)}${repeat(8, () => hit(r))}</main>`,
    spare: hit(r),
    style: "body{line-height:normal} main{width:680px;margin-left:90px} .hit{margin-top:1.7em} h3{margin:.2em 0}",
    fullPage: true,
  }),
  basket: (r) => ({
    body: `<nav>${links(r)}</nav><main style="display:grid;grid-template-columns:2fr 1fr;gap:24px;align-items:start">
      <div>${heading(r)}${repeat(r.between(3, 4), () => product(r))}</div>
      <div class=panel><h3>${phrase(r, 2)}</h3>${status(r)}${status(r)}</div></main>`,
    spare: product(r),
    style: `body{--page:#faf7f2;line-height:1.5}
      .product{display:grid;grid-template-columns:136px 1fr 80px;margin-bottom:12px}`,
  }),
  settings: (r) => ({
    body: `<aside>${links(r)}${links(r)}</aside><main style="margin-left:200px">${heading(r)}${status(r)}<p></p>
      <div class=panel>${repeat(r.between(4, 6), () => option(r))}</div></main>`,
    spare: option(r),
    style: `body{--page:#0d1117;--panel:#161b22;--text:#e6edf3;--faint:#8b949e;--rule:#30363d;line-height:1.5}
      .option{display:flex;justify-content:space-between;padding:.7em 0;border-bottom:1px solid var(--rule)}`,
  }),
  manual: (r) => ({
    body: `<aside>${links(r)}${links(r)}</aside><main style="margin:0 120px 0 220px">${heading(r)}${status(r)}
      ${repeat(5, () => listing(r))}</main>`,
    spare: listing(r),
    style: `body{line-height:1.65} aside{position:fixed;background:#f8f9fb;color:inherit}
      pre{margin:0 0 1em;padding:.9em;border-radius:6px;background:#22272e;color:#adbac7}`,
  }),
  news: (r) => ({
    body: `<main>${heading(r)}<div class=grid><div>${figure(r)}${status(r)}${repeat(2, () => story(r))}</div>
      <div>${repeat(5, () => story(r))}</div><div>${repeat(4, () => story(r))}</div></div></main>`,
    spare: story(r),
    style: `body{font:15px/1.35 'Liberation Serif',serif} .grid{grid-template-columns:320px 1fr 1fr;gap:28px}
      .story{padding-top:10px;border-top:1px solid #999} .track{margin-bottom:14px}`,
  }),
  thread: (r) => ({
    body: `<nav>${links(r)}</nav><main>${heading(r)}${status(r)}${repeat(r.between(4, 7), () => comment(r))}</main>`,
    spare: comment(r),
    style: `body{line-height:1.5} main{width:780px} .comment img{border-radius:50%}
      .comment{display:grid;grid-template-columns:50px 1fr;margin-top:16px}`,
    fullPage: true,
  }),
  invoice: (r) => ({
    body: `<main class=panel>${heading(r)}${status(r)}<p>${phrase(r, 3)}<br>${phrase(r, 2)}</p>
      <table>${repeat(r.between(5, 8), () => charge(r))}</table><h2 style="text-align:right">${amount(r)}</h2></main>`,
    spare: charge(r),
    style: "body{--page:#525659;line-height:normal} main.panel{width:720px;margin:20px auto;padding:40px}",
  }),
  files: (r) => ({
    body: `<aside>${links(r)}</aside><main style="margin-left:200px">${heading(r)}
      ${repeat(r.between(12, 22), () => file(r))}</main>`,
    spare: file(r),
    style: `aside{background:#f3f4f6;color:inherit} .file{display:grid;
      grid-template-columns:220px 170px 150px 110px 1fr;
      justify-items:start;align-items:center;padding:5px 0}`,
  }),
  timeline: (r) => ({
    body: `<div class=hero><h1>${phrase(r, 3)}</h1></div><main style="display:grid;grid-template-columns:1fr 300px">
      <div style="padding-right:40px">${heading(r)}${repeat(r.between(5, 8), () => event(r))}</div>
      <div>${tile(r)}${status(r)}</div></main>`,
    spare: event(r),
    style: "body{line-height:1.4} .event{padding:0 0 1.2em 18px;border-left:3px solid var(--accent)}",
  }),
  questions: (r) => ({
    body: `<main style="width:640px;margin:auto">${heading(r)}${status(r)}<p></p>
      ${repeat(r.between(5, 8), () => question(r))}</main>`,
    spare: question(r),
    style: "body{--page:#fffaf0;font-size:16px;line-height:1.5} details{padding:12px 0;border-top:1px solid #d8cfbd}",
  }),
  player: (r) => ({
    body: `<main>${heading(r)}${status(r)}<p></p>${repeat(r.between(9, 16), () => track(r))}</main>
      <footer>${phrase(r, 4)}</footer>`,
    spare: track(r),
    style: `body{--text:#eee;--faint:#aaa;--rule:#555;height:700px;overflow:hidden;
      background:linear-gradient(#3b2a5c,#121212)}
      .song{display:grid;grid-template-columns:40px 1fr 1fr 90px;padding:10px 0}
      footer{position:fixed;bottom:0;width:100%;padding:22px;background:#000}`,
  }),
};
