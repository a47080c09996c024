// The replay's slider, buttons and keys, and the timer that plays it.

/** @import { PlainKey, Translator } from "../locales/types.js" */

import "../locales/en/replay.js";
import { html, svg } from "../shared/dom.js";

const STEP_MS = 900;
const SPEEDS = [1, 2, 4, 8];
const ICONS = {
  start: "M5 5h2v14H5zM14 6v12l-7-6zM21 6v12l-7-6z",
  back: "M15.5 4.5l1.8 1.8L11.6 12l5.7 5.7-1.8 1.8L8 12z",
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M8.5 4.5L6.7 6.3 12.4 12l-5.7 5.7 1.8 1.8L16 12z",
  save: "M11 3h2v9l3.2-3.2 1.4 1.4L12 15.8l-5.6-5.6 1.4-1.4L11 12zM5 18h14v2H5z",
  end: "M17 5h2v14h-2zM10 6v12l7-6zM3 6v12l7-6z",
};

/** @type {Record<string, number>} How far each key goes. */
const KEYS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

export class Controls {
  #t;
  #goTo;
  #version = 0;
  #lastVersion = 0;
  #speed = 1;
  /** @type {number | undefined} Set while playing. */
  #timer;

  #slider = html("input", { type: "range", min: 0, "data-label": "replay.slider" });
  #counter = html("span", { class: "counter" });
  #backward = [
    iconButton("replay.toStart", ICONS.start, () => this.#step(-Infinity)),
    iconButton("replay.back", ICONS.back, () => this.#step(-1)),
  ];
  #playButton = iconButton("replay.play", ICONS.play, () => this.#toggle());
  #forward = [
    iconButton("replay.forward", ICONS.forward, () => this.#step(1)),
    iconButton("replay.toEnd", ICONS.end, () => this.#step(Infinity)),
  ];
  #speedButton = html("button", { class: "speed", onclick: () => this.#changeSpeed() });

  element = html(
    "div",
    { class: "controls", part: "controls", dir: "ltr" },
    html("div", {}, this.#slider, this.#counter),
    html("div", {}, ...this.#backward, this.#playButton, ...this.#forward, this.#speedButton),
  );

  /**
   * @param {Translator} t
   * @param {(version: number) => void} goTo It calls `update` if the version changes.
   * @param {() => void} save
   */
  constructor(t, goTo, save) {
    this.#t = t;
    this.#goTo = goTo;
    const saveButton = iconButton("file.save", ICONS.save, save);
    saveButton.setAttribute("part", "save");
    this.#counter.after(saveButton);
    this.#playButton.classList.add("primary");
    this.#slider.addEventListener("input", () => {
      this.#step(this.#slider.valueAsNumber - this.#version);
    });
    this.#drawPlayback();
  }

  /**
   * @param {number} version
   * @param {number} lastVersion
   * @param {string} caption
   */
  update(version, lastVersion, caption) {
    [this.#version, this.#lastVersion] = [version, lastVersion];
    this.#slider.max = String(lastVersion);
    this.#slider.value = String(version);
    this.#slider.ariaValueText = this.#t("replay.position", {
      version,
      last: lastVersion,
      caption,
    });
    this.#counter.textContent = [version, lastVersion]
      .map((each) => this.#t.number(each, { useGrouping: false }))
      .join(" / ");
    // A fixed width keeps the slider still under a finger.
    this.#counter.style.setProperty("min-width", `${2 * String(lastVersion).length + 2}ch`);
    // Not `disabled`, which would take the focus away and the keys with it.
    for (const button of this.#backward) button.ariaDisabled = String(version === 0);
    for (const button of this.#forward) button.ariaDisabled = String(version === lastVersion);
    if (version === lastVersion) this.pause();
    else this.#drawPlayback();
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#drawPlayback();
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const distance = KEYS[event.key];
    if (distance) this.#step(distance);
    else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) this.#toggle();
    else return;
    event.preventDefault();
  }

  /** @param {number} distance */
  #step(distance) {
    this.pause();
    this.#goTo(this.#version + distance);
  }

  #toggle() {
    if (this.#timer || !this.#lastVersion) return this.pause();
    this.#play();
    this.#goTo(this.#version === this.#lastVersion ? 0 : this.#version + 1);
  }

  #play() {
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.#goTo(this.#version + 1), STEP_MS / this.#speed);
    this.#drawPlayback();
  }

  #changeSpeed() {
    this.#speed = SPEEDS[SPEEDS.indexOf(this.#speed) + 1] ?? 1;
    if (this.#timer) this.#play();
    this.#drawPlayback();
  }

  #drawPlayback() {
    const label = this.#t(this.#timer ? "replay.pause" : "replay.play");
    Object.assign(this.#playButton, { title: label, ariaLabel: label });
    this.#playButton
      .querySelector("path")
      ?.setAttribute("d", ICONS[this.#timer ? "pause" : "play"]);
    this.#speedButton.textContent = `${this.#speed}×`;
    this.#speedButton.ariaLabel = this.#t("replay.speed", { speed: this.#speed });
  }
}

/**
 * @param {PlainKey} label
 * @param {string} path
 * @param {() => void} onclick
 */
function iconButton(label, path, onclick) {
  const icon = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  return html("button", { "data-title": label, onclick }, icon);
}
