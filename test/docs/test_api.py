import re
from pathlib import Path


def test_the_examples_run_in_order(capsys):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)), {})
    printed = capsys.readouterr().out.splitlines()
    assert printed[0] == "Do(Move(Left))"
    assert "red" in printed[1]
    assert printed[-2:] == ["Do(Move(Right))", "{'true': 1.0}"]
