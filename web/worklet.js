// Hands the microphone's samples to the page, in blocks of about 40 ms.

registerProcessor("tap", class extends AudioWorkletProcessor {
  block = new Float32Array(2048);
  filled = 0;

  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    for (const sample of samples ?? []) {
      this.block[this.filled++] = sample;
      if (this.filled < this.block.length) continue;
      this.port.postMessage(this.block);
      this.filled = 0;
    }
    return true;
  }
});
