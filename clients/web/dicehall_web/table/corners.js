// Tells each seat's card where its corner of the board is. The table's styles do the rest.

/** @import { Layout } from "../board/layout.js" */

/**
 * Each card is `far` or `near`, and `west` or `east`. A row has six columns, of which it takes
 * `--column`. In a list, `--down` is its order from the top.
 * @param {Element} cards
 * @param {Layout} layout
 */
export function placeAtCorners(cards, { tray, width, height }) {
  const seats = [...cards.querySelectorAll("li")].map((card, seat) => {
    const [x = 0, y = 0] = [tray(seat).x - width / 2, tray(seat).y - height / 2].map(Math.round);
    // Of two seats that are level with the middle, the one on the left goes above.
    return { card, x, y, isFar: (y || x) < 0 };
  });
  for (const { card, x, y, isFar } of seats) {
    const row = seats.filter((other) => other.isFar === isFar);
    const before = row.filter((other) => other.x < x).length;
    const column = row.length > 2 ? `${before * 2 + 1} / span 2` : `${x < 0 ? 1 : 4} / span 3`;
    card.classList.add(isFar ? "far" : "near", x < 0 ? "west" : "east");
    card.style.setProperty("--column", column);
    card.style.setProperty("--down", String(y * 2 + Math.sign(x)));
  }
}
