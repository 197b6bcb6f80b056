from nao_bridge.robot.recognition import BuiltInRecogniser
from nao_bridge.sim.direct import DirectLink
from nao_bridge.sim.hearing_services import WordListener
from nao_bridge.sim.naoqi import Naoqi
from nao_bridge.sim.world import World
from nao_bridge.table import read_table


def test_results_become_n_best_lists_and_only_stop_passes_the_robots_voice():
    link, heard = DirectLink(naoqi := Naoqi(World(read_table()))), []
    WordListener(naoqi)
    grammar = {"left": "Left", "right": "Right", "stop": "Stop"}
    recogniser = BuiltInRecogniser(link, grammar, heard.append, link.now)
    link.call("ALAutonomousLife.setState", "solitary")
    recogniser.keep_up()
    assert not recogniser.listening
    link.call("ALAutonomousLife.setState", "disabled", seconds=30)
    recogniser.keep_up()
    service = naoqi.services["ALSpeechRecognition"]
    assert service.vocabulary == set(grammar)
    assert service.parameters["NbHypotheses"] == 5
    assert not service.paused

    def recognised(*result):
        heard.clear()
        naoqi.services["ALMemory"].raiseEvent("WordRecognized", list(result))
        return heard

    assert recognised("", -3.0) == []
    assert recognised("left", 0.75, "right", 0.5) == [{"left": 0.6, "right": 0.4}]
    recogniser.note_speaking(True)
    assert recognised("stop", 0.5, "left", 0.25) == [{"stop": 0.5}]
    recogniser.note_speaking("Should I stop?")
    assert recognised("stop", 0.5) == []
    recogniser.note_speaking(False)
    assert recognised("left", 0.5, "stop", 0.25) == []
    link.pause(2)
    assert recognised("left", 0.5) == [{"left": 0.5}]
