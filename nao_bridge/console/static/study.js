// What a participant sees before and after each dialogue of a study.

import { byId, fill, html, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { isParticipant } from "./view.js";

const proceed = (stage) => send({ kind: "proceed", stage });

// Finishing cannot be undone, so it takes a second press.
const finish = byId("finish");
const FINISH = finish.textContent;
finish.onclick = () => {
  if (finish.textContent !== FINISH) return proceed("dialogue");
  finish.textContent = "Press again to finish";
  setTimeout(() => (finish.textContent = FINISH), 10_000);
};

function survey({ participant, position, stage, form }) {
  // Answers that are not yet sent outlast a reload of the page.
  const draft = `${participant} ${position} ${stage}`;
  const saved = JSON.parse(sessionStorage.getItem(draft)) ?? {};
  const ratings = ({ currentTarget }) =>
    Object.fromEntries([...new FormData(currentTarget)].map(([name, value]) => [name, Number(value)]));
  const onchange = (event) => sessionStorage.setItem(draft, JSON.stringify(ratings(event)));
  const onsubmit = (event) => {
    event.preventDefault();
    if (send({ kind: "answer", stage, ratings: ratings(event) })) sessionStorage.removeItem(draft);
  };
  const radio = (name, value) => html("input", {
    type: "radio", name, value, required: "", checked: saved[name] === value ? "" : undefined,
  });
  return html("form", { onsubmit, onchange },
    Object.entries(form.questions).map(([name, question]) =>
      html("fieldset", {},
        html("legend", {}, question[stage]),
        question.answers.map((answer, index) => html("label", {}, radio(name, index + 1), answer)))),
    html("button", { class: "primary" }, "Send answers"));
}

function page(study) {
  const { stage, position, dialogues, form } = study;
  const onward = (text) => html("button", { class: "primary", onclick: () => proceed(stage) }, text);
  const isLast = position === dialogues;
  const [title, text, control] = {
    expectations: () => ["Before you begin", form.task, survey(study)],
    briefing: () => [`Dialogue ${position} of ${dialogues}`, form.task, onward("Begin")],
    experience: () => ["How was that dialogue?", "Think only of the last one.", survey(study)],
    pause: () => isLast
      ? ["Thank you", "That was the last dialogue.", onward("End the study")]
      : ["Thank you", "Go on once the robot and the objects are back at the start.", onward("Go on")],
    over: () => (isLast ? ["Thank you", "You can close this page."] : ["One moment", "Nao is getting ready."]),
  }[stage]();
  return [
    html("p", { class: "muted" }, `Participant ${study.participant}`),
    html("h2", { tabindex: -1 }, title),
    html("p", {}, text),
    control,
  ];
}

const draw = whenChanged((study) => {
  const isBetween = isParticipant() && study.stage !== "dialogue";
  document.body.classList.toggle("participant", isParticipant());
  document.body.classList.toggle("between", isBetween);
  document.body.classList.toggle("handing-over", study?.stage === "over");
  document.body.classList.add("known");
  byId("study").hidden = !isBetween;
  finish.hidden = study?.stage !== "dialogue";
  finish.textContent = FINISH;
  if (!isBetween) return;
  fill(byId("study"), page(study));
  byId("study").querySelector("h2").focus();
});

export const drawStudy = ({ state }) => state.setup && draw(state.study);
