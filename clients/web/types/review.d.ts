import { SavedGameElement } from "./saved.js";

/**
 * Says what decided an ended game, beside its replay. The service makes the analysis, so a file is
 * reviewed only if `token` may read its game there. It is as tall as its content.
 */
export class DicehallReview extends SavedGameElement {}

declare global {
  interface HTMLElementTagNameMap {
    "dicehall-review": DicehallReview;
  }
}
