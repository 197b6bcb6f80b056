from contextlib import ExitStack, closing
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest

from dialogue_manager.speech.audio import RATE, level
from nao_bridge.robot.link import RobotError
from nao_bridge.robot.microphones import Microphones
from nao_bridge.robot.qi_link import QiLink
from nao_bridge.sim.hearing_services import Microphone
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.room import FAN, OWN_VOICE, Room
from nao_bridge.sim.server import Server
from nao_bridge.sim.world import World
from nao_bridge.table import read_table


def beep(_text):
    return np.sin(np.arange(RATE, dtype=np.float32))


@pytest.fixture
def rig():
    naoqi, blocks = Naoqi(World(read_table())), SimpleQueue()
    microphone = Microphone(naoqi, Room(0, beep, beep))
    with ExitStack() as stack:
        server = stack.enter_context(closing(Server(naoqi, 0, 2, microphone.advance)))
        link = stack.enter_context(closing(QiLink(server.url)))
        bridge = stack.enter_context(closing(Microphones(link, blocks.put)))
        device = naoqi.services["ALAudioDevice"]
        yield SimpleNamespace(link=link, bridge=bridge, blocks=blocks, device=device)


def test_the_fan_and_the_robots_own_voice_arrive(rig):
    rig.bridge.keep_up()
    assert level(rig.blocks.get().samples) == pytest.approx(FAN, abs=3)
    rig.link.call("ALTextToSpeech.say", "Should I turn left?")
    while (heard := level(rig.blocks.get().samples)) < FAN + 10:
        pass
    assert heard < OWN_VOICE + 10


def test_a_refused_subscription_is_tried_again(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rig.device, "clients", None)
        patch.setattr(Microphone, "_send", lambda *_: None)
        with pytest.raises(RobotError, match="subscribe failed"):
            rig.bridge.keep_up()
    rig.bridge.keep_up()
    assert rig.blocks.get().rate == RATE


def test_silence_after_subscribing_names_the_setting_and_is_tried_again(rig, monkeypatch):
    monkeypatch.setattr(Microphone, "_send", lambda *_: None)
    rig.bridge.keep_up()
    later = rig.link.now() + 3
    monkeypatch.setattr(rig.link, "now", lambda: later)
    with pytest.raises(RobotError, match="listen_url"):
        rig.bridge.keep_up()
    assert not rig.device.clients
    monkeypatch.undo()
    rig.bridge.keep_up()
    assert rig.blocks.get().rate == RATE


def test_sound_comes_back_after_the_link_was_lost(rig):
    rig.bridge.keep_up()
    before = set(rig.device.clients)
    rig.link.close()
    rig.bridge.keep_up()
    assert set(rig.device.clients) - before
    for _ in range(rig.blocks.qsize() + 3):
        assert len(rig.blocks.get().samples) == 1365
