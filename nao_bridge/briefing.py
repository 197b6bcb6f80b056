"""What a domain tells a run about its task, if that is not the one on the table."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from dialogue_manager.errors import DialogueError, InputError
from dialogue_manager.files import read_yaml
from dialogue_manager.resources import domain_path

FILE_NAME = "briefing.yaml"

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
        return {**to_builtins(read_yaml(path, _Briefing, as_text=True)), "on_table": False}
    if top == domain_path("nao") or _may_move(top):
        return {}
    task = f"Talk to {top.name}. A {FILE_NAME} beside it can state the task here."
    return {"task": task, "examples": [], "on_table": False}


def _may_move(top: Path) -> bool:
    from dialogue_manager.rules.reader import read_domain

    try:
        rules = read_domain(top).rules()
    except DialogueError:
        return True  # the manager reports it
    return any("do(" in each.value.source.lower() for rule in rules for each in rule.setters)
