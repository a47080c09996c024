// Older phones lack the arrays' own method for this.

/** A copy with one item replaced. @type {<Item>(items: Item[], index: number, item: Item) => Item[]} */
export const replaced = (items, index, item) =>
  items.map((each, at) => (at === index ? item : each));
