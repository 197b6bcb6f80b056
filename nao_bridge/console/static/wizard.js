// Lets a person choose the robot's actions.

import { byId, fill, html, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { isParticipant, view } from "./view.js";
import { NONE, signed } from "./words.js";

const MOST_OPTIONS = 5;
const [panel, search, list] = ["wizard", "wizard-search", "wizard-list"].map(byId);

function choose(action) {
  send({ kind: "choose", action, ticket: view.state.prompt?.ticket });
  search.value = "";
  search.blur();
  drawList();
}

function option(key, action, utility) {
  return html("button", { "data-key": key, "aria-keyshortcuts": key, onclick: () => choose(action) },
    html("kbd", {}, key),
    html("span", {}, action ?? "No action"),
    utility !== undefined && html("small", {}, signed(utility)));
}

function drawList() {
  const words = search.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const fits = (action) => words.every((word) => action.toLowerCase().includes(word));
  const actions = (view.state.outline?.actions ?? []).filter(fits);
  // Enter takes the first, which must be Do(Move(Left)) rather than Do(Move(Left,Short)).
  if (words.length) actions.sort((a, b) => a.length - b.length);
  list.classList.toggle("searched", words.length > 0);
  fill(list, actions.map((action) =>
    html("button", { "data-key": action, onclick: () => choose(action) }, action)));
}

search.oninput = drawList;
search.onkeydown = (event) => {
  if (event.key === "Enter" && search.value.trim()) list.firstChild?.click();
};

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=range]), select");
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (!panel.offsetParent || isTyping || isCommand || event.repeat) return;
  if (/^\d$/.test(event.key)) panel.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
  if (event.key !== "/") return;
  event.preventDefault();
  search.focus();
});

const drawOptions = whenChanged((belief, prompt, variable) => {
  const decision = belief?.decisions.find(({ candidates }) => variable in (candidates[0]?.action ?? {}));
  const offered = (decision?.candidates ?? []).filter(({ action }) => action[variable] !== NONE);
  const waiting = prompt?.waiting.length ?? 0;
  panel.classList.toggle("asked", waiting > 0);
  byId("wizard-status").textContent =
    ["no utterance waits", "the user waits for you"][waiting] ?? `${waiting} utterances wait`;
  fill(byId("wizard-options"),
    waiting > 0 && option("0", null),
    offered.slice(0, MOST_OPTIONS).map(({ action, utility }, index) =>
      option(String(index + 1), action[variable], utility)));
});

const drawAll = whenChanged(drawList);

export function drawWizard({ state, live }) {
  panel.hidden = state.setup?.manager !== "wizard" || isParticipant();
  if (panel.hidden) return;
  // The rules may have advice on what was not said, such as a movement that failed.
  const last = live.turns.at(-1)?.decided;
  const isOpen = last && live.turns.slice(last.index).every(({ belief }) =>
    !belief.acts.length && !belief.cause?.variables.u_u);
  drawOptions(state.prompt?.belief ?? (isOpen ? last.belief : null), state.prompt, state.outline?.action);
  drawAll(state.outline);
}
