import json

import pytest

from nao_bridge.cli.main import main
from nao_bridge.study.baselines import read_numbers
from nao_bridge.study.recogniser import read_recogniser

READERS = {"recogniser": read_recogniser, "factored": lambda path: read_numbers("factored", path)}
LINE = json.dumps({"state": {"u_u": {"turn left": 0.8}}, "action": "Do(Move(Left))"}) + "\n"


@pytest.mark.parametrize("command", READERS)
def test_a_corpus_gives_a_file_that_is_never_overwritten_unasked(command, tmp_path, capsys):
    (corpus := tmp_path / "one.jsonl").write_text(LINE * 12)
    arguments = ["learn", command, str(corpus), "--out", str(out := tmp_path / "out.yaml")]
    assert main([*arguments, "--source", "Our lab: 2nd floor"]) == 0
    assert main(arguments) == 1
    model = READERS[command](out)
    assert (model.turns, model.source) == (12, "Our lab: 2nd floor")
    corpus.write_text(LINE + LINE.replace("Left", "Up"))
    assert main([*arguments, "--force"]) == 1
    assert "one.jsonl:2: unknown action 'Do(Move(Up))'" in capsys.readouterr().err
