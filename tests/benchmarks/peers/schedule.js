// When each table moves, as in `../schedule.py`. Once the pace has begun, it keeps printing the
// number of moves so far.
const [port, games, pace, leadIn] = process.argv.slice(2).map(Number);
const OPENING_AT_ONCE = 8;
let moves = 0;

/** Tells when all four clients of a table have a version of its game. */
class Table {
  #seen = [-1, -1, -1, -1];
  #version = 0;
  #arrived;

  saw(seat, version) {
    this.#seen[seat] = version;
    if (Math.min(...this.#seen) >= this.#version) this.#arrived?.();
  }

  allHaveIt() {
    if (Math.min(...this.#seen) >= this.#version) return Promise.resolve();
    return new Promise((arrived) => (this.#arrived = arrived));
  }

  move() {
    moves++;
    this.#version++;
    if (!this.play()) throw new Error("a game ended, which thins the load: use fewer --seconds");
    return this.allHaveIt();
  }
}

async function keepMoving(table, firstDueMs) {
  for (let dueMs = firstDueMs; ; dueMs += (1000 * games) / pace) {
    const waitMs = pace ? dueMs - performance.now() : 0;
    await new Promise((go) => (waitMs > 0 ? setTimeout(go, waitMs) : setImmediate(go)));
    await table.move();
  }
}

/**
 * `openTable(port, name, saw)` connects four clients, which call `saw(seat, version)`. It returns a
 * function that sends a random legal move, or returns false if the game has ended.
 */
async function run(openTable) {
  const tables = Array.from({ length: games }, () => new Table());
  const unopened = tables.entries();
  async function openSome() {
    for (const [index, table] of unopened) {
      table.play = await openTable(port, `${process.pid}-${index}`, table.saw.bind(table));
      await table.allHaveIt();
      for (let move = 0; move < leadIn; move++) await table.move();
    }
  }
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, openSome));
  const startMs = performance.now();
  tables.forEach((table, index) => keepMoving(table, startMs + (1000 * index) / pace));
  setInterval(() => console.log(moves), 10);
}

const anyOf = (choices) => choices[Math.floor(Math.random() * choices.length)];

module.exports = { run, anyOf };
