from threading import Event

from dialogue_manager.roll import Present, RollCall


def test_only_an_answer_to_this_call_shows_that_a_node_is_alive():
    def answer(roll):
        for each in (
            Present(roll.id, "a", "1"),
            Present("old", "b", "2"),
            Present(roll.id, "c", "3"),
        ):
            call.take(each)

    call = RollCall("run", ["a", "b"], answer, seconds=0.2)
    assert call.call(Event()) == {"a": "1", "b": None}
