// An audio worklet that gathers the microphone's sound into blocks of 16-bit samples.

const BLOCK = sampleRate / 10;

class Capture extends AudioWorkletProcessor {
  block = new Int16Array(BLOCK);
  filled = 0;

  process([[channel = []]]) {
    for (const sample of channel) {
      this.block[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled < BLOCK) continue;
      this.port.postMessage(this.block);
      this.filled = 0;
    }
    return true;
  }
}

registerProcessor("capture", Capture);
