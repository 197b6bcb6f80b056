import json
import os
import signal
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from time import sleep

from rosbags.rosbag2 import Reader

from dialogue_manager.errors import InputError
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import read_dialogue
from dialogue_manager.resources import share
from nao_bridge.cli.main import main

VERSION_1 = Path(__file__).parents[1] / "data" / "recording-v1"
FAST = ("--speed", 20, "--no-console", "--json")


def replayed(capsys, *arguments):
    assert main(["replay", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_run_replays_from_its_observations_and_from_its_images(sim, tmp_path, capsys):
    table = (share() / "config" / "table.yaml").read_text()
    (tmp_path / "table.yaml").write_text(table.replace("[0.45, 0.50, 0.0]", "[1.80, 0.50, 0.0]"))
    run = sim("--table", tmp_path / "table.yaml", "--record", tmp_path, "--record-images", *FAST)
    run.type("turn left a little\nturn right a little\ndo you see the red object")
    result = run.result()
    assert result["actions"][-1] == "Say(Confirm)"
    for options in ((), ("--from-images",)):
        report = replayed(capsys, result["recording"], *options)
        assert (report["actions"], report["differences"]) == (result["actions"], [])


def test_a_killed_run_leaves_a_standard_bag_with_no_sound_or_image(sim, tmp_path, capsys):
    run = sim("--record", tmp_path, *FAST)
    run.type("turn left\nhello")
    run.wait_for("[Say(Greet)]")
    while not has_greeting(tmp_path):
        sleep(0.05)
    os.killpg(run.process.pid, signal.SIGKILL)
    run.process.wait()
    report = replayed(capsys, tmp_path)
    assert (report["actions"], report["differences"]) == (["Do(Move(Left))", "Say(Greet)"], [])
    with Reader(next(tmp_path.iterdir())) as reader:
        assert "/odom" in reader.topics
        assert not [name for name in reader.topics if "image" in name or "audio" in name]


def has_greeting(folder):
    with suppress(InputError), closing(Bag(folder)) as bag:
        return any(act.action == "Say(Greet)" for s in read_dialogue(bag).steps for act in s.acts)
    return False


def test_a_replay_reaches_live_topics(outsider, ros_domain, capsys):
    command = [
        Path(sys.executable).with_name("nao-dialogue"),
        "replay",
        VERSION_1,
        "--rate",
        "5",
        "--json",
    ]
    environment = os.environ | {"ROS_DOMAIN_ID": str(ros_domain)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as player:
        actions = outsider.received["action"]
        outsider.wait_until(lambda: "Say(Goodbye)" in str(actions) or player.poll() is not None)
        assert json.load(player.stdout) == replayed(capsys, VERSION_1)
    assert (actions[-1]["action"], actions[-1]["expires"]) == ("Say(Goodbye)", 0)
