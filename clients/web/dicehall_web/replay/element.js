// What the replay, the review and the check share: a game that comes from the service or from a
// file, a notice while there is none, and a way to save it.

/** @import { PlainKey } from "../locales/types.js" */
/** @import { SavedGame } from "./format.js" */
/** @import { History } from "./history.js" */

import "../locales/en/replay.js";
import { html } from "../shared/dom.js";
import { ServiceElement } from "../shared/element.js";
import { PASSING, parseToken } from "../shared/rpc.js";
import { historyOf } from "./history.js";
import { acceptDrops, fileButton } from "./picker.js";
import { explain, Unreadable } from "./problem.js";
import { fetchFile, readFile } from "./read.js";
import { asFile, download } from "./save.js";

/**
 * @typedef {object} Opened
 * @property {SavedGame} file
 * @property {History} history
 * @property {string} proof The player's, if one came with the game.
 * @property {Blob} [blob] Unset if the game came from the service.
 * @property {number} [seat] The viewer's.
 */

const noticeStyle = `
.box { border-radius: 14px; }
.dropping { outline: 3px dashed var(--accent); outline-offset: -3px; }
p { margin: 0; overflow-wrap: anywhere; }
.notice {
  display: grid;
  place-content: center;
  height: 100%;
  min-height: 14rem;
  padding: 1.5rem;
  border: 2px dashed var(--line);
  border-radius: inherit;
  text-align: center;
}
.notice p { max-width: 30rem; line-height: 1.45; }
.notice p:not(:empty), .notice > button { margin: 0 auto 1rem; }
.problem { color: var(--danger); font-weight: 600; }
`;

/** For an element that is read from top to bottom, and is as tall as its text. */
export const articleStyle = `
:host { height: auto; }
.box { height: auto; min-width: 0; contain: none; line-height: 1.45; overflow-wrap: anywhere; }
h2 { margin: 0 0 .5rem; font-size: 1.15em; line-height: 1.2; }
.mark { flex: none; vertical-align: middle; }
`;

export class SavedGameElement extends ServiceElement {
  /** A subclass fills it. It shows while there is a game. */
  content = html("div", { class: "content", hidden: true });

  /** @type {string | undefined} The attributes that the last game was asked for with. */
  #source;
  /** @type {Opened | undefined} */
  #opened;
  /** @type {unknown} Why there is no game. */
  #error;
  /** @type {"loading" | "game" | "problem"} With no error, a problem is that there is no file yet. */
  #showing = "problem";
  #stop = new AbortController();

  #loading = html("p", { role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #remedy = html("button", { class: "primary", hidden: true });
  #invitation = html(
    "div",
    {},
    html("p", { "data-text": "replay.drop" }),
    fileButton("file.choose", (file) => this.open(file)),
  );
  #notice = html(
    "div",
    { class: "notice", part: "notice" },
    this.#loading,
    this.#problem,
    this.#remedy,
    this.#invitation,
  );

  /** @param {ConstructorParameters<typeof ServiceElement>[0]} options */
  constructor(options) {
    super({ ...options, styles: [noticeStyle, ...options.styles] });
    this.box.append(this.content, this.#notice);
    acceptDrops(this.box, (file) => this.open(file));
  }

  get file() {
    return this.#opened && asFile(this.#opened.file, this.#opened.proof);
  }

  /** @param {Blob} blob */
  open(blob) {
    this.#source = this.#sourceNow(); // A token set just before must not take the file's place.
    return this.load(() => readFile(blob), { blob });
  }

  save() {
    const { file } = this;
    if (file) download(file);
  }

  translatedCallback() {
    this.#present(this.#showing);
  }

  updatedCallback() {
    if (!this.isConnected || this.#sourceNow() === this.#source) return;
    this.#source = this.#sourceNow();
    const [address, token] = [this.serviceAddress, this.token];
    const holder = parseToken(token);
    const gameId = holder?.gameId ?? this.getAttribute("game-id")?.trim();
    const read = async () => {
      if (gameId) return fetchFile(address, token, gameId);
      throw new Unreadable("link.incomplete", {}, "BAD_LINK");
    };
    if ((this.hasToken && !token) || gameId === "") this.#clear();
    else if (token || gameId) this.load(read, { seat: holder?.seat });
    else if (this.#showing === "loading") {
      this.#clear();
      this.#present("problem");
    }
  }

  /** The game that was shown is given up. */
  clearedCallback() {}

  /**
   * Shows a game in `content`. What it throws is shown in its place.
   * @param {Opened} _opened
   * @param {AbortSignal} _signal Another game has taken this one's place.
   */
  async openedCallback(_opened, _signal) {}

  /**
   * @param {() => Promise<SavedGame>} read
   * @param {Pick<Opened, "blob" | "seat">} origin
   */
  async load(read, origin) {
    const signal = this.#clear();
    try {
      const file = await read();
      const history = await historyOf(file);
      if (signal.aborted) return;
      const given = this.getAttribute("proof") ?? "";
      const isForAnother = origin.blob && !given.startsWith(file.uid);
      const proof = (!isForAnother && given) || file.proof || "";
      this.#opened = { file, history, proof, ...origin };
      this.#present("game");
      const shown = this.openedCallback(this.#opened, signal);
      const game = history.game(history.lastVersion);
      this.emit("dicehall-open", { game, fromFile: Boolean(origin.blob) });
      await shown;
    } catch (error) {
      if (signal.aborted) return;
      this.clearedCallback();
      this.#error = error;
      const reason = error instanceof Unreadable ? error.reason : "BAD_FILE";
      if (reason in PASSING) this.offer("error.retry", () => this.load(read, origin));
      this.#present("problem");
      this.emit("dicehall-error", { reason, message: explain(this.t, error) });
    }
  }

  /** Puts a button under the problem. @param {PlainKey} label @param {() => void} onclick */
  offer(label, onclick) {
    Object.assign(this.#remedy, { hidden: false, onclick }).dataset.text = label;
    this.t.fill(this.#notice);
  }

  #sourceNow() {
    const [gameId, proof] = [this.getAttribute("game-id"), this.getAttribute("proof")];
    if (!this.hasToken && gameId === null) return undefined;
    return JSON.stringify([this.serviceAddress, this.hasToken && this.token, gameId, proof]);
  }

  /** Gives up the game that is shown or loading, and waits for another. */
  #clear() {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#opened = this.#error = undefined;
    this.#remedy.hidden = true;
    this.clearedCallback();
    this.#present("loading");
    return this.#stop.signal;
  }

  /** @param {"loading" | "game" | "problem"} what */
  #present(what) {
    this.#showing = what;
    this.content.hidden = what !== "game";
    this.#notice.hidden = what === "game";
    this.#invitation.hidden = what === "loading";
    this.#loading.textContent = what === "loading" ? this.t("replay.opening") : "";
    this.#problem.textContent = this.#error ? explain(this.t, this.#error) : "";
  }
}
