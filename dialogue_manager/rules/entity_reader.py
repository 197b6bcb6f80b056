"""Reads `<entities>` elements, and finds where a domain's wording names them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dialogue_manager.errors import DomainError, InputError, Location, suggestion
from dialogue_manager.referring.bayes import Bayesian
from dialogue_manager.referring.behaviour import Behaviour
from dialogue_manager.referring.lexicon import Lexicon, plain
from dialogue_manager.referring.marks import MARK
from dialogue_manager.referring.policies import BASELINES, Policy
from dialogue_manager.referring.policy_file import read_policy
from dialogue_manager.referring.task import (
    MAX_ENTITIES,
    MAX_KINDS,
    Entity,
    Instruction,
    Knowledge,
    Task,
)
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.effects import Setter
from dialogue_manager.rules.markup import Element
from dialogue_manager.rules.rule_reader import choice, flag
from dialogue_manager.rules.templates import template
from dialogue_manager.rules.values import Kind, parse

MAX_NAME_CHARACTERS = 200
_Users = dict[str, Knowledge]
_DEFAULTS = {
    "policy": "default",
    "act": "a_u",
    "question": "WhatIs({Entity})",
    "complaint": "Complain",
    "understood": "Confirm",
}


def with_entities(domain: Domain, blocks: Sequence[Element]) -> Domain:
    """Return a domain with the lexicon that its `<entities>` give. Blocks merge."""
    options, chooser = dict(_DEFAULTS), None
    children: list[Element] = []
    for block in blocks:
        options |= (given := block.attributes(optional=_DEFAULTS))
        chooser = block if "policy" in given else chooser
        children += block.children("entity", "user")
    entities, locations = _entities([each for each in children if each.tag == "entity"])
    task = Task(entities, (), {}, {})
    script = tuple(filter(None, (_instruction(each, task) for each in domain.naming_setters())))
    if not entities:
        return blocks[0].fail("<entities> lists no <entity>") if blocks else domain
    users, training = _users([each for each in children if each.tag == "user"], task)
    task = Task(entities, script, users, training)
    policy, files = _policy(options["policy"], chooser or blocks[0], task)
    question, complaint, understood = (
        template(options[name]) for name in ("question", "complaint", "understood")
    )
    lexicon = Lexicon(task, policy, options["act"], question, complaint, understood, locations)
    return replace(domain, lexicon=lexicon, files=(*domain.files, *files))


def _entities(elements: list[Element]) -> tuple[tuple[Entity, ...], dict[str, Location]]:
    entities: list[Entity] = []
    locations = {}
    taken: dict[tuple[bool, str], Location] = {}
    for element in elements[: MAX_ENTITIES + 1]:
        given = element.attributes("id", "jargon", "descriptive", optional=("difficulty",))
        list(element.children())
        name = given["id"]
        if not re.fullmatch(r"\w+", name) or parse(name).kind is not Kind.STRING:
            element.fail(f"'{name[:40]}' cannot be an id: use a word of letters, digits and _")
        for key in "id", "jargon", "descriptive":
            if not 0 < len(given[key]) <= MAX_NAME_CHARACTERS:
                element.fail(f"'{key}' needs 1 to {MAX_NAME_CHARACTERS} characters")
            if first := taken.get(spelling := (key == "id", plain(given[key]))):
                element.fail(f"'{given[key]}' already names an entity, at {first}")
            taken[spelling] = element.location
        if len(entities) == MAX_ENTITIES:
            element.fail(f"a domain may list at most {MAX_ENTITIES} entities")
        level = choice(
            element, "difficulty", given.get("difficulty", "easy"), ("easy", "difficult")
        )
        jargon, descriptive = (" ".join(given[key].split()) for key in ("jargon", "descriptive"))
        entities.append(Entity(name, jargon, descriptive, level == "difficult"))
        locations[name] = element.location
    return tuple(entities), locations


def _users(elements: list[Element], task: Task) -> tuple[_Users, _Users]:
    users: _Users = {}
    training: _Users = {}
    for element in elements:
        given = element.attributes("id", "knows", optional=("training",))
        list(element.children())
        if (name := given["id"]) in users:
            element.fail(f"the user '{name}' is listed twice")
        if len(users) == MAX_KINDS:
            element.fail(f"a domain may list at most {MAX_KINDS} kinds of user")
        try:
            users[name] = task.knowledge(given["knows"].replace(",", " ").split())
        except InputError as error:
            element.fail(str(error))
        if flag(element, given, "training", default=True):
            training[name] = users[name]
    return users, training


def _instruction(setter: Setter, task: Task) -> Instruction | None:
    """Return the entities whose names an assignment leaves to the policy."""
    places = []
    for name, form in MARK.findall(setter.value.source):
        if "{" in name and task.entities:
            continue
        try:
            place = task.place(name)
        except InputError as error:
            problem = str(error) if task.entities else f"{{@{name}}} needs an <entities> element"
            raise DomainError(setter.location, problem) from None
        if not form:
            places.append(place)
    words = len(MARK.sub("x", setter.value.source).split()) - len(places)
    return Instruction(tuple(dict.fromkeys(places)), words) if places else None


def _policy(name: str, element: Element, task: Task) -> tuple[Policy, tuple[Path, ...]]:
    named = {"default": Bayesian(task, Behaviour()), **BASELINES}
    if policy := named.get(name.lower()):
        return policy, ()
    given = Path(name.replace("\\", "/"))
    if not given.suffix:
        element.fail(f"there is no policy '{name[:80]}'{suggestion(name, named)}")
    if given.is_absolute():
        element.fail("give the policy's path from this file, so that a recording can hold both")
    file = Path(element.location.file).parent / given
    try:
        return read_policy(file, task), (file,)
    except InputError as error:
        problem = str(error).removeprefix(f"{file}: ")
        raise DomainError(Location(str(file), 0), problem) from None
