// What the elements and the pages need to know of a game. Types only.

/** @import { ActionJson, GameEventJson, GameJson, GameStateJson, RulesJson } from "dicehall/v1" */
/** @import { PlainKey, Translator } from "../locales/types.js" */
/** @import { Layout, Piece } from "../board/layout.js" */
/** @import { Check } from "../replay/checks.js" */
/** @import { Event, SavedGame } from "../replay/format.js" */
/** @import { Color } from "../shared/colors.js" */

/**
 * @typedef {object} Kind
 * @property {keyof RulesJson} name Its field in `Rules` and `GameState`.
 * @property {string} savedName Its name in a saved file.
 * @property {PlainKey} title
 * @property {(game: GameJson) => PlainKey | undefined} [titleOf] A variant's own title.
 * @property {boolean} draftsMoves A roll's moves can be undone, and are sent together.
 * @property {boolean} tapSelects A tap on a piece only selects it, even if it has just one move.
 * @property {(t: Translator, game: GameJson, piece?: Piece) => string} whyNot Why this piece cannot
 *   move or, with none, why a piece that can move cannot go where it was put.
 * @property {{tall: number, wide: number}} stretch How many times taller than wide, and wider than tall, the board can be.
 * @property {(t: Translator, game: GameJson, viewer: number, ratio: number) => Layout} layout `ratio` is the box's height over its width.
 * @property {(game: GameJson, seat: number) => Color} color The game may hold only its rules.
 * @property {(game: GameJson) => number} diceCount
 * @property {(game: GameJson) => boolean} hasPartners Seats 0 and 2 play against 1 and 3.
 * @property {(game: GameJson, seat: number) => Standing} standing
 * @property {(t: Translator, game: GameJson, seat: number) => string} [progress] In a few words, or none.
 * @property {(t: Translator, game: GameJson, seat: number) => string} [explainSign] A sign on the board that concerns this seat now, if any.
 * @property {(t: Translator, game: GameJson) => string} movePrompt Tells the player that a move is due.
 * @property {(t: Translator, game: GameJson) => unknown[]} modeOf Such as "Quick" and "2 v 2". A falsy one is left out.
 * @property {(t: Translator, game: GameJson, action: ActionJson, seat: number, viewer: number | undefined) => string} caption
 *   A move that the seat could play, such as "token 1 by 3 squares", as the viewer's board shows it.
 * @property {(t: Translator, game: GameJson, event: GameEventJson, events: GameEventJson[], viewer?: number) => unknown[]} tell
 *   The sentences for a roll, a move or a pass. A falsy one is left out.
 * @property {(t: Translator, game: GameJson, events: GameEventJson[], seat: number) => string} [tip]
 *   The rule that the seat's player needs to know just now, if there is one. The events end at the game's version.
 * @property {(t: Translator, event: GameEventJson) => string} [surprise] Why an event did not do what it seems to, if that is so.
 * @property {() => Promise<{rulesText: (t: Translator, game: GameJson) => RulesText}>} loadRules
 * @property {() => Promise<{saved: Saved<any, any, any>}>} loadSaved Only pages that read a file need it.
 * @property {() => Promise<{setups: Setup[]}>} loadSetup Only the start page needs it.
 */

/** @typedef {ByLabel<unknown[]>} RulesText Sentences, by their heading. A falsy one is left out. */

/**
 * @template Value
 * @typedef {Partial<Record<PlainKey, Value>>} ByLabel
 */

/**
 * How a seat is doing. Each field is absent in a game that has no such thing.
 * @typedef {object} Standing
 * @property {number} [place] From 1, once the seat has finished.
 * @property {number} [score]
 * @property {number} [turnsLeft]
 */

/**
 * The game's part of a saved file, and what each event does to its position.
 * @template Position, Move, Rules
 * @typedef {object} Saved
 * @property {number} mostSeats
 * @property {(seats: number, rules: any) => {dice: Check, rules: Record<string, Check>, position: Record<string, Check>, move: Check}} checks
 * @property {(json: any) => PlainKey | false} [foreign] What to say of another program's file of this game.
 * @property {(before: Position, event: Event & {move?: Move}, turn: number, file: SavedGame & {rules: Rules})
 *   => Position} after `turn` is the seat that was on turn before the event.
 * @property {(rules: Rules) => Rules} rules Without what a file has and the API does not send.
 * @property {(position: Position, rules: Rules) => GameStateJson[keyof RulesJson]} board
 * @property {(position: Position) => unknown[]} pieces Where the pieces are, to compare as text.
 * @property {(position: Position, left: number[], reason: string, rules: Rules) => Result} result
 *   `left` is the seats that left, in order, and `reason` is the file's.
 * @property {(move: Move, rules: Rules, before: Position) => ActionJson} action
 */

/**
 * @typedef {object} Result
 * @property {number[]} ranking
 * @property {number[]} winners In ascending order.
 * @property {boolean} isShared The winners are rivals.
 * @property {boolean} isWon A side has finished on the board.
 * @property {number[]} scores
 */

/**
 * A game that the start page offers. The rules of the chosen mode, size and switches are put together.
 * @template [Rules=object]
 * @typedef {object} Setup
 * @property {PlainKey} title
 * @property {string[]} [languages] Their speakers see this game first.
 * @property {() => SVGElement[]} icon On a grid of 15 by 15.
 * @property {{label: PlainKey, about: PlainKey, rules: Rules, isTimed?: boolean}[]} modes The default is first.
 * @property {{seats: number, label?: PlainKey, rules: Rules}[]} sizes
 * @property {ByLabel<Rules>} [switches]
 */

export {};
