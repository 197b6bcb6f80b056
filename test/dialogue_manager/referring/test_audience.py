import shutil
from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.authoring.check import check
from dialogue_manager.errors import DomainError
from dialogue_manager.messages import Observation
from dialogue_manager.recording.dialogue import Dialogue, Step
from dialogue_manager.recording.replay import Replay
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.referring.talker import Talker
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.understanding import split

POLICIES = Path(__file__).parents[2] / "data" / "referring-v1"
NUT = '<entity id="nut" jargon="wing nut" descriptive="ring with two ears"/>'
KEY = '<entity id="key" jargon="Allen key" descriptive="bent rod"/>'
ECHO = (
    '<model trigger="u_u"><rule><case><effect>'
    '<set var="u_m" value="{u_u}: turn the {@nut} with the {@key}."/>'
    "</effect></case></rule></model>"
)


def entities(content=NUT + KEY, policy="default"):
    return f'<entities policy="{policy}">{content}</entities>'


def knowledge(system):
    return {name: each for name, each in system.beliefs().items() if name.startswith("knows(")}


@pytest.fixture
def edited(broadband, tmp_path):
    """Read a copy of the broadband domain, with a change to its entities."""
    folder = shutil.copytree(broadband.path.parent, tmp_path / "own")

    def read(old, new):
        path = folder / "entities.xml"
        path.write_text(path.read_text().replace(old, new))
        return read_domain(folder)

    return read


@pytest.mark.parametrize("kind", ["Novice", "Int2", "Expert"])
def test_a_simulated_user_is_talked_to_the_end_and_never_asks_twice(broadband, task, kind):
    system, talker = (
        DialogueSystem(broadband),
        Talker(broadband.lexicon, task.users[kind], Random(1)),
    )
    turn, questions = system.opening, []
    for _ in range(60):
        for act in turn.acts:
            talker.hear(act)
        turn = system.hear(talker.reply())
        questions += [act.action for act in turn.acts if act.action.startswith("Explain")]
        if turn.action == "Finish":
            break
    assert turn.action == "Finish"
    assert len(questions) == len(set(questions)) <= 6
    assert questions or kind == "Expert"


def test_a_copy_learns_by_itself(broadband):
    system = DialogueSystem(broadband)
    before, twin = knowledge(system), system.copy()
    twin.hear("what is a livebox")
    assert knowledge(system) == before != knowledge(twin)
    assert system.hear("yes").wording == DialogueSystem(broadband).hear("yes").wording


def test_a_turn_that_fails_teaches_nothing(broadband):
    def fail(system, updated):
        if "u_m" in updated and "Livebox is" in next(iter(system.belief("u_m"))):
            raise RuntimeError

    system, plain = DialogueSystem(broadband, modules=[fail]), DialogueSystem(broadband)
    with pytest.raises(RuntimeError):
        system.hear("what is a livebox")
    assert system.hear("yes") == plain.hear("yes")
    assert knowledge(system) == knowledge(plain)


def test_an_unlikely_or_unclear_act_is_no_evidence(broadband):
    system = DialogueSystem(broadband)
    before = knowledge(system)
    for heard in {"what is a livebox": 0.3}, {"yes": 0.3}, "bananas", "no":
        system.hear(heard)
    assert knowledge(system) == before


def test_a_reload_keeps_the_evidence_on_the_jargon_that_stays(broadband, edited):
    system = DialogueSystem(broadband)
    for line in "what is a livebox", "yes", "what is that":
        system.hear(line)
    before = knowledge(system)
    system.switch(broadband)
    assert knowledge(system) == before
    edited('<entity id="broadband_cable"', f'{NUT}<entity id="broadband_cable"')
    system.switch(edited('jargon="Livebox"', 'jargon="router"'))
    assert system.belief("knows(wall_phone_socket)") == {"taught": 1}
    assert all(
        system.belief(f"knows({name})").keys() == {"yes", "no"} for name in ("nut", "livebox")
    )
    assert "wall phone socket" in system.hear("say that again").wording


def test_a_reload_can_add_and_remove_all_entities(load):
    bare, full = load().domain, load(entities(), ECHO).domain
    system = DialogueSystem(bare)
    system.switch(full)
    assert knowledge(system).keys() == {"knows(nut)", "knows(key)"}
    assert "@" not in system.hear("go").wording
    system.switch(bare)
    assert not knowledge(system)


LINES = ["yes", "yes", "yes", "no", "what is that", "what is a filter", "use the proper names"]


@settings(max_examples=20)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_taking_the_same_acts_again_gives_the_same_belief(broadband, lines):
    """This is how a restarted manager reads its journal."""
    system = DialogueSystem(broadband)
    again = DialogueSystem(broadband)
    for line in lines:
        turn = system.hear(line)
        assert again.observe({"u_u": line}, acts=turn.acts) == turn
    assert again.beliefs() == system.beliefs()


def test_a_replay_under_another_policy_follows_what_was_really_said(broadband, edited):
    described = edited("<entities ", '<entities policy="descriptive" ')
    system = DialogueSystem(broadband)
    steps = [Step(0, 0.0, None, system.opening.acts)]
    for number, line in enumerate(["yes", "what is a filter", "yes", "yes"], 1):
        steps.append(Step(number, 0.0, Observation({"u_u": line}), system.hear(line).acts))
    replay = Replay(Dialogue(steps), str(described.path))
    for step in steps:
        replay.take(step)
    assert replay.system.belief("u_m") == system.belief("u_m")
    assert replay.system.belief("knows(wall_phone_socket)") == {"yes": 1}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("linear", "ring with two ears with the Allen key"),
        ("bayesian", "wing nut with the bent rod"),
    ],
)
def test_a_policy_file_of_version_1_is_used_and_recorded(load, tmp_path, name, said):
    file = Path(shutil.copy(POLICIES / f"{name}.json", tmp_path))
    system = load(entities(policy=file.name), ECHO)
    assert system.hear("Now").wording == f"Now: turn the {said}."
    setup = describe(system.domain, 0, {}, datetime.now().astimezone())
    file.unlink()
    replay = Replay(Dialogue([Step(0, 0.0, None, ())], setup))
    assert replay.system.hear("Now").wording == f"Now: turn the {said}."


@pytest.mark.parametrize("words", ["{@nut}", "@nut", "@\u2063nut\u2063"])
def test_what_a_user_says_names_no_entity(load, words):
    said = load(entities(policy="jargon"), ECHO).hear(words).wording
    assert said.replace("\u2063", "") == said
    assert said.count("wing nut") == 1


def test_rules_can_test_what_the_user_knows_and_are_then_kept_from_the_nlu(load):
    rule = (
        '<model trigger="u_u"><rule><case><condition><if var="knows(nut)" value="yes"/></condition>'
        '<effect><set var="level" value="high"/></effect></case></rule></model>'
    )
    system = load(entities(policy="jargon"), rule)
    system.hear("hello")
    assert system.belief("level") == {"high": 0.5, "None": 0.5}
    assert split(system.domain)[0] is None


@pytest.mark.parametrize(
    ("sections", "problem"),
    [
        ((ECHO,), r"\{@nut\} needs an <entities>"),
        ((entities(KEY), ECHO), "no entity 'nut'"),
        ((entities(), ECHO.replace("@nut", "@nut.slang")), "no entity 'nut.slang'"),
        ((entities(""),), "lists no <entity>"),
        ((entities(NUT + NUT),), "'nut' already names an entity"),
        ((entities(NUT + KEY.replace("bent rod", "Wing  Nut")),), "already names an entity"),
        ((entities(NUT.replace('"nut"', '"a nut"')),), "cannot be an id"),
        ((entities(NUT.replace("wing nut", " ")),), "'jargon' needs 1 to"),
        ((entities(NUT + '<user id="a" knows="nuts"/>'),), "did you mean 'nut'"),
        ((entities(policy="jargn"),), "did you mean 'jargon'"),
        ((entities(policy="gone.json"),), "gone.json: No such file"),
        ((entities(policy="/policy.json"),), "path from this file"),
        ((entities(policy="domain.xml"),), "not a policy file of version 1"),
        ((entities(NUT, policy="linear.json"),), "learn this policy again"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(load, tmp_path, sections, problem):
    shutil.copy(POLICIES / "linear.json", tmp_path)
    with pytest.raises(DomainError, match=problem):
        load(*sections)


def test_too_many_entities_are_refused(load):
    many = "".join(f'<entity id="e{n}" jargon="j{n}" descriptive="d{n}"/>' for n in range(501))
    with pytest.raises(DomainError, match="at most 500 entities"):
        load(entities(many))


def test_check_warns_of_entities_that_cannot_work(load):
    rules = ECHO.replace("{@key}", "key").replace("</effect>", '<set var="knows(nut)"/></effect>')
    problems = sorted(finding.problem for finding in check(load(entities(), rules).domain))
    assert problems == [
        "<entities> sets 'knows(nut)', and will overwrite this",
        "no wording names this entity; write {@key} in one",
        "nothing sets 'a_u', so nothing shows which terms the user knows",
    ]
