// The table's small pictures. They are drawn, since fonts differ in what they have.

import { svg } from "../shared/dom.js";

const DISC = "M2 12A10 10 0 1 0 22 12A10 10 0 1 0 2 12";
const SPEAKER = "M3 9V15H7L12 19V5L7 9Z";
const SMILE = `${DISC}M9 9V10M15 9V10M8 14.5Q12 18.5 16 14.5`;
const ICONS = {
  sound: `${SPEAKER}M16 9Q18 12 16 15M19 6Q23.5 12 19 18`,
  silent: `${SPEAKER}M16 9L22 15M22 9L16 15`,
  rules: `${DISC}M9 9.5C9 5.5 15 5.5 15 9.5C15 11.5 12 11.5 12 14M12 17.5V17.5`,
  resign: "M5 22V3M5 4C10 1 14 7 20 4V14C14 17 10 11 5 14",
  log: "M4 6V6M4 12V12M4 18V18M9 6H20M9 12H20M9 18H16",
  smile: SMILE,
  hush: "M4 4H20V16H11L6 21V16H4ZM9.5 7.5L14.5 12.5M14.5 7.5L9.5 12.5",
  hello:
    "M8 12V5Q9.5 3 11 5V3.5Q12.5 1.5 14 3.5V5Q15.5 3 17 5V7.5Q18.5 5.5 20 7.5V15C20 23 10 24 7 18L3.5 12.5Q5 10 8 14ZM11 5V11M14 5V11M17 7V11",
  thumb: "M3 11H7V21H3ZM7 11L11 3Q15 3 13.5 9H19Q22 9.5 21 13L19 19.5Q18.5 21 17 21H7Z",
  laugh: `${DISC}M7 10L8.5 8L10 10M14 10L15.5 8L17 10M7.5 13.5H16.5C16 20 8 20 7.5 13.5Z`,
  oops: `${DISC}M9 9V10M15 9V10M7.5 16L9.5 14.5L12 16.5L14.5 14.5L16.5 16`,
  heart: "M12 21C-5 10 6-2 12 7C18-2 29 10 12 21Z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon ${name}-icon`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
