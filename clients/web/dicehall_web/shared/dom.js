// Builds elements. Text is only ever set as text, so a player's name cannot become markup.

/** @import { PlainKey } from "../locales/types.js" */

/** @typedef {Partial<Record<`data-${"text" | "label" | "title"}`, PlainKey>>} Words For `t.fill`. */
/** @typedef {Record<string, string | number | boolean | undefined | EventListener> & Words} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An attribute such as `onclick` takes a listener. One that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One that a page can style as a part. @param {Attributes} attributes @param {...Child} children */
export function button(attributes, ...children) {
  const part = attributes.class === "primary" ? "button primary" : "button";
  return html("button", { part, ...attributes }, ...children);
}

/**
 * Leaves the same text alone, or a screen reader would say it again.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0;

/**
 * @template {Element} Filled
 * @param {Filled} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  for (const child of children) if (child) element.append(child);
  return element;
}
