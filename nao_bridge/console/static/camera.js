// The camera's image, with the markers that perception finds in it.

import { byId, fill, svg, whenChanged } from "./dom.js";
import { markerName } from "./words.js";

const WIDTH = 320;
const canvas = byId("frame");

/** A frame is its width and height, 16 bits each, and then red, green and blue for each pixel. */
export function showFrame(buffer) {
  const [width, height] = new Uint16Array(buffer, 0, 2);
  const colours = new Uint8Array(buffer, 4);
  const image = new ImageData(width, height);
  const pixels = image.data.fill(255);
  for (let from = 0, to = 0; from < colours.length; to += 4) {
    pixels[to] = colours[from++];
    pixels[to + 1] = colours[from++];
    pixels[to + 2] = colours[from++];
  }
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

const drawDetections = whenChanged((detections = {}) =>
  fill(byId("detections"), Object.entries(detections).map(([name, place]) => {
    const [x, y, side] = place.map((share) => share * WIDTH);
    const reach = 0.65 * side + 3;
    return [
      svg("rect", { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach, rx: 4 }),
      svg("text", { x, y: y > reach + 20 ? y - reach - 5 : y + reach + 15 }, markerName(name)),
    ];
  })),
);

const drawNote = whenChanged((isLive) => {
  byId("camera-note").textContent = isLive ? "" : "live, not of this turn";
  byId("camera").classList.toggle("elsewhen", !isLive);
});

export function drawCamera({ state, isLive }) {
  drawDetections(state.outlook?.detections);
  drawNote(isLive);
}
