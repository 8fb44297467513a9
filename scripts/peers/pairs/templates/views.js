// @ts-check
// The pages to take screenshots of. The halves share no template: tune on one, and only score on the other.
import { heldOut } from "./held-out.js";
import { tune } from "./tune.js";

/**
 * @typedef {object} View
 * @property {string} page the file, from the template's root
 * @property {string} [frame] "page" for all of it, or an element's selector; otherwise the window
 * @property {number} [scroll]
 * @property {boolean} [dark] whether the user prefers a dark theme
 * @typedef {object} Template
 * @property {string} root a folder in scripts/templates/node_modules
 * @property {string[]} [styles] files there that stand in for the icon fonts which the pages ask the network for,
 *   or that give them another theme
 * @property {string} [css] fits such a theme to the pages, or pins what would drift from one scale to another
 * @property {boolean} [scriptless] whether to leave out its scripts, which need libraries that it does not ship
 * @property {View[]} views
 */

/** @type {Record<string, Record<string, Template>>} */
export const halves = { tune, test: heldOut };
