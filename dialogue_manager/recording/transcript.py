"""A dialogue as a transcript to read, as a table, and as state-action pairs."""

import csv
import io
import json
from collections.abc import Collection, Iterable, Iterator

from dialogue_manager.errors import printable
from dialogue_manager.messages import USER_ACT, UTTERANCE, Variables
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.turn import Act, Distribution

NOTHING = "None"
SYSTEM_ACTION = "a_m"
COLUMNS = "turn,time,source,utterance,confidence,user_act,action,wording,observation"


def values_text(content: str | Distribution) -> str:
    """Return a value, or a distribution as it would be typed."""
    if isinstance(content, str):
        return content
    ranked = sorted(content.items(), key=lambda entry: -entry[1])
    return ", ".join(text if chance == 1 else f"{text} ({chance:.2f})" for text, chance in ranked)


def spoken(acts: Iterable[Act]) -> str:
    """Return what the system said and did."""
    return " ".join(act.text for act in acts if act.text) or "(nothing)"


def as_transcript(dialogue: Dialogue) -> str:
    """Return a line for each observation and each act."""
    lines = []
    if setup := dialogue.setup:
        lines.append(f"Recorded {setup.started} by nao_dialogue {setup.release}, seed {setup.seed}")
    for step in dialogue.steps:
        minutes, seconds = divmod(round(step.time - dialogue.steps[0].time, 1), 60)
        place = f"{step.number:4}  {minutes:02.0f}:{seconds:04.1f}"
        variables = dict(_variables(step))
        if UTTERANCE in variables:
            lines.append(f"{place}  user:   {values_text(variables.pop(UTTERANCE))}")
        seen = "; ".join(f"{name}: {values_text(each)}" for name, each in variables.items())
        lines += [f"{place}          ({seen})"] if seen else []
        lines += [f"{place}  system: {spoken([act])}" for act in step.acts or ()]
    return "".join(f"{printable(line)}\n" for line in lines)


def as_csv(dialogue: Dialogue) -> str:
    """Return a row for each act, and for each turn that has none."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS.split(","))
    for step in dialogue.steps:
        variables = _variables(step)
        words, confidence = _likeliest(variables.get(UTTERANCE))
        source = step.observation.source if step.observation else None
        time = f"{step.time - dialogue.steps[0].time:.3f}"
        observed = [_cell(source), _cell(words), confidence]
        observed += [_cell(_likeliest(variables.get(USER_ACT))[0])]
        whole = json.dumps(variables, ensure_ascii=False) if variables else ""
        for act in step.acts or [Act(None, None)] * bool(variables):
            table.writerow(
                [step.number, time, *observed, _cell(act.action), _cell(act.wording), whole]
            )
            observed, whole = [""] * len(observed), ""
    return text.getvalue()


def as_pairs(dialogue: Dialogue, lasting: Collection[str]) -> str:
    """Return JSON Lines of `state` and `action`, for each utterance and each action.

    A state holds the turn's observation, the last action, and the `lasting` variables.
    """
    return "".join(
        f"{json.dumps({'state': state, 'action': action}, ensure_ascii=False)}\n"
        for _, state, action in pairs(dialogue, lasting)
    )


def pairs(
    dialogue: Dialogue, lasting: Collection[str]
) -> Iterator[tuple[Step, dict[str, Distribution], str]]:
    """Yield each pair's step, state and action."""
    context: dict[str, Distribution] = {}
    for step in dialogue.steps:
        news = {name: completed(content) for name, content in _variables(step).items()}
        context |= {name: news[name] for name in lasting if name in news}
        actions = [act.action for act in step.acts or () if act.action]
        for action in actions or [NOTHING] * (UTTERANCE in news or USER_ACT in news):
            yield step, context | news, action
            news = {}
            if action != NOTHING:
                context[SYSTEM_ACTION] = {action: 1.0}


def _variables(step: Step) -> Variables:
    return step.observation.variables if step.observation else {}


def completed(content: str | Distribution) -> Distribution:
    """Return a value or distribution with its missing mass on None."""
    values = {content: 1.0} if isinstance(content, str) else dict(content)
    if (rest := round(1 - sum(values.values()), 9)) > 0:
        values[NOTHING] = values.get(NOTHING, 0) + rest
    return values


def _likeliest(content: str | Distribution | None) -> tuple[str, float | str]:
    values = {content: 1.0} if isinstance(content, str) else content or {}
    said = [(text, chance) for text, chance in values.items() if text != NOTHING]
    return max(said, key=lambda entry: entry[1], default=("", ""))


def _cell(text: str | None) -> str:
    # A spreadsheet would run such a cell as a formula.
    return f"'{text}" if text and text.lstrip()[:1] in tuple("=+-@") else text or ""
