// Puts CSS into a page or a shadow root, in ways that a strict content security policy allows.

import { html } from "./dom.js";

/** @typedef {Document | ShadowRoot} Root */

/** A policy allows this text by its hash. */
const BLANK = "/* dicehall */";
const LIGHT_DARK = /light-dark\(([^,]+), (#\w+|var\([\w-]+\))\)/g;

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();
/** @type {WeakMap<Root, {styles: string[], element: HTMLStyleElement}>} */
const roots = new WeakMap();

export const prefersDark = () => matchMedia("(prefers-color-scheme: dark)");

/**
 * An older browser needs this again when the root is connected, or the colour scheme changes.
 * @param {Root} root
 * @param {string[]} styles Unset: those that it has.
 */
export function setStyles(root, styles = roots.get(root)?.styles ?? []) {
  const element = roots.get(root)?.element ?? html("style", {}, BLANK);
  roots.set(root, { styles, element });
  const texts = styles.map((css) => inScheme(root, css));
  if (root.adoptedStyleSheets) root.adoptedStyleSheets = texts.map(sheetOf); /* optional */
  else {
    ("head" in root ? root.head : root).append(element);
    element.sheet?.insertRule(`@media all { ${texts.join("")} }`);
  }
}

/** @param {Root} root @param {string} css */
export const addStyle = (root, css) =>
  setStyles(root, [...new Set(roots.get(root)?.styles).add(css)]);

/** @param {string} css */
function sheetOf(css) {
  const sheet = sheets.get(css) ?? new CSSStyleSheet(); /* optional */
  if (!sheets.has(css)) sheet.replaceSync(css);
  sheets.set(css, sheet);
  return sheet;
}

/** Picks each light or dark colour for a browser that cannot. @param {Root} root @param {string} css */
function inScheme(root, css) {
  if (CSS.supports("color", "light-dark(#000, #fff)")) return css;
  const { colorScheme } = getComputedStyle("host" in root ? root.host : root.documentElement);
  const isDark = /dark/.test(colorScheme) && (!/light/.test(colorScheme) || prefersDark().matches);
  return css.replace(LIGHT_DARK, isDark ? "$2" : "$1");
}
