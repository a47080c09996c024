// `tsc` fails here if a declaration and its element differ in a member or in a member's type.

import type { DicehallBoard } from "../dicehall_web/board.js";
import type { DicehallReplay } from "../dicehall_web/replay.js";
import type { DicehallReview } from "../dicehall_web/review.js";
import type { DicehallElement } from "../dicehall_web/shared/element.js";
import type { DicehallTable } from "../dicehall_web/table.js";
import type { DicehallVerify } from "../dicehall_web/verify.js";

type ForSubclasses =
  "content" | "serviceAddress" | "hasToken" | "load" | "offer" | `${string}Callback`;
type Own<Element> = Omit<Element, Exclude<keyof DicehallElement, "messages"> | ForSubclasses>;
type Same<One, Other> = [One, Other] extends [Other, One] ? true : false;
type Holds<Claim extends true> = Claim;

/** `define` adds the string properties, which `tsc` cannot see. A test checks their names. */
type Agrees<Source, Tag extends keyof HTMLElementTagNameMap, Strings extends string = never> = Same<
  Own<Source & Record<Strings, string>>,
  Own<HTMLElementTagNameMap[Tag]>
>;

export type Checks = [
  Holds<Agrees<DicehallBoard, "dicehall-board">>,
  Holds<Agrees<DicehallReplay, "dicehall-replay", "address" | "gameId" | "proof">>,
  Holds<Agrees<DicehallReview, "dicehall-review", "address" | "gameId" | "proof">>,
  Holds<Agrees<DicehallVerify, "dicehall-verify", "address" | "gameId" | "proof">>,
  Holds<Agrees<DicehallTable, "dicehall-table", "address" | "invitation">>,
];
