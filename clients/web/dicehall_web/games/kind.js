// What the elements and the pages need to know of a game. Types only.

/** @import { ActionJson, GameEventJson, GameJson, GameStateJson, RulesJson } from "dicehall/v1" */
/** @import { Layout } from "../board/layout.js" */
/** @import { Check } from "../replay/checks.js" */
/** @import { Event, SavedGame } from "../replay/format.js" */
/** @import { Color } from "../shared/colors.js" */

/**
 * @typedef {object} Kind
 * @property {keyof RulesJson} name Its field in `Rules` and `GameState`.
 * @property {string} savedName Its name in a saved file.
 * @property {string} title
 * @property {(game: GameJson) => string | undefined} [titleOf] A variant's own title.
 * @property {string} piece What a piece is called.
 * @property {boolean} draftsMoves A roll's moves can be undone, and are sent together.
 * @property {{tall: number, wide: number}} stretch How many times taller than wide, and wider than tall, the board can be.
 * @property {(game: GameJson, viewer: number, ratio: number) => Layout} layout `ratio` is the box's height over its width.
 * @property {(game: GameJson, seat: number) => Color} color The game may hold only its rules.
 * @property {(game: GameJson) => number} diceCount
 * @property {(game: GameJson) => boolean} hasPartners Seats 0 and 2 play against 1 and 3.
 * @property {(game: GameJson, seat: number) => Standing} standing
 * @property {(action: ActionJson, nameOf: (seat: number) => string, game: GameJson) => string | undefined} moveWords
 *   What a move does, after "moves" or "move". Undefined for any other action.
 * @property {(game: GameJson, event: GameEventJson, events: GameEventJson[]) => string | undefined} [sequel]
 *   Ends an event's sentence, where the rules made more of it than its action shows.
 * @property {(game: GameJson) => number | undefined} [bonusDue] The length of a move that is owed.
 * @property {(game: GameJson) => Record<string, unknown[]>} rulesText Sentences, by their heading.
 *   A falsy one is left out.
 * @property {() => Promise<{saved: Saved<any, any, any>}>} loadSaved Only pages that read a file need it.
 * @property {() => Promise<{setup: Setup}>} loadSetup Only the start page needs it.
 */

/**
 * How a seat is doing. Each field is absent in a game that has no such thing.
 * @typedef {object} Standing
 * @property {number} [place] From 1, once the seat has finished.
 * @property {number} [score]
 * @property {number} [turnsLeft]
 * @property {string} [progress] In a few words.
 */

/**
 * The game's part of a saved file, and what each event does to its position.
 * @template Position, Move, Rules
 * @typedef {object} Saved
 * @property {number} mostSeats
 * @property {(seats: number, rules: any) => {dice: Check, rules: Record<string, Check>, position: Record<string, Check>, move: Check}} checks
 * @property {(json: any) => string | false} [foreign] What to say of another program's file of this game.
 * @property {(before: Position, event: Event & {move?: Move}, turn: number, file: SavedGame & {rules: Rules})
 *   => Position} after `turn` is the seat that was on turn before the event.
 * @property {(rules: Rules) => Rules} rules Without what a file has and the API does not send.
 * @property {(position: Position, rules: Rules) => GameStateJson[keyof RulesJson]} board
 * @property {(position: Position) => unknown[]} pieces Where the pieces are, to compare as text.
 * @property {(move: Move, rules: Rules, before: Position) => ActionJson} action
 */

/**
 * What the start page offers. The rules of the chosen mode, size and switches are put together.
 * @template [Rules=object]
 * @typedef {object} Setup
 * @property {() => SVGElement[]} icon On a grid of 15 by 15.
 * @property {Record<string, {about: string, rules: Rules, sizes?: Setup<Rules>["sizes"], switches?: Record<string, Rules>}>} modes
 *   By their labels, the default first. A mode may have sizes of its own.
 * @property {Record<string, {seats: number, rules: Rules}>} sizes By their labels.
 * @property {string} defaultSize
 */

export {};
