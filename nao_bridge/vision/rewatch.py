"""Runs perception again on recorded images."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct, ValidationError, convert

from dialogue_manager.errors import InputError
from dialogue_manager.messages import Variables
from nao_bridge.table import read_table
from nao_bridge.vision import aruco
from nao_bridge.vision.belief import SceneBelief
from nao_bridge.vision.sighting import Pixels

PERCEIVED = "perceived"


class _Settings(Struct):
    markers: str = "aruco"
    dictionary: str = "4X4_250"
    half_life: float = 1.0
    table: str | None = None


def rewatch(
    images: Iterable[tuple[float, Pixels]], recorded: Mapping[str, Any]
) -> Iterator[tuple[float, Variables]]:
    """Yield each noticeable change of the scene, given the perception node's recorded settings."""
    try:
        settings = convert(recorded, _Settings, strict=False)
    except ValidationError as error:
        raise InputError(f"the recorded settings of perception: {error}") from None
    if settings.markers != "aruco":
        raise InputError("only the robot finds Naomarks, so these images cannot be searched again")
    table = read_table(settings.table)
    names = {item.marker: item.name for item in table.objects}
    detector = aruco.Detector(aruco.dictionary(settings.dictionary, names))
    belief = SceneBelief(names.values(), settings.half_life)
    for time, image in images:
        belief.update(time, {names[marker] for marker in detector.corners(image).keys() & names})
        if (scenes := belief.news()) is not None:
            yield time, {PERCEIVED: scenes}
