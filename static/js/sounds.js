// Quiet sounds, made on the spot. Nothing is made until the table's switch is on.

import { main } from "./page.js";

let audio = null;

// A browser lets sound start only in answer to a tap or a key.
export function listenForSoundSwitch() {
  const wake = ({ target }) => {
    if (!window.AudioContext || (main.dataset.sound !== "on" && !target.closest("#sound-switch")))
      return;
    audio = audio ?? new AudioContext();
    audio.resume().catch(() => {});
  };
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, wake, true);
}

function fading(source, loudness, delay, seconds) {
  const start = audio.currentTime + delay;
  const gain = audio.createGain();
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(loudness, start + 0.006);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  return gain;
}

function tone(hertz, delay, seconds, loudness) {
  const source = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  source.connect(fading(source, loudness, delay, seconds));
}

function rustle(hertz, seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
  source.connect(filter).connect(fading(source, 0.14, 0, seconds));
}

function tune(notes, gap, seconds = 0.35, loudness = 0.06) {
  for (const [place, hertz] of notes.entries()) tone(hertz, place * gap, seconds, loudness);
}

const SOUNDS = {
  card: () => rustle(2200, 0.09),
  chip: () => tune([2900, 3700], 0.035, 0.04, 0.04),
  win: () => tune([523, 784], 0.1),
  grand: () => tune([523, 659, 784, 1047], 0.085),
  turn: () => tune([659, 880], 0.07),
  push: () => tune([440], 0),
  lose: () => tune([294, 220], 0.13),
};

export function sound(name) {
  if (audio && main.dataset.sound === "on") SOUNDS[name]();
}
