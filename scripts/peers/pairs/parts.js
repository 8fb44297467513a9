// @ts-check
// The parts of the pages in layouts/. Classes mark what edits.js may change: digit, word, button, ink, bar, badge and
// block. A banner goes before the element of the class "top".
import { PNG } from "pngjs";
import { Random } from "./random.js";

/**
 * @typedef {object} Layout
 * @property {string} body
 * @property {string} spare one more block of the page's kind, to be added
 * @property {string} [style]
 * @property {number} [scroll] how far the page is scrolled
 * @property {boolean} [fullPage]
 */

export const words = `account backlog billing cluster coupon delivery estimate export forecast gateway harbour
  invoice journal kitchen ledger meadow network orchard payment quarter refund schedule storage ticket
  upload voyage`.split(/\s+/);
const states = ["Active", "Paused", "Draft", "Shipped", "Overdue", "Review"];

/** @param {number} count @param {() => string} make */
export const repeat = (count, make) => Array.from({ length: count }, make).join("");

/** @param {Random} r @param {number} count */
export function phrase(r, count) {
  const text = repeat(count, () => ` ${r.pick(words)}`).trim();
  return text[0].toUpperCase() + text.slice(1);
}

/** Draws hills under a sky, with grain. @param {Random} r @returns {string} a data URL */
function drawPhoto(r) {
  const png = new PNG({ width: 400, height: 220 });
  const colour = () => [r.between(20, 200), r.between(50, 200), r.between(40, 220)];
  const hills = [-99, 80, 125, 170].map((top) => ({ top, colour: colour(), phase: r.between(0, 600) }));
  for (let y = 0; y < png.height; y++) {
    for (let x = 0; x < png.width; x++) {
      const ridge = (/** @type {number} */ phase) => 22 * Math.sin((x + phase) / 53) + 5 * Math.sin((x - phase) / 9);
      const hill = hills.filter(({ top, phase }) => y > top + ridge(phase)).at(-1) ?? hills[0];
      const grain = (Math.sin(x * 91.7 + y * y * 3.1) * 9973) % 9;
      const light = 50 - y / 3 + grain + (hill.top > 0 ? 14 * Math.sin(x / 3 + 4 * Math.sin(y / 5)) : 0);
      png.data.set([...hill.colour.map((v) => Math.max(0, Math.min(255, v + light))), 255], 4 * (y * png.width + x));
    }
  }
  return `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
}

export const photos = ["a", "b", "c", "d"].map((seed) => drawPhoto(new Random(seed)));

/** @type {Record<string, (r: Random) => string>} */
const parts = {
  amount: (r) => `<span class=amount>$${r.between(1, 99)},${r.between(1, 9)}` +
    `<span class=digit>${r.between(0, 9)}</span>${r.between(0, 9)}</span>`,
  title: (r) => `<span class=ink>${phrase(r, 1)}</span> <span class=word>${r.pick(words)}</span>`,
  button: (r) => `<div class=button><span>${r.pick(["Save", "Export", "Share", "New item", "Sign up"])}</span></div>`,
  badge: (r) => `<span class=badge style="background:hsl(${r.between(0, 359)} 55% 40%)">${r.pick(states)}</span>`,
  bar: (r) => `<div class=track><div class=bar style="width:${r.between(20, 75)}px"></div></div>`,
};
export const { amount, title, button, badge, bar } = parts;

/** @param {Random} r */
export const links = (r) => repeat(5, () => `<a>${phrase(r, 1)}</a>`);
/** @param {Random} r */
export const heading = (r) => `<div class="line top"><h1>${phrase(r, 2)}</h1>${button(r)}</div>`;
/** @param {Random} r */
export const tile = (r) => `<div class=panel><div>${title(r)}</div><h2>${r.between(100, 9999)}</h2>${bar(r)}</div>`;
/** @param {Random} r */
export const figure = (r) => `<img src="${r.pick(photos)}" width=320 height=176>`;
/** @param {Random} r */
export const status = (r) => `<p class=line>${badge(r)}${amount(r)}</p>${bar(r)}`;

/** @param {Random} r */
export const banner = (r) => `<div class=banner style="padding:${r.between(4, 16)}px 16px">${phrase(r, 7)}.</div>`;

/** @param {Random} r @param {Layout} layout @returns {string} */
export function html(r, layout) {
  const font = r.pick(["Liberation Sans", "DejaVu Sans"]);
  return `<!doctype html><style>
    *{box-sizing:border-box;overflow-anchor:none} html{scrollbar-width:none}
    body{--page:#fff;--panel:#fff;--text:#1f2733;--faint:#66707f;--rule:#dde1e8;
      --accent:hsl(${r.between(150, 290)} 65% 45%);
      margin:0;background:var(--page);color:var(--text);font:${r.between(12, 14)}px/20px '${font}',sans-serif}
    h1{font-size:24px;line-height:32px;margin:0} h2,h3,p{margin:8px 0} small{color:var(--faint);font-size:12px}
    main{padding:24px} nav{padding:16px 24px;background:var(--panel);border-bottom:1px solid var(--rule)}
    nav a{margin-right:28px} aside a{display:block;padding:8px 0}
    aside{position:absolute;width:200px;height:700px;padding:20px;background:#1e293b;color:#cbd5e1}
    .line{display:flex;justify-content:space-between;align-items:start} .top{height:56px}
    .grid{display:grid;grid-template-columns:repeat(3,1fr);gap:16px;margin-bottom:16px}
    .panel{padding:14px;background:var(--panel);border:1px solid var(--rule);border-radius:8px}
    .cover{height:70px;margin-bottom:10px;border-radius:4px}
    .hero{padding:70px 48px 30px;color:#fff;background:linear-gradient(110deg,var(--accent),#e8795a)}
    .item{display:grid;grid-template-columns:48px 1fr 140px 80px;align-items:center;height:56px}
    .item,td,th{border-bottom:1px solid var(--rule)} .item i{width:32px;height:32px;border-radius:50%}
    table{width:100%;table-layout:fixed;border-spacing:0} td,th{height:38px;padding:0 10px;text-align:left}
    th{background:#f3f4f6} .button{padding:7px 16px;border-radius:6px;color:#fff;background:var(--accent)}
    .badge{display:inline-block;position:relative;padding:0 9px;border-radius:10px;color:#fff;font-size:12px}
    .track{width:120px;background:var(--rule)} .bar{height:8px;background:var(--accent)}
    .banner{margin-bottom:12px;border:1px solid #e0b84c;border-radius:6px;background:#fdf3d0;color:#5c4400}
    ${layout.style ?? ""}</style><body>${layout.body}`;
}
