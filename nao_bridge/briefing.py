"""What a domain tells a run about its task, if that is not the one on the table."""

from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from dialogue_manager.errors import InputError
from dialogue_manager.files import read_yaml
from dialogue_manager.resources import domain_path

FILE_NAME = "briefing.yaml"

_Text = Annotated[str, Meta(min_length=1, max_length=1000)]


class _Briefing(Struct, forbid_unknown_fields=True):
    task: _Text
    examples: Annotated[list[_Text], Meta(min_length=1, max_length=20)]
    final_action: _Text


def read_briefing(domain: object) -> dict[str, Any]:
    """Return the settings in the file beside a domain, or none if there is no such file."""
    try:
        path = domain_path(str(domain or "nao")).with_name(FILE_NAME)
    except InputError:
        return {}  # the manager reports it, and may run on another machine
    return to_builtins(read_yaml(path, _Briefing, as_text=True)) if path.is_file() else {}
