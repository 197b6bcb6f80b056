// Lets the simulated robot be heard.

import { byId, toast } from "./dom.js";
import { get } from "./link.js";

const ECHO_MS = 400;
const button = byId("sound");
let context;
let playing;
let queue = Promise.resolve();
let hushes = 0;
let soundedAt = -Infinity;

const isOn = () => !button.hidden && button.getAttribute("aria-pressed") === "true";

button.setAttribute("aria-pressed", sessionStorage.getItem("sound") ?? true);
button.onclick = () => {
  button.setAttribute("aria-pressed", !isOn());
  sessionStorage.setItem("sound", isOn());
  hush();
};

// A voice that is not local would send the robot's words to its vendor.
const localVoice = () =>
  window.speechSynthesis?.getVoices().find((each) => each.localService && /^en/.test(each.lang));
localVoice(); // a browser lists its voices only some time after it is first asked

async function play(text, isCurrent) {
  if (!isCurrent()) return;
  context ??= new AudioContext();
  const wave = await (await get("voice", { text })).arrayBuffer();
  const buffer = await context.decodeAudioData(wave);
  if (!isCurrent()) return;
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
  await new Promise((resolve) => (playing.onended = resolve));
  playing = null;
}

export function speak(text) {
  // A browser keeps a page silent until it has been touched.
  if (!text || !isOn() || document.hidden || !navigator.userActivation.hasBeenActive) return;
  const voice = localVoice();
  if (voice) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, pitch: 1.3 }));
    return;
  }
  const before = hushes;
  queue = queue
    .then(() => play(text, () => hushes === before))
    .catch((error) => {
      button.setAttribute("aria-pressed", false);
      toast(error.message);
    });
}

/** Tells whether the page's own voice may still be in the room. */
export function isSounding() {
  if (playing || window.speechSynthesis?.speaking) soundedAt = performance.now();
  return performance.now() - soundedAt < ECHO_MS;
}

export function hush() {
  hushes += 1;
  window.speechSynthesis?.cancel();
  playing?.stop();
}

export function drawVoice({ state }) {
  button.hidden = !state.setup?.simulated;
}
