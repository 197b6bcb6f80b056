"""What a domain tells a run about its task, if that is not the one on the table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct, to_builtins

from dialogue_manager.errors import DialogueError, InputError, suggestion
from dialogue_manager.files import read_yaml
from dialogue_manager.resources import domain_path

if TYPE_CHECKING:
    from dialogue_manager.rules.domain import Domain

FILE_NAME = "briefing.yaml"
NO_TASK = f"Talk to Nao. A {FILE_NAME} beside the domain can state the task here."

_Text = Annotated[str, Meta(min_length=1, max_length=1000)]


class _Briefing(Struct, forbid_unknown_fields=True):
    task: _Text
    examples: Annotated[list[_Text], Meta(min_length=1, max_length=20)]
    final_action: _Text | None = None


def read_briefing(domain: object) -> dict[str, Any]:
    """Return the settings for a domain's own task, or none if its task is the one on the table."""
    try:
        top = domain_path(str(domain or "nao"))
    except InputError:
        return {}  # the manager reports it, and may run on another machine
    if (path := top.with_name(FILE_NAME)).is_file():
        briefing = read_yaml(path, _Briefing, as_text=True)
        if (final := briefing.final_action) and (rules := _read(top)):
            _check_action(final, rules, path)
        return {**to_builtins(briefing), "on_table": False}
    if top == domain_path("nao") or not (rules := _read(top)) or _may_move(rules):
        return {}
    return {"examples": [], "on_table": False}


def _read(top: Path) -> "Domain | None":
    from dialogue_manager.rules.reader import PRIORS, read_domain

    try:
        return read_domain(top, parameters=PRIORS)
    except DialogueError:
        return None  # the manager reports it


def _may_move(domain: "Domain") -> bool:
    setters = (each for rule in domain.rules() for each in rule.setters)
    return any("do(" in each.value.source.lower() for each in setters)


def _check_action(action: str, domain: "Domain", path: Path) -> None:
    """Refuse a final action that no rule can choose, since no dialogue would ever be completed."""
    from dialogue_manager.rules.templates import template
    from nao_bridge.moves import gist

    name = domain.settings.action
    setters = (each for rule in domain.rules() for each in rule.setters if not each.negated)
    sources = {each.value.source for each in setters if each.variable.match(name) is not None}
    if all(template(gist(source)).match(gist(action)) is None for source in sources):
        hint = suggestion(action, sorted(sources))
        raise InputError(f"{path}: no rule sets {name} to the final action '{action}'{hint}")
