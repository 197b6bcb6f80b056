import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager.errors import InputError
from dialogue_manager.speech.calibration import Calibration, calibration_error
from dialogue_manager.speech.fitting import Example, fit, read_labels
from dialogue_manager.speech.options import ENGINES, SpeechOptions
from dialogue_manager.speech.recogniser import Evidence

GRAMMAR = {"left": "Left", "turn left": "Left", "right": "Right"}
NUMBER = st.floats(-1e4, 1e4)


def test_phrases_of_one_act_add_up_under_the_best_of_them():
    scores = {"left": np.log(0.2), "turn left": np.log(0.4), "right": np.log(0.4)}
    n_best = Calibration("test", 1, 0, {}).n_best(Evidence(scores, {}), GRAMMAR)
    assert n_best == pytest.approx({"turn left": 0.3, "right": 0.2}, abs=2e-4)


@given(st.dictionaries(st.sampled_from(list(GRAMMAR)), NUMBER), NUMBER, st.floats(0.01, 100))
def test_a_list_never_sums_to_more_than_one(scores, cue, temperature):
    calibration = Calibration("test", temperature, 0, {"cue": 1})
    assert 0 <= sum(calibration.n_best(Evidence(scores, {"cue": cue}), GRAMMAR).values()) <= 1


def test_fitting_finds_the_calibration_that_made_the_labels():
    truth, random, examples = Calibration("test", 2, 1, {"cue": 1.5}), np.random.default_rng(0), []
    for left, right, cue in random.normal(0, 3, (3000, 3)):
        evidence = Evidence({"left": left, "right": right}, {"cue": cue})
        n_best = truth.n_best(evidence, GRAMMAR)
        acts = [*map(GRAMMAR.get, n_best), "None"]
        act = random.choice(acts, p=[*n_best.values(), 1 - sum(n_best.values())])
        examples.append(Example(evidence, act))
    found = fit("test", examples, GRAMMAR)
    assert (found.temperature, found.bias, found.weights["cue"]) == pytest.approx((2, 1, 1.5), 0.2)


def spoken_words(telling):
    """Thirty people say "left" and "lift", which the engine scores alike."""
    random = np.random.default_rng(0)
    return [
        Example(
            Evidence({"left": 0}, {}, tuple(random.normal(sign * telling, 1, 80))),
            GRAMMAR.get(text, "None"),
            text,
            f"person {number // 2}",
        )
        for number in range(60)
        for text, sign in (("left", 1), ("lift", -1))
    ]


def test_a_word_that_was_often_recorded_is_known_by_its_sound():
    found = fit("test", spoken_words(0.5), GRAMMAR)
    left, lift = (found.n_best(Evidence({"left": 0}, {}, (v,) * 80), GRAMMAR) for v in (0.5, -0.5))
    assert list(found.words) == ["left"]
    assert left["left"] > 0.9
    assert lift.get("left", 0) < 0.1
    with pytest.raises(InputError, match="another model"):
        found.n_best(Evidence({"left": 0}, {}, (0.0,) * 3), GRAMMAR)


def test_words_that_were_only_learned_by_heart_are_not_trusted():
    examples = spoken_words(0)
    found = fit("test", examples, GRAMMAR)
    assert max(found.n_best(example.evidence, GRAMMAR)["left"] for example in examples) < 0.7


def test_learned_words_do_not_count_in_a_grammar_without_them():
    calibration = Calibration("test", 1, 0, {"familiar": 5}, words={"left": [9, 0]})
    assert calibration.n_best(Evidence({"yes": 0}, {}, (1,)), {"yes": "Yes"}) == {"yes": 0.5}


def test_a_learned_word_settles_what_the_engine_doubts():
    random, scores = np.random.default_rng(0), {"left": 0, "right": 0.1}
    examples = [
        Example(Evidence(scores, {}, tuple(random.normal(mean, 1, 80))), act, text)
        for text, act, mean in [("left", "Left", 1), ("right", "Right", -1), ("oh", "None", 0)] * 30
    ]
    n_best = fit("test", examples, GRAMMAR).n_best(Evidence(scores, {}, (1,) * 80), GRAMMAR)
    assert n_best["left"] > 0.8


def test_the_words_of_a_version_2_file_only_vouch_for_the_engines_best_act():
    calibration = Calibration("test", 1, 0, {"familiar": np.log(4)}, 2, words={"left": [30, 0]})
    for odds, expected in (
        (3, {"left": 0.6, "right": 0.2}),
        (1 / 3, {"left": 0.125, "right": 0.375}),
    ):
        evidence = Evidence({"left": np.log(odds), "right": 0}, {}, (1,))
        assert calibration.n_best(evidence, GRAMMAR) == pytest.approx(expected, abs=2e-4)


def test_a_new_engine_is_heard_before_it_is_calibrated(monkeypatch):
    monkeypatch.setitem(ENGINES, "new", None)
    warnings = []
    calibration = SpeechOptions(engine="new").read_calibration(warnings.append)
    assert calibration.n_best(Evidence({"left": 0}, {"cue": 1}), GRAMMAR) == {"left": 0.5}
    assert ["not calibrated" in text for text in warnings] == [True]


def test_fitting_needs_other_speech_too():
    with pytest.raises(InputError, match="heard in 9 and 0"):
        fit("test", [Example(Evidence({"left": 0}, {}), "Left")] * 9, GRAMMAR)


def test_calibration_error_weighs_bins_by_their_size():
    assert calibration_error([(1.0, True)] * 3 + [(0.4, False)]) == pytest.approx(0.1)


@pytest.mark.parametrize(
    "text",
    [
        "file\ttranscript\na.wav\tTurn left!\na.wav\tbanana\n",
        '\ufeffAct\tFile\r\n\r\n"left"\t a.wav\r\nnone\ta.wav\r\n\t\r\n',
    ],
)
def test_labels_are_transcripts_or_acts(tmp_path, text):
    (tmp_path / "a.wav").touch()
    (path := tmp_path / "index.tsv").write_bytes(text.encode())
    assert [recording.act for recording in read_labels(path, GRAMMAR)] == ["Left", "None"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("file,act\na.wav,Left", "with tabs between"),
        ("file\tact\nb.wav\tLeft", ":2: there is no file called 'b.wav'"),
        ("file\tact\na.wav\tLefft", ":2: .* did you mean 'Left'"),
    ],
)
def test_bad_labels_are_refused(tmp_path, text, problem):
    (tmp_path / "a.wav").touch()
    (path := tmp_path / "index.tsv").write_text(text)
    with pytest.raises(InputError, match=problem):
        read_labels(path, GRAMMAR)
