import re

import numpy as np
import pytest
from lxml import etree

from nao_bridge.cli.main import main
from nao_bridge.vision import aruco

PIXELS_A_MILLIMETRE = 4


@pytest.mark.parametrize("dictionary", ["4X4_250", "APRILTAG_36h11"])
def test_a_page_shows_the_right_marker_at_its_true_size(tmp_path, dictionary):
    assert main(["markers", str(tmp_path), "--dictionary", dictionary]) == 0
    assert len(list(tmp_path.iterdir())) == 3
    page = etree.parse(tmp_path / "RedObj-84.svg").getroot()
    assert (page.get("width"), page.get("viewBox")) == ("190mm", "0 0 190 250")
    path = page.find("*[@id='marker']")
    left, top, cell = map(float, re.findall(r"[\d.]+", path.get("transform")))
    image = np.full((1000, 760), 255, np.uint8)
    for corner in re.findall(r"M(\d+) (\d+)h1v1h-1z", path.get("d")):
        near = (np.array(corner, int) * cell + (left, top)) * PIXELS_A_MILLIMETRE
        (x, y), (right, bottom) = np.rint([near, near + cell * PIXELS_A_MILLIMETRE]).astype(int)
        image[y:bottom, x:right] = 0
    ((marker, corners),) = aruco.Detector(aruco.dictionary(dictionary)).corners(image).items()
    assert marker == 84
    assert np.ptp(corners, axis=0) / PIXELS_A_MILLIMETRE == pytest.approx((70, 70), abs=0.3)


def test_a_page_that_differs_is_replaced_only_when_asked(tmp_path, capsys):
    assert main(["markers", str(tmp_path)]) == main(["markers", str(tmp_path)]) == 0
    (page := tmp_path / "landmark-64.svg").write_text("mine")
    assert (main(["markers", str(tmp_path)]), page.read_text()) == (1, "mine")
    assert "landmark-64.svg exists" in capsys.readouterr().err
    assert main(["markers", str(tmp_path), "--force"]) == 0
    assert page.read_text().startswith("<svg")
