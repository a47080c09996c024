// Four-player Ludo with kills and blocks, and a state about as large as Dicehall's `LudoState`.
// The peers share these rules. `roll` and `move` return whether the turn has ended.

const TEAMS = ["bl", "br", "tr", "tl"];
const GOAL = 56;

const ringSquare = (seat, progress) =>
  progress < 0 || progress > 50 ? null : (seat * 39 + progress) % 52;

function enemiesAt(G, seat, progress) {
  const square = ringSquare(seat, progress);
  if (square === null) return [];
  return G.tokens.filter((t) => t.id >> 2 !== seat && ringSquare(t.id >> 2, t.progress) === square);
}

function canMove(G, token) {
  if (token.progress < 0 && G.die !== 6) return false;
  const target = token.progress < 0 ? 0 : token.progress + G.die;
  for (let step = token.progress + 1; step <= target; step++) {
    if (step > GOAL || enemiesAt(G, token.id >> 2, step).length > 1) return false;
  }
  return true;
}

const movable = (G, seat) => G.tokens.slice(4 * seat, 4 * seat + 4).filter((t) => canMove(G, t));

const mayMove = (G, seat, id) => G.die && id >> 2 === seat && canMove(G, G.tokens[id]);

const hasWon = (G, seat) => G.tokens.slice(4 * seat, 4 * seat + 4).every((t) => t.ascend);

function spendRoll(G) {
  const endsTurn = G.die !== 6;
  G.die = 0;
  return endsTurn;
}

function roll(G, seat, die) {
  G.die = die;
  return !movable(G, seat).length && spendRoll(G);
}

function move(G, seat, id) {
  const token = G.tokens[id];
  place(token, token.progress < 0 ? 0 : token.progress + G.die);
  for (const enemy of enemiesAt(G, seat, token.progress)) {
    place(enemy, -1);
    G.players[seat].kills++;
  }
  return spendRoll(G);
}

function place(token, progress) {
  const square = ringSquare(token.id >> 2, progress) ?? 0;
  token.progress = progress;
  token.column = square % 15;
  token.row = square >> 2;
  token.active = progress >= 0 && progress < GOAL;
  token.ascend = progress === GOAL;
  return token;
}

const setup = () => ({
  players: TEAMS.map((team) => ({ team, kills: 0 })),
  tokens: Array.from({ length: 16 }, (_, id) => place({ id, team: TEAMS[id >> 2] }, -1)),
  die: 0,
});

module.exports = { setup, roll, move, mayMove, movable, hasWon };
