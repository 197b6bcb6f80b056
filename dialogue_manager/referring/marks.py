"""How a wording names an entity: `{@livebox}`, `{@livebox.jargon}` or `{@{X}.descriptive}`.

The reader turns these into marks, with a character that is removed from all input. So what a user
says can never be taken for one.
"""

import re

from dialogue_manager.rules.values import RESERVED

JARGON, DESCRIPTIVE = "jargon", "descriptive"
MARK = re.compile(f"@{RESERVED}(.*?)(?:\\.({JARGON}|{DESCRIPTIVE}))?{RESERVED}", re.DOTALL)
_AUTHORED = re.compile(r"\{@((?:[^{}]|\{[^{}]+\})*)\}")


def marked(source: str) -> str:
    """Return an author's text with marks, which the rules pass on like any other text."""
    return _AUTHORED.sub(f"@{RESERVED}\\1{RESERVED}", source)
