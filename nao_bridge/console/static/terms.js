// What the robot thinks the user knows: a bar for each term of the domain's jargon.

import { bar } from "./beliefs.js";
import { byId, fill, whenChanged } from "./dom.js";
import { isParticipant } from "./view.js";
import { percent } from "./words.js";

function term([variable, jargon], beliefs) {
  const { yes = 0, taught = 0 } = beliefs[variable] ?? {};
  return bar({
    key: variable,
    name: jargon,
    figure: taught ? "taught" : percent(yes),
    to: yes + taught,
    kind: taught ? "chosen" : yes < 0.5 ? "loss" : "",
  });
}

const draw = whenChanged((belief, outline, isOffTable) => {
  const terms = Object.entries(outline?.terms ?? {});
  document.body.classList.toggle("with-terms", terms.length > 0);
  document.body.classList.toggle("off-table", isOffTable && (terms.length > 0 || isParticipant()));
  fill(byId("terms"), belief && terms.map((each) => term(each, belief.beliefs)));
});

export const drawTerms = ({ belief, outlineOf, state, recorded }) =>
  draw(belief, outlineOf(belief), state.setup?.on_table === false && !recorded);
