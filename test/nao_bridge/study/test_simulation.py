from itertools import pairwise

import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.turn import Act, Turn
from nao_bridge.study.recogniser import read_recogniser
from nao_bridge.study.simulation import Simulation
from nao_bridge.table import read_table

TABLE = read_table()


class Passive:
    def observe(self, _):
        return Turn()


def steer(choose, seed=0, **settings):
    simulation, results = Simulation(Passive(), TABLE, seed, **settings), []
    while heard := simulation.listen():
        results.append(heard)
        simulation.respond(heard, Turn(tuple(choose(heard))))
    return simulation, results


def obey(heard):
    is_physical = heard.act and heard.wish.startswith(("Move", "PickUp", "Release"))
    return [Act(f"Do({heard.wish})", None)] if is_physical else []


def test_a_manager_that_knows_the_truth_makes_no_wrong_move():
    simulation, results = steer(obey)
    assert (simulation.completed, simulation.user.wrong_moves) == (True, 0)
    assert any(heard.words is None and heard.wish is None for heard in results)
    assert any(heard.words and heard.words not in heard.hypotheses for heard in results)


def test_a_move_that_was_not_asked_for_is_counted_and_objected_to(stored):
    flawless = read_recogniser(stored / "recogniser.yaml")
    simulation, results = steer(
        lambda heard: [Act("Do(Stop)" if heard.wish == "Stop" else "Do(Move(Turn))", None)],
        max_turns=2,
        recogniser=flawless,
    )
    assert (results[1].wish, simulation.user.wrong_moves) == ("Stop", 1)


def test_the_user_waits_until_the_robot_has_spoken():
    simulation, _ = steer(lambda _: [Act("AskRepeat", "x" * 140)], max_turns=4)
    times = [event.time for event in simulation.events]
    assert min(after - before for before, after in pairwise(times)) >= 10


def test_an_action_that_the_robot_lacks_is_an_error():
    with pytest.raises(InputError, match="cannot do 'Fly'"):
        steer(lambda _: [Act("Do(Fly)", None)])
