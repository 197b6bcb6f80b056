import numpy as np
import pytest
from domain_text import effect, model, parameter, put, rule, when
from hypothesis import given, settings
from hypothesis import strategies as st
from known_wizard import dialogues

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import InputError, LimitError
from dialogue_manager.inference import reduction
from dialogue_manager.inference.network import Network
from dialogue_manager.learning.corpus import Example, read_corpus
from dialogue_manager.learning.cues import Cue
from dialogue_manager.learning.curves import curves, leave_one_out, rules_trial
from dialogue_manager.learning.imitation import Learner
from dialogue_manager.learning.passes import probability_axes, probed
from dialogue_manager.learning.posterior import read_posterior, write_posterior
from dialogue_manager.learning.source import Source
from dialogue_manager.learning.space import Space
from dialogue_manager.learning.terms import Terms

TRUTH = {"habit": 0.75, "wrong_move": 58.0, "wrong_question": 5.5}
NAO = Source("nao")


def learner(domain, **options):
    return Learner(Source(domain, **options), jobs=1)


def moments(posterior):
    (first, second), others = posterior.marginals["habit"].alphas, posterior.marginals
    share = first / (first + second)
    found = {"habit": (share, (share * (1 - share) / (first + second + 1)) ** 0.5)}
    gaussians = ((name, others[name]) for name in others.keys() - {"habit"})
    return found | {name: (each.means[0], each.variances[0] ** 0.5) for name, each in gaussians}


@pytest.mark.parametrize("slips", [0.0, 0.5])
def test_known_probabilities_and_utilities_are_recovered(small, slips):
    posterior = learner(small).learn(dialogues(small, TRUTH, 700, seed=1, slips=slips))
    for name, (mean, deviation) in moments(posterior).items():
        assert abs(mean - TRUTH[name]) < 3 * deviation < 0.3 * TRUTH[name], name
    # The more that Left is expected, the more a wrong Left must cost to explain the same choices.
    assert posterior.correlation[0, 1] > 0.2


def test_a_few_turns_give_the_exact_posterior(tmp_path):
    rules = rule(when("a_u", "go"), effect(put("a_m", "Go"), util=1))
    asking = rule(effect(put("a_m", "Ask"), util="worth"))
    prior = parameter("worth", "gaussian", mean=0, variance=1)
    (path := tmp_path / "d.xml").write_text(
        f"<domain>{prior}{model('a_u', rules, asking)}</domain>"
    )
    turns = [(0.1, "Ask"), (0.2, "Ask"), (0.5, "Go"), (0.6, "Go"), (0.9, "Ask"), (0.7, "Go")]
    corpus = [tuple(Example({"a_u": {"go": p}}, action, "") for p, action in turns)]
    worth = np.linspace(-5, 5, 10_000)
    density = np.exp(-(worth**2) / 2)
    for chance, action in turns:
        rank = (worth > chance) * 1 if action == "Go" else (worth < chance) * 1 + (worth < 0)
        density *= 0.5**rank + 0.1
    mean = np.average(worth, weights=density)
    learned = learner(path).learn(corpus).marginals["worth"]
    assert learned.means[0] == pytest.approx(mean, abs=0.05)
    assert learned.variances[0] == pytest.approx(np.cov(worth, aweights=density), rel=0.25)


def test_learning_goes_on_from_a_file_and_follows_its_seed(small, tmp_path):
    corpus = dialogues(small, TRUTH, 200, seed=2)
    write_posterior(first := learner(small).learn(corpus[:2]), tmp_path / "p.json")
    assert learner(small).learn(corpus[:2]).marginals == first.marginals
    second = learner(small, parameters=tmp_path / "p.json").learn(corpus[2:])
    assert len(second.history) == 2
    assert all(moments(second)[name][1] < moments(first)[name][1] for name in TRUTH)


def test_a_kept_parameter_is_not_learned(small):
    corpus = dialogues(small, TRUTH, 50, seed=0)
    assert [*learner(small, keep=("habit",)).learn(corpus).marginals] == [*TRUTH][1:]
    with pytest.raises(InputError, match="no parameter 'habbit'; did you mean 'habit'"):
        learner(small, keep=("habbit",)).learn(corpus)


def test_what_cannot_be_learned_from_is_named(small):
    good = Example({"a_u": {"Left": 1.0}}, "Go(Left)", "a:1")
    with pytest.raises(InputError, match=r"a:2: .* no action 'Go\(Lft\)'; did you mean 'Go\(Left"):
        learner(small).learn([(good, good._replace(action="Go(Lft)", location="a:2"))])
    stray = Example({"mood": {"bad": 1.0}}, "Go(Left)", "a:2")
    learner(small).learn([(good, stray)], (warnings := []).append)
    assert warnings == [
        "a:2: the rules do not offer Go(Left) here, so it teaches nothing",
        "a:2: no rule reads mood",
    ]


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Move(Left)", "Stop", "Confirm", "PickUp(Other)"]),
            st.floats(0.2, 0.9),
            st.sampled_from(["None", "Confirm(Move(Left))", "Do(Move(Left))"]),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_each_probe_is_the_engine_under_its_own_parameters(turns):
    domain, space = NAO.read(), Space.of(NAO.read())
    script = tuple(Cue({"a_u": {act: p}}, action, "", True) for act, p, action in turns)
    decision = probed(NAO, tuple(space.mean), script)[-1].decision
    values = Terms(NAO, space).values(decision.terms, space.mean[None])
    axes = probability_axes(domain)
    column = 1 + axes.index(*space.indices(["theta_silent_still"]))

    def best(probe):
        return np.bincount(decision.actions, (decision.weights * values)[:, probe])[1:].max()

    def engine(step):
        point = space.mean + step * np.eye(len(space.mean))[axes[column - 1]]
        sure = space.posterior(point, 1e-8 * space.covariance)
        system = DialogueSystem(domain.with_posterior(sure))
        for cue in script:
            system.observe(cue.observation, acts=cue.acts)
        candidates = system.explain().decisions[0].candidates
        return {each.action["a_m"]: each.utility for each in candidates}

    utilities = engine(0)
    action = max((each for each in utilities if each != "None"), key=utilities.get)
    assert best(0) == pytest.approx(utilities[action], abs=0.05)
    slope = (engine(0.01)[action] - engine(-0.01)[action]) / 0.02
    assert (best(column) - best(0)) / 1e-4 == pytest.approx(slope, rel=0.1, abs=0.1)


def test_the_rules_agree_with_the_wizard_on_dialogues_left_out(shared):
    corpus = read_corpus([shared("wizard-corpus")], NAO.read())
    found = curves({"rules": rules_trial(Learner(NAO))}, leave_one_out(corpus), [100, 706])["rules"]
    assert len(NAO.read().parameters) <= len(Space.of(NAO.read()).mean) <= 60
    assert found[706].turns == 706
    assert found[706].share >= 0.73
    assert found[100].share >= 0.68


def asking_domain(folder, prior, *more, cost="worth", action="a_m"):
    go = rule(when("a_u", "go"), effect(put(action, "Go"), util=1))
    asking = model("a_u", go, rule(effect(put(action, "Ask"), util=cost)))
    (path := folder / "d.xml").write_text(f"<domain>{prior}{asking}{''.join(more)}</domain>")
    return path


WORTH = parameter("worth", "gaussian", mean=0, variance=1)
ASKS_BELOW_06 = [
    tuple(Example({"a_u": {"go": p}}, "Go" if p > 0.6 else "Ask", "") for p in np.r_[0.01:1:60j])
]


@pytest.mark.parametrize(
    ("prior", "cost"),
    [
        (parameter("worth", "gaussian", mean=0, variance=100), "worth"),
        (parameter("worth", "gaussian", mean=0, variance=10_000), "worth"),
        (parameter("worth", "gaussian", mean=0, variance=1e6), "worth"),
        (parameter("worth", "gaussian", mean=50, variance=1e12), "worth"),
        (parameter("worth", "gaussian", mean=0, variance=1e30), "worth"),
        (parameter("worth", "uniform", min=-100, max=100), "worth"),
        (parameter("worth", "gaussian", mean=0, variance=25), "exp(worth)"),
    ],
    ids=range(7),
)
def test_a_vague_prior_does_not_strand_the_fit(tmp_path, prior, cost):
    pupil = learner(asking_domain(tmp_path, prior, cost=cost))
    assert pupil.agreement(pupil.learn(ASKS_BELOW_06), ASKS_BELOW_06).share > 0.95


@pytest.mark.parametrize(("mean", "is_named"), [(0, True), (1, True), (0.3, False)])
def test_a_probability_that_starts_at_a_limit_is_named(tmp_path, mean, is_named):
    wishing = model("a_u", rule(when("a_u", "go"), effect(put("wish", "go"), prob="share")))
    share = parameter("share", "gaussian", mean=mean, variance=1)
    domain = asking_domain(tmp_path, WORTH + share, wishing)
    learner(domain).learn([ASKS_BELOW_06[0][::10]], (warnings := []).append)
    named = f"{domain}:1: the probability share is {mean} at the prior's mean, so it is not learned"
    assert [each.partition(";")[0] for each in warnings] == [named] * is_named


def test_an_action_with_an_open_slot_is_known_even_if_never_offered(tmp_path):
    booking = rule(when("a_u", "To({City})"), effect(put("a_m", "Book({City})"), util=2))
    pupil = learner(asking_domain(tmp_path, WORTH, model("a_u", booking)))
    oslo = Example({"a_u": {"To(Oslo)": 0.9}}, "Book(Oslo)", "a:1")
    corpus, warnings = [(oslo, oslo._replace(action="Book(Bergen)", location="a:2"))], []
    assert pupil.agreement(pupil.learn(corpus, warnings.append), corpus, warnings.append) == (1, 2)
    assert warnings == ["a:2: the rules do not offer Book(Bergen) here, so it teaches nothing"]


def test_a_domain_that_chooses_only_wording_is_told_what_to_set(tmp_path):
    with pytest.raises(InputError, match=r"no utility rule sets a_m; .*<action>u_m"):
        learner(asking_domain(tmp_path, WORTH, action="u_m")).learn(ASKS_BELOW_06)


def test_a_tested_parameter_and_a_repeated_state_are_named(tmp_path):
    opening = rule(when("worth", 0, ">"), effect(put("a_m", "Open"), util=1))
    rings = (Example({"bell": {"ring": 1.0}}, "Open", ""),) * 3
    domain = asking_domain(tmp_path, WORTH, model("bell", opening))
    learner(domain).learn([rings], (warnings := []).append)
    assert warnings == [
        f"{domain}:1: a rule tests or copies worth, so it is not learned",
        "in 2 turns nothing new is observed, so their actions teach nothing",
    ]


def test_a_corpus_may_use_the_domains_own_name_for_the_users_words(tmp_path):
    understanding = model("said", rule(when("said", "walk"), put("a_u", "go")))
    pupil = learner(
        asking_domain(tmp_path, WORTH, "<settings><user>said</user></settings>", understanding)
    )
    (path := tmp_path / "a.jsonl").write_text('{"state": {"said": "walk"}, "action": "Go"}')
    assert pupil.agreement(None, read_corpus([path], pupil.source.read())) == (1, 1)


@pytest.mark.parametrize("limit", ["family", "contraction"])
def test_probes_do_not_push_a_table_past_a_limit(tmp_path, monkeypatch, limit):
    copying = rule(
        when("a_u", "go"),
        effect(put("wish", "go"), prob="habit[0]"),
        effect(put("wish", "stay"), prob="habit[1]"),
    )
    echo = rule(when("wish", "{X}"), effect(put("wish2^p", "{X}"), prob="habit[0]"))
    going = rule(when("wish", "go"), effect(put("a_m", "Go"), util=1))
    habit = parameter("habit", "dirichlet", alpha=(1,) * 30)
    sections = (habit, model("a_u", copying), model("wish", echo), model("wish2", going))
    (path := tmp_path / "d.xml").write_text(f"<domain>{''.join(sections)}</domain>")
    script = (
        Cue({"a_u": {"go": 0.5}}, "None", "", False),
        Cue({"wish2": {"go": 0.9, "stay": 0.1}}, "Go", "", True),
    )

    def weights():
        source = Source(path)
        return probed(source, tuple(Space.of(source.read()).mean), script)[-1].decision.weights

    expected, joint = weights(), Network.joint

    def refusing(network, query):
        if len(query) > 2 and any(len(network.nodes[n].values) == 30 for n in query):
            raise LimitError
        return joint(network, query)

    if limit == "family":
        monkeypatch.setattr(reduction, "MAX_FAMILY_CELLS", 30)
    else:
        monkeypatch.setattr(Network, "joint", refusing)
    assert weights() == pytest.approx(expected)


def test_a_kept_parameter_holds_on_to_what_it_learned_before(small, tmp_path):
    corpus = dialogues(small, TRUTH, 50, seed=0)
    write_posterior(learner(small).learn(corpus), file := tmp_path / "p.json")
    second = learner(small, parameters=file, keep=("habit",)).learn(corpus)
    assert second.marginals["habit"] == read_posterior(file).marginals["habit"]
    assert second.correlation.shape == (3, 3)
