"""A dialogue to and from OpenDial's `<interaction>` XML."""

import re
from pathlib import Path

from lxml import etree

from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.messages import USER_ACT, UTTERANCE, Observation, Variables, checked
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.transcript import NOTHING, SYSTEM_ACTION
from dialogue_manager.rules.markup import Element, read_xml
from dialogue_manager.rules.variable_reader import read_variable
from dialogue_manager.turn import Act, Distribution

WORDING = "u_m"
MAX_BYTES = 20_000_000
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_interaction(dialogue: Dialogue) -> str:
    """Return the XML. What the user did not say is a `contextTurn`, which OpenDial reads too."""
    root = etree.Element("interaction")
    for step in dialogue.steps:
        if observation := step.observation:
            variables = dict(observation.variables)
            if observation.via:
                variables.pop(USER_ACT, None)  # the domain works it out again
            is_user = UTTERANCE in variables or USER_ACT in variables
            _add_turn(root, "userTurn" if is_user else "contextTurn", variables)
        for act in step.acts or ():
            parts = {WORDING: act.wording, SYSTEM_ACTION: act.action}
            _add_turn(root, "systemTurn", {name: text for name, text in parts.items() if text})
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()


def _add_turn(root: etree._Element, tag: str, variables: Variables) -> None:
    turn = etree.SubElement(root, tag)
    for name, content in variables.items():
        variable = etree.SubElement(turn, "variable", id=_NOT_XML.sub(" ", name))
        for text, chance in ({content: 1.0} if isinstance(content, str) else content).items():
            value = etree.SubElement(
                variable, "value", {} if chance == 1 else {"prob": str(chance)}
            )
            value.text = _NOT_XML.sub(" ", text).strip() or NOTHING


def read_interaction(path: Path) -> Dialogue:
    """Return a file's dialogue. It has no times, so its turns are put a second apart."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise LimitError(f"{path}: the file is larger than {MAX_BYTES:,} bytes")
        root = read_xml(path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if root.tag != "interaction":
        root.fail(f"a recorded dialogue starts with <interaction>, not <{root.tag}>")
    turns: list[tuple[Observation | None, list[Act]]] = [(None, [])]
    lines = [root.location.line]
    warnings: list[str] = []
    is_after_wizard = False
    names = {str(child.tag).lower() for child in root._element}  # noqa: SLF001
    for element in root.children(
        "userturn", "systemturn", "wizard", *(n for n in names if "turn" in n)
    ):
        acts = turns[-1][1]
        if element.tag not in ("wizard", "systemturn"):
            turns.append((_observation(element), []))
            lines.append(element.location.line)
        else:
            values = _assignments(element) if element.tag == "wizard" else _likeliest(element)
            act = Act(*(_value(values.pop(name, None)) for name in (SYSTEM_ACTION, WORDING)))
            if values:
                warnings.append(f"{element.location}: {', '.join(values)} is not an act; left out")
            if (
                acts
                and not acts[-1].wording
                and _words(act, acts[-1], is_after_wizard=is_after_wizard)
            ):
                acts[-1] = Act(acts[-1].action, act.wording)
            elif act.gist:
                acts.append(act)
        is_after_wizard = element.tag == "wizard"
    if turns == [(None, [])]:
        root.fail("the interaction has no turn")
    steps = [Step(n, n, cause, tuple(acts), lines[n]) for n, (cause, acts) in enumerate(turns)]
    return Dialogue(steps, warnings=warnings)


def _words(act: Act, last: Act, *, is_after_wizard: bool) -> bool:
    """Tell whether a system turn only gives the wording of the act before it."""
    return bool(act.wording) and (not act.action or (is_after_wizard and act.gist == last.gist))


def _value(text: str | None) -> str | None:
    return None if not text or text.lower() == "none" else text


def _variables(turn: Element) -> dict[str, Distribution]:
    variables: dict[str, Distribution] = {}
    for variable in turn.children("variable"):
        name, _ = read_variable(variable)
        values = variables[name] = {}
        # The words keep their spelling here, which a domain's values do not.
        for value in variable.children("value"):
            chance = float(value.attributes(optional=("prob",)).get("prob", 1))
            values[value.text()] = values.get(value.text(), 0) + chance
        if (total := sum(values.values())) > 1 + 1e-9:
            variables[name] = {text: chance / total for text, chance in values.items()}
    return variables


def _observation(turn: Element) -> Observation:
    variables: Variables = dict(_variables(turn))
    try:
        return checked(Observation(variables, "interaction"))
    except (InputError, LimitError) as error:
        turn.fail(str(error))


def _likeliest(turn: Element) -> dict[str, str]:
    variables = _variables(turn).items()
    return {name: max(values, key=values.__getitem__) for name, values in variables if values}


def _assignments(wizard: Element) -> dict[str, str]:
    pairs = (part.partition("=") for part in wizard.text().split("^") if part.strip())
    return {name.strip().removesuffix("'"): value.strip() for name, _, value in pairs}
