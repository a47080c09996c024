// <dicehall-board> with every game loaded, so that setting `game` draws at once and makes no call.

import "./games/all.js";

export { DicehallBoard } from "./board/element.js";
