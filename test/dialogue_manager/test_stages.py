import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Action, Belief, Observation, decode, encode
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.stages import ManagerStage, NluStage

UNDERSTANDING = """<model trigger="u_u"><rule><case>
  <condition><if var="u_u" relation="contains" value="left"/></condition>
  <effect><set var="a_u" value="Left"/></effect>
</case></rule></model>"""
DECISION = """<model trigger="{0}"><rule id="obey"><case>
  <condition><if var="{0}" value="Left"/></condition>
  <effect util="5"><set var="a_m" value="Turn"/></effect>
  <effect util="1"><set var="a_m" value="Ask"/></effect>
</case></rule></model>"""


@pytest.fixture
def domain(tmp_path):
    def read(*parts):
        (tmp_path / "domain.xml").write_text(f"<domain>{''.join(parts)}</domain>")
        return read_domain(tmp_path / "domain.xml")

    return read


def manager_of(domain):
    return ManagerStage(domain, 0, "ours", lambda: 105.0)


def test_an_utterance_reaches_the_manager_once_by_way_of_the_nlu(domain):
    whole = domain(UNDERSTANDING, DECISION.format("a_u"))
    nlu, manager = NluStage(whole), manager_of(whole)
    raw = Observation({"u_u": {"go left": 0.75}, "motion": "false"}, "me", 7)
    assert (nlu.wants(raw), manager.wants(raw)) == (True, False)

    read = nlu.interpret(raw, "nlu")
    assert (nlu.wants(read), manager.wants(read)) == (False, True)
    assert read.variables == raw.variables | {"a_u": {"Left": 0.75, "None": 0.25}}
    assert (read.source, read.seq) == ("me", 7)
    turn = manager.observe(read)
    assert manager.actions(turn, read) == [Action(1, 105.0, "Turn", cause=read, run="ours")]


def test_an_utterance_that_comes_with_its_act_skips_the_nlu(domain):
    whole = domain(UNDERSTANDING, DECISION.format("a_u"))
    both = Observation({"u_u": "whatever", "a_u": "Left"})
    assert not NluStage(whole).wants(both)
    assert manager_of(whole).observe(both).action == "Turn"


def test_a_domain_without_separable_nlu_hears_u_u_under_its_own_name(domain):
    whole = domain("<settings><user>words</user></settings>", DECISION.format("words"))
    manager, raw = manager_of(whole), Observation({"u_u": "Left"})
    assert (NluStage(whole).wants(raw), manager.wants(raw)) == (False, True)
    assert manager.observe(raw).action == "Turn"


def test_the_belief_lists_just_the_best_candidates(domain):
    manager = manager_of(domain(DECISION.format("a_u")))
    manager.observe(Observation({"a_u": {"Left": 0.5}}))
    belief = decode(encode(manager.belief(None, candidates=1)), Belief)
    (best,) = belief.decisions[0].candidates
    assert (best.action, best.utility) == ({"a_m": "Turn"}, 2.5)
    assert best.contributions[0].reason.rule == "obey"
    assert belief.beliefs["a_u"]["Left"] == 0.5


def test_a_replayed_observation_is_refused(domain):
    manager = manager_of(domain(UNDERSTANDING, DECISION.format("a_u")))
    replayed = Observation({"u_u": "left"}, run="yesterday")
    assert manager.wants(replayed)
    with pytest.raises(InputError, match="of yesterday"):
        manager.observe(replayed)
