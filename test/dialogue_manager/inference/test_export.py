import pytest
from domain_text import effect, initial, model, put, rule, when
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader

from dialogue_manager import DialogueSystem


def marginal(network, name, **evidence):
    factor = VariableElimination(network).query([name], evidence, show_progress=False)
    return {v: p for v, p in zip(factor.state_names[name], factor.values, strict=True) if p > 1e-12}


@pytest.fixture
def system(load):
    return load(
        initial("rain", {"yes": 0.2, "no": 0.8}),
        initial("words", {"go (left)": 0.5, "go, left": 0.3, "æ": 0.2}),
        initial("sure", {"[a, b]": 1}),
        model(
            "rain",
            rule(when("rain", "yes"), effect(put("wet^p", "true"), prob=0.9)),
            rule(when("words", "æ"), effect(put("wet^p", "true"), prob=0.5)),
        ),
    )


def test_the_model_has_the_beliefs_and_their_dependencies(system):
    network = system.to_pgmpy()
    assert network.check_model()
    for name, belief in system.beliefs().items():
        assert marginal(network, name) == pytest.approx(belief)
    assert marginal(network, "wet^p", rain="yes", words="æ")["true"] == pytest.approx(0.95)


def test_bif_reads_back_with_plain_and_distinct_names(system):
    network = BIFReader(string=system.to_bif()).get_model()
    assert marginal(network, "words") == pytest.approx({"go_left": 0.5, "go_left_": 0.3, "_": 0.2})
    assert marginal(network, "sure") == {"a_b": 1}
    assert marginal(network, "wet_p")["true"] == pytest.approx(1 - 0.82 * 0.9)
    assert marginal(network, "wet_p", rain="no", words="_")["true"] == pytest.approx(0.5)


def test_the_nao_domain_exports_in_mid_dialogue():
    system = DialogueSystem.load("nao")
    system.hear({"turn left": 0.45, "turn right": 0.2})
    network = system.to_pgmpy()
    for name, belief in system.beliefs().items():
        assert marginal(network, name) == pytest.approx(belief, abs=1e-9)
