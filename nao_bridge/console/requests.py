"""What a page may ask of the console."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Count, Name, Rating


class _Request(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    pass


class Say(_Request, frozen=True):
    """An utterance, or an N-best list as it is typed."""

    text: str


class Stop(_Request, frozen=True):
    """The stop button."""


class Choose(_Request, frozen=True):
    """The wizard's action, or None for no action. `ticket` is that of the prompt, if any."""

    action: Name | None
    ticket: Count | None = None


class Answer(_Request, frozen=True):
    """A survey's answers. `stage` guards against a second tab that still shows an older one."""

    stage: str
    ratings: Annotated[dict[str, Rating], Meta(max_length=100)]


class Proceed(_Request, frozen=True):
    """The wish to leave a stage of the study that has no survey."""

    stage: str


Request = Say | Stop | Choose | Answer | Proceed


def read_request(text: str) -> Request:
    """Return the request in some JSON."""
    try:
        request: Request = msgspec.json.decode(text, type=Request)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"the console cannot read this request: {error}") from None
    return request
