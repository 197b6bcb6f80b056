// Moves through the turns of the live dialogue or of a recording.

import { byId, fill, html, whenChanged } from "./dom.js";
import { change, select } from "./view.js";
import { clock } from "./words.js";

const scrubber = byId("scrubber");
let differences = [];

const step = (by) => select(Math.max(0, Math.min(scrubber.max, scrubber.valueAsNumber + by)));

scrubber.oninput = () => step(0);
byId("earlier").onclick = () => step(-1);
byId("later").onclick = () => step(1);
byId("go-live").onclick = () => change({ recorded: null, selected: null, focus: null });
byId("next-difference").onclick = () =>
  select(differences.find((index) => index > scrubber.valueAsNumber) ?? differences[0]);

const drawMarks = whenChanged((recorded) => {
  const turns = recorded?.turns ?? [];
  differences = turns.filter((turn) => turn.replayed).map((turn) => turn.index);
  const left = (index) => `${(100 * index) / Math.max(turns.length - 1, 1)}%`;
  fill(byId("marks"), differences.map((index) => html("i", { style: { left: left(index) } })));
  const button = byId("next-difference");
  button.hidden = !recorded;
  button.disabled = !differences.length;
  button.textContent = differences.length
    ? `Next difference (${differences.length})`
    : "No differences";
});

const drawPosition = whenChanged((turn, first, last, isLive) => {
  scrubber.max = last?.index ?? 0;
  scrubber.value = turn?.index ?? 0;
  const text = turn && `Turn ${turn.belief.turn} of ${last.belief.turn}`;
  byId("position").textContent = text ? `${text} · ${clock(turn.time - first.time)}` : "";
  scrubber.setAttribute("aria-valuetext", text ?? "");
  byId("go-live").setAttribute("aria-pressed", isLive);
  byId("go-live").textContent = isLive ? "Live" : "Back to live";
});

export function drawTimeline({ story, recorded, turn, isLive }) {
  drawMarks(recorded);
  drawPosition(turn, story.turns[0], story.turns.at(-1), isLive);
}
