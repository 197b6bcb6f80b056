import math

import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from nao_bridge.geometry import Point
from nao_bridge.table import read_table

TEXT = (share() / "config" / "table.yaml").read_text()


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "table.yaml"
    path.write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    assert read_table(path) == read_table()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("marker: 107", "marker: 84", "marker 84 is used twice"),
        ("BlueObj", "redobj", "name redobj is used twice"),
        ("BlueObj", "AtFeet", "AtFeet"),
        ("[2.10, 0.90]", "[210, 90]", "BlueObj .* is off the table"),
        ("[2.10, 0.90]", "[.nan, 0.9]", "BlueObj .* is off the table"),
        ("[0.45, 0.50, 0.0]", "[0.1, 0.5, 0]", "start must be"),
        ("[0.45, 0.50, 0.0]", "[0.45, 0.5, 90]", "radians"),
        ("edge_margin: 0.20", "edge_margin: -1", "edge_margin"),
        ("walls:", "wall:", "unknown field `wall`"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, old, new, message):
    path = tmp_path / "mine.yaml"
    path.write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=f"mine.yaml: .*{message}"):
        read_table(path)


def test_the_margin_and_the_walls():
    table = read_table()
    assert table.allows(Point(0.21, 1.39))
    assert not table.allows(Point(0.19, 1))
    assert not table.allows(Point(1, math.nan))
    assert table.touches_wall(Point(0.85, 0.69))
    assert not table.touches_wall(Point(0.85, 0.71))
