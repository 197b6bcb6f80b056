"""Reads a domain from OpenDial's XML format."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from dialogue_manager.errors import (
    DomainError,
    InputError,
    Location,
    UnregisteredFunctionError,
    suggestion,
)
from dialogue_manager.learning.posterior import read_posterior
from dialogue_manager.resources import domain_path
from dialogue_manager.rules.domain import Declaration, Domain, Settings
from dialogue_manager.rules.functions import Function
from dialogue_manager.rules.markup import Element, read_xml
from dialogue_manager.rules.priors import Prior
from dialogue_manager.rules.rule_reader import read_model
from dialogue_manager.rules.variable_reader import read_variable

MAX_BYTES = 5_000_000
MAX_PARTICLE_CELLS = 10_000_000
MAX_IMPORTS = 200
MAX_IMPORT_DEPTH = 10
PRIORS = "priors"

_SECTIONS = (
    *("domain", "import", "settings", "initialstate", "parameters"),
    *("model", "function", "entities"),
)
# OpenDial's settings for its window, its audio and its clock, which change no result here.
IGNORED_SETTINGS = (
    *("connect", "gui", "module", "modules", "monitor", "recording"),
    *("speech_system", "speech_user", "timeout"),
)


def read_domain(
    name_or_path: str | Path,
    functions: Mapping[str, Function] | None = None,
    *,
    parameters: str | Path | None = None,
) -> Domain:
    """Read a domain, given its top file, its folder or a shipped name.

    `parameters` is a parameter file to use in place of the domain's own, or PRIORS for none.
    """
    path = domain_path(name_or_path)
    functions = functions or {}
    settings = Settings()
    declarations: dict[str, Declaration] = {}
    models, entities = [], []
    notes: list[tuple[Location, str]] = []
    imports = _Imports(path)
    for element in imports.sections(path, Location(str(path), 0), ()):
        if element.tag == "model":
            models.append(read_model(element, functions))
        elif element.tag == "settings":
            settings = _settings(element, settings, notes)
        elif element.tag == "entities":
            entities.append(element)
        elif element.tag == "function":
            _require_function(element, functions)
        else:
            element.attributes()
            for variable in element.children("variable"):
                name, content = read_variable(variable)
                is_parameter = element.tag == "parameters"
                declarations[name] = Declaration(content, is_parameter, variable.location)
    _limit_particles(declarations, settings)
    if _is_imported(path, top := path.with_name("domain.xml")):
        notes.append((Location(str(path), 0), f"this is only a part of {top}; did you mean that?"))
    domain = Domain(path, settings, declarations, tuple(models), tuple(notes), tuple(imports.files))
    domain = replace(domain, given_parameters=parameters)
    if entities or domain.naming_setters():
        from dialogue_manager.rules.entity_reader import with_entities

        domain = with_entities(domain, entities)
    if parameters is None:
        return _learned(domain, path.parent / settings.learned) if settings.learned else domain
    return domain if parameters == PRIORS else _learned(domain, Path(parameters).expanduser())


def _is_imported(path: Path, top: Path) -> bool:
    imports = _Imports(top)
    if top != path:
        with suppress(DomainError):
            list(imports.sections(top, Location(str(top), 0), ()))
    return path in imports.files


def _learned(domain: Domain, file: Path) -> Domain:
    at = Location(str(file), 0)
    try:
        posterior = read_posterior(file)
        domain = replace(domain.with_posterior(posterior), files=(*domain.files, file))
    except InputError as error:
        raise DomainError(at, str(error).removeprefix(f"{file}: ")) from None
    if not posterior.marginals.keys() & domain.parameters.keys():
        raise DomainError(at, f"none of its parameters is one of {domain.path}")
    if unused := [name for name in posterior.marginals if name not in domain.parameters]:
        note = f"the domain does not declare {', '.join(unused)}"
        return replace(domain, notes=(*domain.notes, (at, note)))
    return domain


class _Imports:
    """Flattens a top file and all that it imports into one run of sections."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self.files: list[Path] = []
        self._bytes = 0

    def sections(self, path: Path, at: Location, chain: tuple[Path, ...]) -> Iterator[Element]:
        self.files.append(path)
        if path.resolve() in chain:
            cycle = " -> ".join(step.name for step in (*chain, path))
            raise DomainError(at, f"the imports form a cycle: {cycle}; remove this one")
        if len(self.files) > MAX_IMPORTS or len(chain) > MAX_IMPORT_DEPTH:
            raise DomainError(
                at, f"over {MAX_IMPORTS} imports, or nested over {MAX_IMPORT_DEPTH} deep"
            )
        try:
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise DomainError(at, f"the domain's files hold more than {MAX_BYTES:,} bytes")
            root = read_xml(path)
        except OSError as error:
            raise DomainError(at, f"cannot read {path}: {error.strerror}") from None
        if root.tag == "interaction":
            root.fail("this is a recorded dialogue, not a domain; a domain starts with <domain>")
        yield from self._flatten(root, path, (*chain, path.resolve()))

    def _flatten(self, element: Element, path: Path, chain: tuple[Path, ...]) -> Iterator[Element]:
        if element.tag == "import":
            list(element.children())
            yield from self.sections(self._find(element, path), element.location, chain)
        elif element.tag in _SECTIONS and element.tag != "domain":
            yield element
        else:
            element.attributes(optional=("id", "name"))
            for child in element.children(*_SECTIONS):
                yield from self._flatten(child, path, chain)

    def _find(self, element: Element, importer: Path) -> Path:
        href = element.attributes("href")["href"].replace("\\", "/")
        try:
            for folder in (importer.parent, self._top.parent):
                if (folder / href).is_file():
                    return folder / href
        except OSError as error:
            element.fail(f"cannot import '{href[:80]}': {error.strerror}")
        nearby = [file.name for file in importer.parent.glob("*.xml") if file != importer]
        hint = suggestion(href, sorted(nearby)[:20])
        raise DomainError(element.location, f"there is no file '{href}' to import{hint}")


def _settings(element: Element, earlier: Settings, notes: list[tuple[Location, str]]) -> Settings:
    element.attributes()
    values = msgspec.structs.asdict(earlier)
    for child in element.children(*values, *IGNORED_SETTINGS):
        child.attributes()
        text = child.text()
        if child.tag in ("module", "modules") and text:
            note = f"the modules '{text}' are not loaded; pass Python ones to DialogueSystem.load"
            notes.append((child.location, note))
        if child.tag in values:
            try:
                checked = msgspec.convert({child.tag: text}, Settings, strict=False)
            except msgspec.ValidationError as error:
                child.fail(f"<{child.tag}> cannot be '{text}': {str(error).partition(' - at')[0]}")
            values[child.tag] = getattr(checked, child.tag)
    return Settings(**values)


def _limit_particles(declarations: Mapping[str, Declaration], settings: Settings) -> None:
    axes = 0
    for declared in declarations.values():
        axes += declared.content.axes if isinstance(declared.content, Prior) else 0
        if axes * max(settings.samples, settings.discretisation) > MAX_PARTICLE_CELLS:
            problem = f"{axes:,} axes of parameters need over {MAX_PARTICLE_CELLS:,} numbers"
            raise DomainError(declared.location, f"{problem}; lower <samples>")


def _require_function(element: Element, functions: Mapping[str, Function]) -> None:
    name = element.attributes("name")["name"]
    element.text()
    if name not in functions:
        raise UnregisteredFunctionError(element.location, name)
