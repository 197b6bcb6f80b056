import json
import stat
from pathlib import Path

import pytest

from nao_bridge.briefing import read_briefing
from nao_bridge.cli.main import main

BAG = Path(__file__).parents[2] / "data" / "recording-v1"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        status = main([*map(str, arguments)])
        return status, *capsys.readouterr()

    return run


def test_a_recording_replays_with_no_difference(command):
    status, output, errors = command("replay", BAG, "--json", "--strict")
    result = json.loads(output)
    assert (status, errors, result["differences"]) == (0, "", [])
    assert result["turns"] > 7


def test_the_domain_is_taken_out_edited_and_compared(command, tmp_path):
    top = command("export", BAG, "--format", "domain", "--out", tmp_path / "d")[1].strip()
    utilities = tmp_path / "d" / "utilities.xml"
    utilities.write_text(utilities.read_text().replace('"theta_confirm_cost"', '"-100"'))
    status, output, _ = command("replay", BAG, "--domain", top, "--strict")
    assert status == 1
    assert "recorded: Should I turn left? [Confirm(Move(Left))]" in output
    assert "utilities.xml:" in output
    assert output.endswith("Differences: 1.\n")


def test_an_export_is_private_never_overwrites_and_can_be_imported(command, tmp_path):
    out = tmp_path / "dialogue.xml"
    assert command("export", BAG, "--out", out)[0] == 0
    assert stat.S_IMODE(out.stat().st_mode) == 0o600
    assert "File exists" in command("export", BAG, "--format", "csv", "--out", out)[2]
    imported = command("import", out, "--domain", "nao", "--record", tmp_path)[1].strip()
    assert command("export", imported, "--format", "opendial")[1] == out.read_text()


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (("replay", BAG, "--rate", "0"), "--rate must be from"),
        (("replay", BAG, "--namespace", "other"), "under other. Topics found"),
        (("replay", BAG, "--from-images"), "--record-images"),
        (("replay", BAG, "--from-sound"), "--record-sound"),
        (("export", BAG, "--format", "domain"), "needs --out"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, problem):
    status, output, errors = command(*arguments)
    assert (status, output, len(errors.splitlines())) == (1, "", 1)
    assert problem in errors


@pytest.mark.parametrize("option", ["--table", "--sound-topic", "--images-topic"])
def test_an_option_that_would_be_ignored_is_refused(command, option):
    status, output, errors = command("replay", BAG, option, "x")
    assert (status, output) == (1, "")
    assert f"{option} has no use without --from-" in errors


def test_one_part_of_a_domain_is_pointed_out(command, tmp_path):
    top = command("export", BAG, "--format", "domain", "--out", tmp_path / "d")[1].strip()
    _, output, errors = command("replay", BAG, "--domain", tmp_path / "d/utilities.xml", "--json")
    assert [f"only a part of {top}" in each for each in json.loads(output)["warnings"]] == [True]
    assert len(errors.splitlines()) == 1


def test_a_recorded_domain_keeps_its_briefing(command, tmp_path):
    command("export", BAG, "--out", xml := tmp_path / "a.xml")
    bag = command("import", xml, "--domain", "broadband", "--record", tmp_path)[1].strip()
    command("export", bag, "--format", "domain", "--out", tmp_path / "d")
    assert read_briefing(tmp_path / "d") == read_briefing("broadband") != {}


def test_a_path_that_is_no_bag_is_named_once(command, tmp_path):
    assert command("replay", tmp_path / "x")[2].endswith(
        f"dialogue: {tmp_path}/x: No such file or directory\n"
    )
