// <dicehall-review>, as types/review.d.ts describes it.

/** @import { GameJson, SeatAnalysisJson } from "dicehall/v1" */
/** @import { Opened } from "./replay/element.js" */
/** @import { Roll } from "./review/rolls.js" */

import "./locales/en/review.js";
import { articleStyle, SavedGameElement } from "./replay/element.js";
import { historyOf } from "./replay/history.js";
import { Unreadable } from "./replay/problem.js";
import { asFile } from "./replay/save.js";
import "./replay.js";
import { analyze, findOriginal, upload } from "./review/analysis.js";
import { Chart } from "./review/chart.js";
import { advice, seatTable, turningPointList } from "./review/report.js";
import { readRoll, turningPoints } from "./review/rolls.js";
import { reviewShapes, reviewStyle } from "./review/style.js";
import { standInsOf, verdict } from "./review/verdict.js";
import { html } from "./shared/dom.js";
import { define } from "./shared/element.js";
import { parseToken, Service } from "./shared/rpc.js";

export class DicehallReview extends SavedGameElement {
  static observedAttributes = ["address", "token", "game-id", "proof", "messages"];

  /** @type {{game: GameJson, rolls: Roll[], summary: SeatAnalysisJson[], seat?: number, standIns: number[]} | undefined} */
  #analysis;
  /** @type {Chart | undefined} */
  #chart;

  #replay = document.createElement("dicehall-replay");
  #progress = html("progress", { "data-label": "review.analyzing" });
  #verdict = html("p", { class: "verdict", part: "verdict", role: "status" });
  #chartBox = html("div");
  #advice = html("p", { class: "advice", part: "advice", "aria-live": "polite" });
  #board = html(
    "section",
    { class: "board", "data-label": "review.board" },
    this.#replay,
    this.#advice,
  );
  #details = html("div");

  constructor() {
    super({ styles: [articleStyle, reviewStyle], shapes: reviewShapes });
    const save = html("button", {
      part: "save",
      "data-text": "file.save",
      onclick: () => this.save(),
    });
    this.content.append(
      html("div", {}, this.#progress, this.#verdict, this.#chartBox),
      this.#board,
      html("div", {}, this.#details, save),
    );
    this.#replay.setAttribute("part", "replay");
    this.#replay.setAttribute(
      "exportparts",
      "board, caption, controls, seats, seat, on-turn, avatar, name, score",
    );
    this.#replay.addEventListener("dicehall-open", (event) => event.stopPropagation());
    this.#replay.addEventListener("dicehall-step", () => this.#mark());
  }

  translatedCallback() {
    super.translatedCallback();
    this.#replay.messages = this.messages;
    this.#draw();
  }

  clearedCallback() {
    this.#analysis = this.#chart = undefined;
    this.#replay.version = 0;
    this.#progress.hidden = false;
    this.#progress.removeAttribute("value");
    for (const part of [this.#verdict, this.#chartBox, this.#advice, this.#details]) {
      part.replaceChildren();
    }
  }

  /** @param {Opened} opened @param {AbortSignal} signal */
  async openedCallback({ file, blob }, signal) {
    if (!file.outcome) throw new Unreadable("review.active", {}, "GAME_ACTIVE");
    const [address, holder] = [this.serviceAddress, parseToken(this.token)];
    const isOwn = holder?.gameId === file.id;
    const token = holder && !isOwn ? "" : this.token;
    const seat = isOwn ? holder?.seat : undefined;
    if (blob) {
      file = await findOriginal(address, token, file).catch((error) => {
        const send = () => this.load(() => upload(address, token, file), {});
        if (error.reason === "GAME_NOT_FOUND" && !signal.aborted) this.offer("review.upload", send);
        throw error;
      });
    }
    if (signal.aborted) return;
    const game = (await historyOf(file)).game(file.events.length);
    await this.#replay.open(asFile(file));
    this.#replay.board.seat = seat;
    // A table that waited is shown from its start, with everyone seated.
    this.#replay.version = file.events.findIndex((event) => event.start) + 1;

    const service = new Service(address, token);
    const { rolls, summary } = await analyze(service, file.id, signal, (value, max) => {
      Object.assign(this.#progress, { max, value });
    });
    if (signal.aborted) return;
    this.#progress.hidden = true;
    const standIns = standInsOf(file.events);
    this.#analysis = { game, rolls: rolls.map(readRoll), summary, seat, standIns };
    this.#draw();
    this.emit("dicehall-analysis", { summary, message: this.#verdict.textContent ?? "" });
  }

  #draw() {
    if (!this.#analysis) return;
    const { t } = this;
    const { game, rolls, summary, seat, standIns } = this.#analysis;
    const [result, ...reasons] = verdict(t, game, summary, seat, standIns);
    this.#verdict.replaceChildren(html("b", {}, result), ` ${reasons.join(" ")}`);
    if (!rolls.length) return;
    const points = turningPoints(rolls);
    const goTo = (/** @type {number} */ version) => {
      this.#replay.version = version;
      this.#board.scrollIntoView({ block: "nearest" });
    };
    this.#chart = new Chart(t, game, rolls, points, goTo);
    this.#chartBox.replaceChildren(this.#chart.element);
    this.#details.replaceChildren(
      ...turningPointList(t, game, points, goTo),
      ...seatTable(t, game, summary),
    );
    this.#mark();
  }

  /** Makes the chart, the list and the advice follow the board. */
  #mark() {
    if (!this.#analysis) return;
    const { game, rolls, seat } = this.#analysis;
    const { version, board } = this.#replay;
    const roll = rolls.find((each) => each.version === version);
    this.#chart?.moveTo(version);
    board.hint = roll?.isFlawed ? roll.best : [];
    this.#advice.textContent = roll ? advice(this.t, game, roll, seat) : "";
    for (const button of this.#details.querySelectorAll("button")) {
      button.ariaCurrent = Number(button.value) === version ? "true" : null;
    }
  }
}

define("dicehall-review", DicehallReview);
