// Two soft notes that call a player back when their move has come.

const KEY = "tavola.sound";
const NOTES_HZ = [660, 880];
const NOTE_S = 0.14;
const RING_S = 0.5;

/** @type {AudioContext | null} */
let speaker = null;

export const soundIsOn = () => localStorage.getItem(KEY) === "on";

/** @param {boolean} on */
export function setSound(on) {
  localStorage.setItem(KEY, on ? "on" : "off");
  chime();
}

export function chime() {
  // Before the first click a browser would hold the notes back, and play them late.
  if (!soundIsOn() || !navigator.userActivation.hasBeenActive) return;
  speaker ??= new AudioContext();
  speaker.resume();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = speaker.currentTime + index * NOTE_S;
    const note = new OscillatorNode(speaker, { frequency });
    const volume = new GainNode(speaker);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + RING_S);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(start + RING_S);
  }
}
