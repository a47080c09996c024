// When the table makes a sound or vibrates, and the button that stops both.

/** @import { Cue } from "../board/scene.js" */

import "../locales/en/table.js";
import { button, html } from "../shared/dom.js";
import { isSilent, rememberSilent } from "../shared/memory.js";
import { HURRY_MS } from "../shared/seats.js";
import { icon } from "./icons.js";

/** @typedef {Cue["name"] | "turn" | "hurry" | "win" | "end"} SoundName */

/** @type {AudioContext | undefined} A browser allows only a few, so all tables share one. */
let audio;
/** @type {typeof import("./synth.js") | undefined} */
let synth;

export class Sound {
  #isSilent = isSilent();
  /** @type {number | undefined} */
  #seatOnTurn;
  #secondsLeft = 0;

  toggle = button(
    { class: "sound", onclick: () => this.#setSilent(!this.#isSilent) },
    icon("sound"),
    icon("silent"),
    html("span", { "data-text": "table.sound" }),
  );

  constructor() {
    this.toggle.ariaPressed = String(!this.#isSilent);
  }

  /** A browser lets sound start only during a tap or a key press, so each of them calls this. */
  wake() {
    if (this.#isSilent || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(console.warn);
    if (synth) return;
    import("./synth.js").then((loaded) => {
      synth = loaded;
    }, console.warn);
  }

  /**
   * A hidden page only calls its player back.
   * @param {SoundName} name
   * @param {number} delay In milliseconds, as is the length.
   */
  play(name, delay = 0, length = 0) {
    if (this.#isSilent || audio?.state !== "running") return;
    if (document.hidden && name !== "turn" && name !== "hurry") return;
    synth?.play(audio, name, delay, length);
  }

  /**
   * Chimes when the turn comes to the player, and ticks through their last seconds.
   * @param {number | undefined} seat The one on turn, if this device plays it.
   * @param {number} msLeft NaN with no clock.
   */
  tick(seat, msLeft) {
    const isOnTurn = seat !== undefined;
    const seconds = isOnTurn && msLeft > 0 && msLeft < HURRY_MS ? Math.ceil(msLeft / 1000) : 0;
    if (isOnTurn && seat !== this.#seatOnTurn) this.play("turn");
    else if (seconds && seconds !== this.#secondsLeft) this.play("hurry");
    [this.#seatOnTurn, this.#secondsLeft] = [seat, seconds];
  }

  /** @param {boolean} silent */
  #setSilent(silent) {
    this.#isSilent = silent;
    this.toggle.ariaPressed = String(!silent);
    rememberSilent(silent);
    this.play("step");
  }
}
