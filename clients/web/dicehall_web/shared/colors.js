// The colours of seats.

/** @typedef {"red" | "green" | "yellow" | "blue" | "purple" | "orange" | "white" | "black"} Color */

/** Each colour has a shape, for those who cannot tell colours apart. Paths fit a radius of 10. */
export const SHAPES = {
  red: "M0 9C-14 0-8-13 0-5C8-13 14 0 0 9Z",
  green: "M0-10L9 6H-9Z",
  yellow: "M0-10L9 0L0 10L-9 0Z",
  blue: "M-7-7H7V7H-7Z",
  purple: "M0-10L3-3L10-3L4 2L6 9L0 5L-6 9L-4 2L-10-3L-3-3Z",
  orange: "M-8-8H8L2 0L8 8H-8L-2 0Z",
  white: "M-6 0A6 6 0 1 0 6 0A6 6 0 1 0-6 0Z",
  black: "M-2-8H2V-2H8V2H2V8H-2V2H-8V-2H-2Z",
};

/** What can be read on a colour. @param {string} color */
export const inkOn = (color) => (color === "yellow" || color === "white" ? "#40300c" : "#fff");
