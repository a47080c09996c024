// Makes up for a service that is older than this client, and ignores fields it does not know.

import { create, isMessage } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import { DicehallError } from "./error.js";
import * as v1 from "./v1/index.js";

// A reply leaves these numbers unset when they have these values.
const DEFAULTS: Record<string, number> = { tokens_to_win: 4, start_on_board: 0, goal_bonus: 56 };

/** The parts of a reply that are looked at here. Each kind of reply has at most one. */
interface Reply {
  game?: v1.Game;
  games?: v1.Game[];
  notices?: v1.Notice[];
}

/** Throws if a new game lacks a rule or setting that its request has. */
export function checkNothingIgnored(request: unknown, reply: object): void {
  const creates = isMessage(request, v1.CreateGameRequestSchema);
  if (!creates && !isMessage(request, v1.ImportGameRequestSchema)) return;
  const { game } = reply as Reply;
  const sent = { rules: creates ? request.rules : undefined, settings: request.settings };
  const [field] = ignored(
    reflect(v1.GameSchema, create(v1.GameSchema, sent)),
    reflect(v1.GameSchema, game),
    "",
  );
  if (!field) return;
  const message = `The service is too old for ${field}, and made game "${game?.id}" without it`;
  const metadata = { field, game_id: game?.id ?? "" };
  throw new DicehallError(message, { code: Code.Unimplemented, metadata });
}

/** Gives each outcome in a reply its `winnerSeats`, which release 1 does not send. */
export function fillWinnerSeats(reply: object): void {
  const { game, games = [game], notices = [] } = reply as Reply;
  const outcomes = [
    ...games.map((each) => each?.state?.outcome),
    ...notices.map(({ kind }) => (kind.case === "result" ? kind.value.outcome : undefined)),
  ];
  for (const outcome of outcomes) {
    if (outcome?.winnerSeat !== undefined && outcome.winnerSeats.length === 0) {
      outcome.winnerSeats = [outcome.winnerSeat];
    }
  }
}

/** Compares which fields are set and not their values, which the service may round or sort. */
function* ignored(sent: ReflectMessage, got: ReflectMessage, prefix: string): Generator<string> {
  for (const field of sent.sortedFields.filter((each) => sent.isSet(each))) {
    const value = sent.get(field);
    const path = prefix + field.name;
    if (field.name === "preset") {
      if (!followsPreset(got.message as v1.LudoRules, value as v1.LudoPreset)) yield path;
    } else if (!got.isSet(field)) {
      if (!isDefault(field.name, value)) yield path;
    } else if (isReflectMessage(value) && !isMessage(value.message, DurationSchema)) {
      yield* ignored(value, got.get(field) as ReflectMessage, `${path}.`);
    }
  }
}

function isDefault(name: string, value: unknown): boolean {
  if (!isReflectMessage(value)) return value === DEFAULTS[name];
  return ["bank", "clock"].includes(name) && !value.fields.some((field) => value.isSet(field));
}

/** A reply has a preset's rules instead of its name. A request may override only the numbers. */
function followsPreset(rules: v1.LudoRules, preset: v1.LudoPreset): boolean {
  return (
    rules.safeSquares &&
    rules.noBlocks &&
    rules.threeSixesForfeit &&
    rules.bonusRollOnKill &&
    rules.bonusRollOnAscend &&
    (rules.oppositeSeats || rules.playerCount !== 2) &&
    (rules.killToEnterHome || ![v1.LudoPreset.MASTER, v1.LudoPreset.QUICK].includes(preset)) &&
    (rules.points !== undefined || preset !== v1.LudoPreset.POINTS)
  );
}
