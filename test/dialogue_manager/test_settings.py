import pytest
from msgspec import Struct

from dialogue_manager.errors import InputError
from dialogue_manager.settings import Settings, flatten, read_settings


class Camera(Struct, frozen=True, forbid_unknown_fields=True):
    rate: float = 5.0


class Sample(Settings, frozen=True):
    url: str
    camera: Camera = Camera()


def test_dotted_parameters_fill_nested_settings():
    parameters = flatten({"url": "u", "camera": {"rate": 2}, "nodes": ["a"]})
    assert parameters["camera.rate"] == 2
    assert read_settings(parameters, Sample) == Sample("u", Camera(2.0), nodes=("a",))


def test_a_number_that_yaml_leaves_as_text_is_a_number():
    assert read_settings({"url": "u", "camera.rate": "1e-1"}, Sample).camera.rate == 0.1


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"ulr": "u"}, "unknown setting 'ulr'; did you mean 'url'"),
        ({}, "missing required field `url`"),
        ({"url": 3}, "Expected `str`, got `int` - at `url`"),
        ({"url": "u", "camera.rat": 1}, "unknown field `rat` - at `camera`"),
        ({"url": "u", "url.port": 1}, "'url' is both a value and a group"),
    ],
)
def test_a_bad_setting_is_named(parameters, cause):
    with pytest.raises(InputError, match=cause):
        read_settings(parameters, Sample)
