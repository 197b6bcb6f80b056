from threading import Event

import pytest

from nao_bridge.robot.link import CancelledError, RobotError
from nao_bridge.robot.lookout import Lookout, Seen
from nao_bridge.vision.sighting import Place


def test_only_the_answer_to_this_request_counts():
    def answer(request):
        lookout.take(Seen("an older request", {"RedObj": Place(0, 0, 0)}))
        lookout.take(Seen(request.id, {"RedObj": Place(1, 2, 3)}))

    lookout = Lookout(answer)
    assert lookout.look(Event()) == {"RedObj": (1, 2, 3)}


def test_no_answer_is_an_error_and_not_an_empty_view():
    with pytest.raises(RobotError, match="no steady view"):
        Lookout(lambda _: None, seconds=0.02).look(Event())


def test_waiting_can_be_cancelled():
    cancel = Event()
    with pytest.raises(CancelledError):
        Lookout(lambda _: cancel.set()).look(cancel)
