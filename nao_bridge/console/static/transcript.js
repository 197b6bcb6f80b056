// The dialogue, a line for each turn. A click shows the turn as it was.

import { byId, fill, html, whenChanged } from "./dom.js";
import { isParticipant, select } from "./view.js";
import { NONE, actsText, percent, ranked } from "./words.js";

const box = byId("transcript");
const elements = new WeakMap();
let shown = { story: null, lines: 0 };

function heard({ u_u: words, a_u: acts }) {
  if (!words && !acts) return null;
  const said = ranked(words ?? acts).filter(([text]) => text !== NONE);
  const [act] = words && acts ? ranked(acts).filter(([text]) => text !== NONE) : [];
  return html("span", { class: "bubble user" },
    said.slice(0, 4).map(([text, chance], rank) =>
      html("span", { class: rank ? "rival researcher" : "said" }, text,
        chance < 1 && html("small", { class: "researcher" }, ` ${percent(chance)}`))),
    !said.length && "…",
    act && html("code", { class: "researcher" }, act[0]));
}

function sensed(variables) {
  const { motion, outcome, carried, ...rest } = variables;
  if (outcome) return `move ended: ${ranked(outcome)[0]?.[0]}`;
  if (motion === "true") return "moving";
  const parts = Object.entries(Object.keys(rest).length ? rest : variables);
  return parts.map(([name, content]) => `${name} ${ranked(content)[0]?.[0] ?? NONE}`).join(", ");
}

const isQuiet = ({ belief, replayed }) =>
  belief && !belief.acts.length && !replayed && !belief.cause?.variables.u_u && !belief.cause?.variables.a_u;

/** Names what a quiet turn observed. Of several in a row with one name, only the last is listed. */
const subject = (line) => line && isQuiet(line) && Object.keys(line.belief.cause?.variables ?? {}).join();

function turnLine(turn) {
  const { cause, acts } = turn.belief;
  const user = cause && heard(cause.variables);
  const kind = `turn ${isQuiet(turn) ? "quiet researcher" : ""} ${turn.replayed ? "differs" : ""}`;
  const onclick = () => isParticipant() || select(turn.index);
  return html("button", { class: kind, tabindex: -1, onclick },
    user ?? html("span", { class: "event researcher" }, cause ? sensed(cause.variables) : "start"),
    acts.map(({ action, wording }) =>
      html("span", { class: `bubble nao ${wording ? "" : "researcher"}` },
        wording && html("span", { class: "said" }, wording),
        action && html("code", { class: "researcher" }, action))),
    user && !acts.length && html("span", { class: "event researcher" }, "no action"),
    turn.replayed && html("span", { class: "replayed" }, `Replay: ${actsText(turn.replayed)}`));
}

function drawLines(story) {
  if (shown.story !== story) {
    shown = { story, lines: 0 };
    fill(byId("lines"));
  }
  for (let index = shown.lines; index < story.lines.length; index++) {
    const [before, line] = [story.lines[index - 1], story.lines[index]];
    if (subject(line) && subject(line) === subject(before)) elements.get(before).classList.add("outdated");
    elements.set(line, line.belief ? turnLine(line) : html("p", { class: "note" }, line.text));
    byId("lines").append(elements.get(line));
  }
  shown.lines = story.lines.length;
  byId("welcome").hidden = Boolean(story.recording);
}

const draw = whenChanged((story, _count, waiting, selected) => {
  drawLines(story);
  fill(byId("pending"), (waiting ?? []).map((observation) => heard(observation.variables)));
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!selected) return box.scrollTo(0, box.scrollHeight);
  const element = elements.get(selected);
  element.setAttribute("aria-current", true);
  const top = element.offsetTop - box.scrollTop;
  if (top < 0 || top + element.offsetHeight > box.clientHeight) {
    box.scrollTo(0, element.offsetTop - box.clientHeight / 3);
  }
});

new ResizeObserver(() => {
  if (!box.querySelector("[aria-current]")) box.scrollTo(0, box.scrollHeight);
}).observe(box);

export function drawTranscript({ story, state, recorded, isLive, turn }) {
  draw(story, story.lines.length, recorded ? null : state.prompt?.waiting, isLive ? null : turn);
}
