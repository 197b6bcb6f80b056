// What the page is looking at. Panels read it, and call `change` to alter it.

import { Story } from "./story.js";

export const view = {
  live: new Story(),
  recorded: null,
  state: {},
  selected: null, // the index of a turn, or null to follow the latest
  focus: null, // { variable, value } or { decision, action }: whose rules are shown
};

const panels = [];

export const onChange = (...draws) => panels.push(...draws);

export function change(parts = {}) {
  Object.assign(view, parts);
  const story = view.recorded ?? view.live;
  const isLive = !view.recorded && view.selected === null;
  const turn = story.turns.at(view.selected ?? -1);
  const asked = isLive ? view.state.prompt?.belief : null;
  const outlineOf = (belief) => story.outlines.get(belief?.revision) ?? view.state.outline;
  const belief = asked ?? turn?.belief;
  const decided = asked ?? turn?.decided?.belief;
  const scene = { ...view, story, isLive, turn, asked, belief, decided, outlineOf };
  for (const draw of panels) draw(scene);
}

export const select = (index) => change({ selected: index, focus: null });

export const isParticipant = () =>
  Boolean(view.state.study) && !new URLSearchParams(location.search).has("researcher");
