// The sounds themselves, made of short notes, and the vibration that goes with some.

/** @import { SoundName } from "./sound.js" */

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} [toHz] It slides to this pitch.
 * @property {number} [at] In milliseconds from the start of the sound.
 * @property {number} ms How long it takes to fade.
 * @property {number} [volume]
 * @property {OscillatorType} [wave]
 */

/** A board that catches up shows many events at once, which would add up to a bang. */
const LEAST_GAP_MS = 45;

/** Wood on wood. @param {number} hz @returns {Note[]} */
const knock = (hz, at = 0, volume = 0.2) => [
  { hz, toHz: hz * 0.6, at, ms: 70, volume },
  { hz: hz * 3.7, at, ms: 18, volume: volume / 3, wave: "triangle" },
];

/** @param {number[]} pitches @param {number} gap @param {number} ms @returns {Note[]} */
const tune = (pitches, gap, ms, from = 0) =>
  pitches.map((hz, index) => ({ hz, at: from + index * gap, ms, volume: 0.13, wave: "triangle" }));

/** @type {Record<SoundName, (length: number) => Note[]>} */
const SOUNDS = {
  // It rattles while it tumbles, and the last knock is its landing.
  dice: (length) =>
    [0, 0.14, 0.3, 0.5, 0.75].flatMap((part, index) =>
      knock(800 + Math.random() * 600, part * (length || 160), 0.08 + index * 0.025),
    ),
  step: () => knock(480 + Math.random() * 60),
  kill: () => [...knock(170, 0, 0.35), { hz: 900, toHz: 130, ms: 420, wave: "triangle" }],
  turn: () => tune([659, 988], 90, 320),
  hurry: () => [{ hz: 1175, ms: 90, volume: 0.05, wave: "square" }],
  win: () => [
    ...tune([392, 523, 659, 784, 659], 120, 260),
    ...tune([523, 784, 1047], 0, 1200, 620),
  ],
  end: () => tune([523, 440, 349], 170, 480),
};

/** @type {Partial<Record<SoundName, number[]>>} Milliseconds on and off in turn. */
const VIBRATIONS = { kill: [70], turn: [25], hurry: [15], win: [80, 60, 80, 60, 220] };

/** @type {Map<SoundName, number>} */
const latestStarts = new Map();

/**
 * @param {BaseAudioContext} audio
 * @param {SoundName} name
 * @param {number} delay In milliseconds, as is the length.
 * @param {number} length Of the animation that it goes with.
 */
export function play(audio, name, delay, length) {
  const start = audio.currentTime * 1000 + delay;
  if (Math.abs(start - (latestStarts.get(name) ?? -Infinity)) < LEAST_GAP_MS) return;
  latestStarts.set(name, start);
  for (const note of SOUNDS[name](length)) sound(audio, start, note);
  const pattern = VIBRATIONS[name];
  if (pattern) navigator.vibrate?.([0, Math.round(delay), ...pattern]);
}

/** @param {BaseAudioContext} audio @param {number} start @param {Note} note */
function sound(audio, start, { hz, toHz = hz, at = 0, ms, volume = 0.15, wave = "sine" }) {
  const [from, to] = [(start + at) / 1000, (start + at + ms) / 1000];
  const [source, fader] = [audio.createOscillator(), audio.createGain()];
  source.type = wave;
  source.frequency.setValueAtTime(hz, from).exponentialRampToValueAtTime(toHz, to);
  fader.gain
    .setValueAtTime(0, from)
    .linearRampToValueAtTime(volume, from + 0.004)
    .exponentialRampToValueAtTime(0.001, to);
  source.connect(fader).connect(audio.destination);
  source.start(from);
  source.stop(to);
}
