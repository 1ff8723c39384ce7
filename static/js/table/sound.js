// Short synthesised sounds, and the vibration that goes with some of them.

import { isOn } from "./settings.js";

// Notes are semitones above A4, one every `beat` seconds.
const SOUNDS = {
  card: { notes: [-14], beat: 0.07, wave: "triangle", slide: 0.4, volume: 0.35, buzz: [8] },
  draw: { notes: [-5], beat: 0.07, slide: 1.7 },
  turn: { notes: [10, 15], beat: 0.09, buzz: [40] },
  tick: { notes: [19], beat: 0.03, volume: 0.1 },
  count: { notes: [3], beat: 0.12 },
  go: { notes: [15], beat: 0.25 },
  no: { notes: [-19, -21], beat: 0.07, wave: "triangle", buzz: [15, 40, 15] },
  skip: { notes: [3, -4], beat: 0.08, wave: "square", volume: 0.05 },
  whirl: { notes: [-2, 5, 10, 5], beat: 0.06, slide: 1.15 },
  blow: { notes: [-9, -14, -21], beat: 0.09, wave: "sawtooth", volume: 0.07, buzz: [70] },
  uno: { notes: [7, 14, 19], beat: 0.09, wave: "triangle", volume: 0.3, buzz: [25, 40, 25] },
  alarm: { notes: [12, 7, 12, 7], beat: 0.13, wave: "square", volume: 0.05, buzz: [120, 60, 120] },
  pop: { notes: [8], beat: 0.05, slide: 1.5, volume: 0.1 },
  won: { notes: [3, 7, 10, 15, 10, 15], beat: 0.12, wave: "triangle", volume: 0.3, buzz: [60, 50, 160] },
  over: { notes: [7, 3, -2], beat: 0.16, wave: "triangle" },
  coins: { notes: [19, 24, 19, 24, 26, 31], beat: 0.08, volume: 0.1 },
};

let audio;

function openAudio() {
  const context = new AudioContext();
  // The first tone of each wave builds that wave's tables, which would otherwise hold up an update.
  for (const type of new Set(Object.values(SOUNDS).map(({ wave = "sine" }) => wave))) {
    setTimeout(() => new OscillatorNode(context, { type }));
  }
  return context;
}

// Some browsers let a page sound only once it has been touched.
function wake() {
  if (!isOn("sound")) return;
  audio ??= openAudio();
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
setTimeout(wake);

export const isAudible = () => audio?.state === "running";

// Building the tones takes a few ms, which the update that asks for them need not wait for.
export const sound = (name, delay = 0) => setTimeout(play, delay, name);

function play(name) {
  if (!isOn("sound") || !isAudible()) return;
  const { notes, beat, wave = "sine", slide = 1, volume = 0.18, buzz } = SOUNDS[name];
  if (buzz && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(buzz);
  notes.forEach((note, place) => {
    const start = audio.currentTime + place * beat;
    const end = start + beat * 2;
    const pitch = 440 * 2 ** (note / 12);
    const tone = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(pitch * slide, end);
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.006).exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}
