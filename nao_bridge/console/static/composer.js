// Typing to the robot, and the example commands.

import { byId, fill, html, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { change } from "./view.js";

const input = byId("utterance");
let lastSaid = "";

function say(text) {
  change({ selected: null, focus: null });
  return send({ kind: "say", text });
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim() && say(input.value)) [lastSaid, input.value] = [input.value, ""];
};

input.onkeydown = (event) => {
  if (event.key !== "ArrowUp" || input.value) return;
  event.preventDefault();
  input.value = lastSaid;
};

const drawExamples = whenChanged((examples = []) =>
  fill(
    byId("examples"),
    examples.map((text) => html("button", { type: "button", onclick: () => say(text) }, text)),
  ),
);

const drawTask = whenChanged((task) => task && fill(byId("welcome"), task));

export function drawComposer({ state, recorded }) {
  document.body.classList.toggle("reviewing", Boolean(recorded));
  drawExamples(state.setup?.examples);
  drawTask(state.setup?.task);
}
