// Synthesised sounds, and the vibration that goes with some of them.

import { isOn } from "./settings.js";

// An instrument is a wave or noise, through a filter that sweeps from one frequency to another. `partials` are
// multiples of the pitch, and a note slides to `slide` times its pitch while it rings.
export const SNAP = { wave: "noise", filter: ["bandpass", 2600, 900], ring: 0.07, volume: 0.6 };
export const SWISH = { wave: "noise", filter: ["bandpass", 600, 4200], attack: 0.08, ring: 0.22, volume: 0.35 };
export const CYMBAL = { wave: "noise", filter: ["highpass", 5000, 7000], ring: 0.9, volume: 0.16 };
export const DRUM = { wave: "triangle", slide: 0.35, ring: 0.3, volume: 0.6 };
export const WOOD = { partials: [1, 4], ring: 0.14, volume: 0.2 };
export const BELL = { partials: [1, 2, 2.76], ring: 0.7, volume: 0.13, echo: true };
const BRASS = {
  wave: "sawtooth",
  partials: [1, 1.006],
  filter: ["lowpass", 3600, 700],
  attack: 0.025,
  ring: 0.3,
  volume: 0.11,
  echo: true,
};
export const HORN = { ...BRASS, ring: 1.1 };
const WHISTLE = { partials: [1, 1.02], slide: 1.12, attack: 0.02, ring: 0.3, volume: 0.16 };

// A part is an instrument, its notes in semitones above A4, the seconds between them, and when it comes in.
export const SOUNDS = {
  card: [
    [SNAP, [0]],
    [{ ...DRUM, ring: 0.09, volume: 0.3 }, [-14]],
  ],
  draw: [[SWISH, [0]]],
  turn: [[BELL, [10, 15], 0.09]],
  tick: [[{ ...WOOD, ring: 0.06 }, [19]]],
  toll: [
    [WOOD, [0]],
    [DRUM, [-21]],
  ],
  count: [[WOOD, [3]]],
  go: [
    [BRASS, [3, 10, 15]],
    [DRUM, [-17]],
  ],
  no: [[WOOD, [-14, -16], 0.08]],
  skip: [
    [WOOD, [3, -4], 0.09],
    [SNAP, [0]],
  ],
  whirl: [
    [SWISH, [0, 0], 0.14],
    [WOOD, [-2, 5, 10, 5], 0.06],
  ],
  jump: [
    [SWISH, [0]],
    [BRASS, [7, 14], 0.07],
  ],
  pop: [[{ ...WOOD, slide: 1.5 }, [8]]],
  heartbeat: [[DRUM, [-22, -25, -22, -25], 0.19]],
  blow: [
    [DRUM, [-14, -19], 0.12],
    [SNAP, [0, 0], 0.12],
  ],
  threat: [
    [BRASS, [-21, -20, -19], 0.1],
    [HORN, [-30, -18, -12], 0, 0.3],
    [DRUM, [-19], 0, 0.3],
  ],
  slam: [
    [{ ...DRUM, ring: 0.7 }, [-17]],
    [CYMBAL, [0]],
    [SNAP, [0, 0, 0, 0], 0.08, 0.15],
  ],
  uno: [
    [BRASS, [-2, 2, 5]],
    [HORN, [3, 7, 10], 0, 0.17],
    [BELL, [22, 27], 0.08, 0.17],
    [DRUM, [-14, -14], 0.17],
  ],
  caught: [
    [WHISTLE, [24, 24, 26], 0.13],
    [BRASS, [-9, -8], 0, 0.4],
  ],
  bluff: [
    [SNAP, [0, 0], 0.11],
    [BRASS, [-2, -3, -4], 0.17, 0.2],
    [{ ...HORN, slide: 0.9 }, [-5], 0, 0.71],
  ],
  honest: [
    [SNAP, [0, 0], 0.11],
    [BELL, [3, 7, 10, 15], 0.07, 0.2],
  ],
  alarm: [
    [BELL, [12, 8, 12, 8, 12, 8], 0.16],
    [HORN, [-24, -17]],
  ],
  won: [
    [BRASS, [-2, 3, 7, 10], 0.11],
    [HORN, [-9, 7, 10, 15], 0, 0.5],
    [BELL, [22, 27, 31, 34], 0.09, 0.5],
    [CYMBAL, [0], 0, 0.5],
    [DRUM, [-17, -17], 0.5],
  ],
  went_out: [
    [DRUM, [-17]],
    [CYMBAL, [0]],
    [BRASS, [10, 7], 0.16],
    [HORN, [-9, -2, 3], 0, 0.32],
  ],
  over: [[BELL, [7, 3, -2], 0.18]],
  coins: [[BELL, [19, 24, 19, 24, 26, 31], 0.08]],
};

export const BUZZES = {
  card: [8],
  turn: [40],
  no: [15, 40, 15],
  blow: [70],
  threat: [30, 60, 30, 60, 120],
  slam: [180],
  uno: [25, 40, 25],
  caught: [40, 40, 40, 40, 90],
  bluff: [70, 60, 70],
  alarm: [120, 60, 120],
  won: [60, 50, 160],
};

let audio;
let output;
let echo;
let noise;

function openAudio() {
  audio = new AudioContext();
  // Several sounds at once would otherwise clip.
  output = new DynamicsCompressorNode(audio, { threshold: -12 });
  output.connect(audio.destination);
  echo = new GainNode(audio, { gain: 0.25 });
  echo.connect(new DelayNode(audio, { delayTime: 0.13 })).connect(output);
  noise = new AudioBuffer({ length: 2 ** 14, sampleRate: audio.sampleRate });
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
    0,
  );
  // The first tone of each wave builds that wave's tables, which would otherwise hold up an update.
  for (const type of ["sine", "triangle", "sawtooth"]) setTimeout(() => new OscillatorNode(audio, { type }));
}

// Some browsers let a page sound only once it has been touched.
export function wake() {
  if (!isOn("sound")) return;
  if (!audio) openAudio();
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);

export const isAudible = () => audio?.state === "running";

// Building the tones takes a few ms, which the update that asks for them need not wait for.
export const sound = (name, delay = 0) => setTimeout(play, delay, name);

function sourceOf({ wave = "sine", slide = 1 }, pitch, start, end) {
  if (wave === "noise") return new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
  const tone = new OscillatorNode(audio, { type: wave });
  tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * slide, end);
  return tone;
}

function strike(instrument, note, start) {
  const { partials = [1], filter, attack = 0.004, ring, volume } = instrument;
  const end = start + ring;
  const level = new GainNode(audio, { gain: 0 });
  level.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume / partials.length, start + attack)
    .exponentialRampToValueAtTime(0.001, end);
  level.connect(output);
  if (instrument.echo) level.connect(echo);
  const input = filter ? new BiquadFilterNode(audio, { type: filter[0] }) : level;
  if (filter) {
    input.frequency.setValueAtTime(filter[1], start).exponentialRampToValueAtTime(filter[2], end);
    input.connect(level);
  }
  for (const partial of partials) {
    const source = sourceOf(instrument, 440 * 2 ** (note / 12) * partial, start, end);
    source.connect(input);
    source.start(start);
    source.stop(end);
  }
}

function play(name) {
  if (!isOn("sound") || !isAudible()) return;
  if (BUZZES[name] && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZES[name]);
  const now = audio.currentTime;
  for (const [instrument, notes, beat = 0, from = 0] of SOUNDS[name]) {
    for (const [place, note] of notes.entries()) strike(instrument, note, now + from + place * beat);
  }
}
