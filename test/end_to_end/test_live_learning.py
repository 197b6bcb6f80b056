from contextlib import closing
from pathlib import Path

from dialogue_manager.learning.live import LiveLearning
from dialogue_manager.learning.posterior import read_posterior
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import read_dialogue
from dialogue_manager.recording.replay import Replay
from nao_bridge.cli.main import main


def test_a_run_learns_each_turn_once_through_a_crash_and_replays_to_the_same(sim, tmp_path):
    file, first = tmp_path / "learned.json", LiveLearning("nao", tmp_path / "first.json")
    run = sim("--learn", file, "--record", tmp_path / "bags", "--speed", 20, "--json")
    run.type("what do you see\nhello")
    run.wait_for("[Say(Greet)]").nodes()["manager"].kill()
    run.wait_for("manager: back at work").type("what do you see\nwhat do you see")
    with closing(Bag(Path(run.result()["recording"]))) as bag:
        dialogue = read_dialogue(bag)
    assert "reloaded" not in run.told
    assert read_posterior(file).history[-1] == "live dialogues"
    assert dialogue.setup.files["given-parameters.json"] == first.file.read_bytes()

    replay = Replay(dialogue)
    for step in dialogue.steps:
        replay.take(step)
    first.save(replay.system)
    assert replay.report.differences == []
    assert first.file.read_text() == file.read_text()


def test_a_baseline_cannot_learn(tmp_path, capsys):
    assert main(["sim", "--manager", "automaton", "--learn", str(tmp_path / "p.json")]) == 1
    assert "--learn is for the rules" in capsys.readouterr().err
