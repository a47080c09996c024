// What a message and a translator are. Types only: the English catalogues decide the keys.

/**
 * @typedef {typeof import("./en/common.js").default
 *   & typeof import("./en/console.js").default
 *   & typeof import("./en/lobby.js").default
 *   & typeof import("./en/ludo.js").default
 *   & typeof import("./en/replay.js").default
 *   & typeof import("./en/result.js").default
 *   & typeof import("./en/review.js").default
 *   & typeof import("./en/rules.js").default
 *   & typeof import("./en/start.js").default
 *   & typeof import("./en/table.js").default
 *   & typeof import("./en/trictrac.js").default
 *   & typeof import("./en/verify.js").default} English
 */

/** @typedef {keyof English} Key */
/** @typedef {string | number | readonly (string | number)[]} Value An array is joined with "and". */
/** @typedef {Record<string, Value>} Values */

/**
 * @template Text
 * @typedef {Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never} Placeholders
 */

/**
 * The values that a message needs. Plural forms need a `count`, unless they have an `ordinal`.
 * @template Message
 * @typedef {Message extends string ? Placeholders<Message>
 *   : "ordinal" extends Placeholders<Message[keyof Message]> ? Placeholders<Message[keyof Message]>
 *   : Placeholders<Message[keyof Message]> | "count"} Needs
 */

/** @typedef {{[K in Key]: [Needs<English[K]>] extends [never] ? K : never}[Key]} PlainKey It needs no values. */

/**
 * @template {Key} K
 * @typedef {[Needs<English[K]>] extends [never] ? [values?: Values]
 *   : [values: Record<Needs<English[K]>, Value> & Values]} ValuesFor
 */

/**
 * @typedef {object} Tools
 * @property {string} language The one that is really spoken.
 * @property {"ltr" | "rtl"} dir
 * @property {string} edition It changes whenever any of the words may have.
 * @property {(tag: string, messages?: import("../../types/element.js").Messages) => Promise<void>} choose
 *   Loads a language, and speaks it from then on. It never fails.
 * @property {<Module>(loading: Promise<Module>) => Promise<Module>} load
 *   Waits for an `import()`, and then for the translations of the catalogues that came with it.
 *   If the script does not come, the error's `reason` is LOAD_FAILED.
 * @property {(root: ParentNode) => void} fill Writes the words of `data-text`, `data-label` and `data-title`.
 * @property {(text: string) => string} isolate Keeps someone else's text from turning a sentence round.
 * @property {(number: number, options?: Intl.NumberFormatOptions) => string} number
 * @property {(items: readonly (string | number)[], type?: Intl.ListFormatType) => string} list
 *   With "and", unless the type is "disjunction" for "or", or "unit" for commas alone.
 */

/** @typedef {(<K extends Key>(key: K, ...values: ValuesFor<K>) => string) & Tools} Translator */

export {};
