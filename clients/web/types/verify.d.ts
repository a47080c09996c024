import { SavedGameElement } from "./saved.js";

/** Checks a game's dice and its result in the browser. It is as tall as its content. */
export class DicehallVerify extends SavedGameElement {}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-verify": DicehallVerify;
  }
}
