import pytest

from dialogue_manager.errors import InputError
from nao_bridge.address import check_url
from nao_bridge.cli.main import main


@pytest.mark.parametrize(
    ("given", "url"),
    [(" TCP://localhost/ ", "tcp://localhost:9559"), ("tcps://127.0.0.1", "tcps://127.0.0.1:9503")],
)
def test_an_address_gets_its_port(given, url):
    assert check_url(given) == url


@pytest.mark.parametrize(
    "url", ["tcp://nao:secret@127.0.0.1", "tcp://127.0.0.1?secret", "tcp://127.0.0.1:70000", ""]
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(InputError) as raised:
        check_url(url)
    assert "secret" not in str(raised.value)


def test_the_robot_command_has_no_default_address(capsys):
    with pytest.raises(SystemExit):
        main(["robot"])
    assert "required: URL" in capsys.readouterr().err
