import json
from datetime import datetime

import pytest

from dialogue_manager.learning import charts
from dialogue_manager.recording.dialogue import write_dialogue
from dialogue_manager.recording.interaction import read_interaction
from dialogue_manager.recording.snapshot import describe
from dialogue_manager.recording.writer import new_bag
from nao_bridge.cli.main import main

TURNS = [
    ("hello", 0.8, "Say(Greet)"),
    ("turn left", 0.9, "Do(Move(Left))"),
    ("go forward", 0.3, "None"),
    ("turn right", 0.6, "Confirm(Move(Right))"),
    ("yes", 0.9, "Do(Move(Right))"),
]


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, turns in {"a": TURNS, "b": TURNS[:3], "odd": [*TURNS[:1], ("hi", 1, "Fly")]}.items():
        lines = (json.dumps({"state": {"u_u": {u: p}}, "action": a}) for u, p, a in turns)
        (tmp_path / f"{name}.jsonl").write_text("\n".join(lines))

    def run(*arguments):
        return main(["learn", "wizard", *arguments, "--jobs", "1"]), *capsys.readouterr()

    return run


def test_what_is_learned_is_written_plotted_and_loaded(command, tmp_path, capsys):
    options = ("--out", "p.json", "--credit", "a test", "--plots", "plots", "--json")
    status, output, errors = command("a.jsonl", "--test", "b.jsonl", *options)
    result = json.loads(output)
    assert (status, errors, result["turns"], result["agreement"]) == (0, "", 5, 1.0)
    assert result["curves"].keys() == {"rules", "automaton", "factored"}
    plots = {each.stem for each in (tmp_path / "plots").iterdir() if each.stat().st_size}
    assert plots == {"posteriors", "correlation", "learning-curves"}
    assert json.loads((tmp_path / "p.json").read_text())["history"][0].endswith(": a test")
    (tmp_path / "a.test.yaml").write_text(
        "version: 1\ndialogues: [{name: a, turns: [{user: stop, action: Do(Stop)}]}]"
    )
    assert main(["test", "nao", "a.test.yaml", "--parameters", "p.json"]) == 0
    assert capsys.readouterr().out == "1 passed, 0 failed\n"


def test_each_dialogue_is_left_out_in_turn(command):
    output = command("a.jsonl", "b.jsonl", "--cross-validate", "--turns", "2")[1]
    assert "from 2 turns" in output
    assert "of 8 turns, on each dialogue, left out in turn" in output


def test_an_unknown_action_in_a_test_is_a_named_miss(command):
    status, output, errors = command("a.jsonl", "--test", "odd.jsonl", "--json")
    assert (status, json.loads(output)["agreement"]) == (0, 0.5)
    assert "odd.jsonl:2: the domain has no action 'Fly'" in errors


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["odd.jsonl"], "odd.jsonl:2: the domain has no action 'Fly'"),
        (["c.jsonl"], "c.jsonl: No such file"),
        (["a.jsonl", "--out", "b.jsonl"], "b.jsonl exists"),
        (["a.jsonl", "--cross-validate"], "at least two"),
        (["a.jsonl", "--rationality", "nan"], "above 0 and below 1"),
        (["a.jsonl", "--parameters", "b.jsonl"], "b.jsonl: not a parameter file"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, problem):
    status, output, errors = command(*arguments)
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert problem in errors


def test_one_dialogue_gets_its_posteriors_drawn_without_curves(command, monkeypatch):
    drawn = []
    monkeypatch.setattr(charts, "plot_posteriors", lambda *given: drawn.append(given[-1].name))
    status, _, errors = command("a.jsonl", "--plots", "plots")
    assert (status, drawn) == (0, ["plots"])
    assert "learning curves need --test" in errors


def test_recordings_are_learned_with_their_own_domain(command, tmp_path):
    (tmp_path / "own.xml").write_text("""<domain><parameters><variable id="gain">
      <distrib type="gaussian"><mean>1</mean><variance>1</variance></distrib>
      </variable></parameters>
      <model trigger="u_u"><rule><case><effect util="gain"><set var="a_m" value="Nod"/></effect>
      </case></rule></model></domain>""")
    (tmp_path / "said.xml").write_text("""<interaction>
      <contextTurn><variable id="motion"><value>false</value></variable></contextTurn>
      <userTurn><variable id="u_u"><value>hi</value></variable></userTurn>
      <systemTurn><variable id="a_m"><value>Nod</value></variable></systemTurn></interaction>""")
    dialogue, now = read_interaction(tmp_path / "said.xml"), datetime.now().astimezone()
    for folder, domain in ("own", "own.xml"), ("other", "nao"), ("moved", "gone.xml"):
        dialogue.setup = describe(None, 0, {"manager": {"domain": domain}}, now)
        write_dialogue(dialogue, new_bag(tmp_path / folder, now), "a test")
    status, output, errors = command("own", "--json")
    assert (status, errors, json.loads(output)["parameters"]) == (0, "", 1)
    assert "made with nao and own.xml, so choose one" in command("own", "other")[2]
    assert "made with gone.xml, which is not here" in command("moved")[2]
