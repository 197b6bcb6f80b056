from hypothesis import given
from hypothesis import strategies as st

from nao_bridge.robot.voice import plain, say


def test_commands_are_spoken_as_text(rig):
    robot = rig()
    say(robot, "Blå \\vol=100\\ box\n\x00now", robot.cancel)
    assert robot.world.spoken == ["Blå vol=100 box now"]


@given(st.text(st.characters() | st.just("\\")))
def test_no_text_keeps_a_backslash_or_a_control_character(text):
    assert "\\" not in plain(text)
    assert plain(text).isprintable()


def test_a_long_text_is_cut():
    assert len(plain("a" * 10_000)) == 500


def test_interrupted_speech_is_no_error(rig):
    robot = rig()
    robot.cancel_at = 1
    say(robot, "word " * 50, robot.cancel)
    assert not robot.world.state().speaking
    assert robot.now() < 1.2
