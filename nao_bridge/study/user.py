"""A simulated user who talks the robot through the task."""

from random import Random

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose
from nao_bridge.moves import MOVES, PICK_UP_RANGE
from nao_bridge.study.errand import Errand
from nao_bridge.study.wording import words_for
from nao_bridge.table import Table, WorldState

MAX_TURNS = 200
PAUSE = (1.5, 3.5)
"""The seconds that it takes to see that it is one's turn, decide and say something."""
REACTION = 1.5
"""The seconds from seeing a wrong movement to having said "stop", and between repeats."""

GREETS = 0.7
ASKS_WHAT_IT_SEES = 0.5
SAYS_IT = 0.4
SAYS_AGAIN = 0.15

EXCUSES = ("Say(CannotGoThere)", "Say(CannotGrasp)", "Say(DoNotSeeObject)")


class SimulatedUser:
    """Wants one object on the landmark. The only clock is the time in each view of the table.

    Call `hear` for each of the robot's actions, `watch` for each view, and `take_turn` for each
    view in which the robot has dealt with all that was said. The last two return words, if any.
    """

    def __init__(
        self, table: Table, random: Random, goal: str | None = None, max_turns: int = MAX_TURNS
    ) -> None:
        if not table.objects:
            raise InputError("the simulated user needs a table with an object to fetch")
        self._errand = Errand(table, goal or random.choice(table.objects).name)
        self.goal = self._errand.target
        self.turns = 0
        self.finished = False
        self.wrong_moves = 0
        self.last_act: str | None = None
        self._max_turns = max_turns
        self._random = random
        self._greets = random.random() < GREETS
        self._asks_what_it_sees = random.random() < ASKS_WHAT_IT_SEES
        self._speaks_at: float | None = None
        self._request: tuple[str, Pose] | None = None
        self._waiting = False
        self._question: str | None = None
        self._last_movement: str | None = None
        self._displeased = False
        self._remark: str | None = None

    def wish(self, world: WorldState) -> str | None:
        """Return what the user wants done or answered now. None means "carry on"."""
        if world.moving:
            return "Stop" if self._displeased else None
        if self._errand.is_done(world):
            return None
        return self._remark or self._errand.next_instruction(world)

    def hear(self, action: str) -> None:
        """Notice what the robot does or says."""
        kind, _, content = action.removesuffix(")").partition("(")
        self._speaks_at = self._remark = None
        self._question = content if kind == "Confirm" else None
        if action == "Do(Stop)":
            self._displeased = False
            self._errand.think_again()
        elif kind == "Do":
            self._displeased = not (self._waiting and self._errand.wants(content))
            self._waiting = False
            self._last_movement = content
            self._errand.done(content)
            if self._displeased:
                self.wrong_moves += 1
                self._request = None
                self._errand.think_again()
        elif action in EXCUSES:
            self._accept_excuse(action)

    def watch(self, world: WorldState) -> str | None:
        """Object to a movement that was not asked for."""
        if self._displeased and world.moving and self._is_ready(world, REACTION):
            return self._say(self._random.choice(("Stop", "Stop", "Disconfirm")))
        return None

    def take_turn(self, world: WorldState) -> str | None:
        """Answer a question, or ask for the next step, or ask again."""
        self._displeased = False
        self.finished = self._errand.is_done(world) or self.turns >= self._max_turns
        if self.finished or not self._is_ready(world, self._random.uniform(*PAUSE)):
            return None
        wish = self._errand.next_instruction(world)
        question, self._question = self._question, None
        if question and question != wish:
            return self._say("Disconfirm")
        if not question and (remark := self._small_talk(wish)):
            return self._say(remark)
        act = "Confirm" if question else self._way_to_ask(wish, world)
        self._request, self._waiting = (wish, world.robot), True
        return self._say(act)

    def _accept_excuse(self, excuse: str) -> None:
        # An excuse may also answer something that the robot misheard.
        if self._request and (self._request[0] in MOVES) == (excuse == "Say(CannotGoThere)"):
            self._errand.failed(*self._request)
            self._request, self._waiting = None, False

    def _is_ready(self, world: WorldState, delay: float) -> bool:
        if self._speaks_at is None:
            self._speaks_at = world.time + delay
        return world.time >= self._speaks_at

    def _small_talk(self, wish: str) -> str | None:
        if self._greets:
            self._greets = False
            return "Greeting"
        if self._asks_what_it_sees and wish.startswith("PickUp"):
            self._asks_what_it_sees = False
            return "WhatDoYouSee"
        return None

    def _way_to_ask(self, wish: str, world: WorldState) -> str:
        """Return the wish as an act. A wish that was not understood is spelled out."""
        if self._waiting:
            return wish
        if wish in MOVES and wish == self._last_movement and self._random.random() < SAYS_AGAIN:
            return "RepeatLast"
        ahead = [name for name, at in world.objects.items() if PICK_UP_RANGE.holds(world.robot, at)]
        if [f"PickUp({name})" for name in ahead] == [wish] and self._random.random() < SAYS_IT:
            return "PickUp(Other)"
        return wish

    def _say(self, act: str) -> str:
        self.turns += 1
        self.last_act = act
        self._remark = act if act in ("Greeting", "WhatDoYouSee") else None
        self._speaks_at = None
        return words_for(act, self._random)
