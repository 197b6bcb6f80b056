// Streams the browser's microphone to the speech pipeline, while its button is on.

import { byId, toast } from "./dom.js";
import { isOnline, sendSound } from "./link.js";
import { change } from "./view.js";
import { isSounding } from "./voice.js";

const RATE = 16000;
const button = byId("microphone");
const HINTS = {
  off: "Say something to Nao",
  loading: "Loading the speech model…",
  ready: "Listening…",
};
let close = null;
let lastEar;

async function open() {
  if (!navigator.mediaDevices) throw new Error("a browser lends it only to a page on localhost");
  // The recogniser is calibrated on sound that nothing has cleaned or levelled.
  const audio = { echoCancellation: true, noiseSuppression: false, autoGainControl: false };
  const context = new AudioContext({ sampleRate: RATE });
  let stream;
  const release = () => {
    stream?.getTracks().forEach((track) => track.stop());
    context.close();
  };
  try {
    await context.audioWorklet.addModule("static/capture.js");
    stream = await navigator.mediaDevices.getUserMedia({ audio });
    const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = ({ data }) => {
      if (!close) return;
      // Otherwise "Should I turn left?" from the loudspeaker would come back as a command.
      sendSound(isSounding() ? data.fill(0) : data);
      const peak = data.reduce((most, sample) => Math.max(most, sample), 0);
      button.style.setProperty("--level", Math.sqrt(peak / 32767));
    };
    context.createMediaStreamSource(stream).connect(capture);
  } catch (error) {
    release();
    throw error;
  }
  return release;
}

function switchOff() {
  close();
  close = null;
  sendSound(new Int16Array(RATE)); // a second of silence ends the last utterance
  button.setAttribute("aria-pressed", false);
}

let isOpening = false;

button.onclick = async () => {
  if (isOpening) return;
  isOpening = true;
  try {
    if (close) switchOff();
    else close = await open();
    button.setAttribute("aria-pressed", Boolean(close));
  } catch (error) {
    toast(`The microphone cannot be used: ${error.message}`);
  }
  isOpening = false;
  change();
};

/** The microphone is never on while its button is out of sight. */
export function drawMicrophone({ state, recorded }) {
  button.hidden = !state.setup?.listens;
  if (close && state.ear === "failed" && lastEar !== "failed") switchOff();
  lastEar = state.ear;
  byId("utterance").placeholder = close ? HINTS[state.ear] ?? HINTS.loading : HINTS.off;
  const isBetweenDialogues = state.study && state.study.stage !== "dialogue";
  if (close && (recorded || isBetweenDialogues || !isOnline())) switchOff();
}
