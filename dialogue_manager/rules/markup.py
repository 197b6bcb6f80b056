"""Strict access to XML: whatever the reader does not expect is an error with file and line."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from lxml import etree

from dialogue_manager.errors import DomainError, Location, suggestion
from dialogue_manager.rules.templates import MAX_SLOTS
from dialogue_manager.rules.values import tidied

MAX_DEPTH = 50
MAX_TEXT = 10_000

_SCHEMA_HINT = "{http://www.w3.org/2001/XMLSchema-instance}"


@dataclass(frozen=True)
class Element:
    """An XML element that knows its file. Names are read in any letter case."""

    _element: etree._Element
    _file: str
    _depth: int = 0

    @property
    def tag(self) -> str:
        return str(self._element.tag).lower()

    @property
    def location(self) -> Location:
        return Location(self._file, self._element.sourceline or 0)

    def fail(self, problem: str) -> NoReturn:
        raise DomainError(self.location, problem)

    def attributes(self, *required: str, optional: Collection[str] = ()) -> dict[str, str]:
        found = {}
        for spelling, value in self._element.items():
            name = spelling.lower()
            if spelling.startswith(_SCHEMA_HINT):
                continue
            if name not in required and name not in optional:
                hint = suggestion(name, [*required, *optional])
                self.fail(f"<{self.tag}> has no attribute '{spelling}'{hint}")
            if name in found:
                self.fail(f"<{self.tag}> has the attribute '{name}' twice")
            found[name] = self._limited(value)
        for name in required:
            if name not in found:
                self.fail(f"<{self.tag}> needs the attribute '{name}'")
        return found

    def children(self, *allowed: str) -> Iterator["Element"]:
        if self._depth >= MAX_DEPTH:
            self.fail(f"elements are nested more than {MAX_DEPTH} deep")
        self._refuse_text(self._element.text, self)
        for node in self._element:
            child = Element(node, self._file, self._depth + 1)
            if child.tag not in allowed:
                hint = suggestion(child.tag, allowed)
                child.fail(f"<{node.tag!s}> does not belong in <{self.tag}>{hint}")
            self._refuse_text(node.tail, child)
            yield child

    def text(self) -> str:
        if len(self._element):
            self.fail(f"<{self.tag}> holds text, not <{self._element[0].tag!s}>")
        return self._limited(self._element.text or "")

    def _limited(self, text: str) -> str:
        if len(text) > MAX_TEXT:
            self.fail(f"a text in <{self.tag}> is longer than {MAX_TEXT:,} characters")
        if text.count("{") > MAX_SLOTS:
            self.fail(f"a text in <{self.tag}> has more than {MAX_SLOTS} slots")
        return tidied(text.strip())

    def _refuse_text(self, text: str | None, near: "Element") -> None:
        if text and text.strip():
            near.fail(f"loose text '{text.strip()[:40]}' in <{self.tag}>; put notes in <!-- -->")


def read_xml(path: Path) -> Element:
    """Return the root of a file, in any encoding that XML allows."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        problem = parser.error_log[0].message.strip() if parser.error_log else error.msg
        line = parser.error_log[0].line if parser.error_log else 1
        raise DomainError(Location(str(path), line), problem + _hint(problem)) from None
    declarations = root.getroottree().docinfo.internalDTD
    undeclared = parser.error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY])
    if undeclared or (declarations is not None and declarations.entities()):
        raise DomainError(Location(str(path), 1), "entities are not allowed; use <import>")
    return Element(root, str(path))


def _hint(problem: str) -> str:
    hints = {
        "Unescaped '<'": "; write it as &lt;",
        "EntityRef": "; write & as &amp;",
        "xmlParseEntityRef": "; write & as &amp;",
        "encoding": "; save the file as UTF-8, or name its encoding in the <?xml ...?> line",
        "declaration allowed only": "; remove what comes before <?xml ...?>",
    }
    return next((hint for cause, hint in hints.items() if cause in problem), "")
