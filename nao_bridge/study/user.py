"""A simulated user who talks the robot through the task."""

from random import Random

from dialogue_manager.errors import InputError
from nao_bridge.geometry import Pose
from nao_bridge.moves import MOVES, PICK_UP_RANGE
from nao_bridge.study.acts import parts
from nao_bridge.study.errand import Errand
from nao_bridge.study.wording import words_for
from nao_bridge.table import Table, WorldState

MAX_TURNS = 200
PAUSE = (1.5, 3.5)
"""The seconds that it takes to see that it is one's turn, decide and say something."""
REACTION = 1.5
"""The seconds from seeing a wrong movement to having said "stop", and between repeats."""

# Shares of the occasions for each habit. docs/study.md says what they rest on.
GREETS = 0.85
ASKS_WHAT_IT_SEES = 0.1
SAYS_IT = 0.4
SAYS_AGAIN = 0.15
MISJUDGES = 0.15
PATIENCE = 6
"""How often a move is asked for in vain before its other size is tried."""

OTHER_SIZE = {
    one: other
    for short in MOVES
    if (long := short.replace(",Short", "")) != short
    for one, other in ((short, long), (long, short))
}

EXCUSES = ("Say(CannotGoThere)", "Say(CannotGrasp)", "Say(DoNotSeeObject)")


class SimulatedUser:
    """Wants one object on the landmark. The only clock is the time in each view of the table.

    Call `hear` for each of the robot's actions, `watch` for each view, and `take_turn` for each
    view in which the robot has dealt with all that was said. The last two return words, if any.
    """

    errand_type = Errand

    def __init__(
        self, table: Table, random: Random, goal: str | None = None, max_turns: int = MAX_TURNS
    ) -> None:
        if not table.objects:
            raise InputError("the simulated user needs a table with an object to fetch")
        self._errand = self.errand_type(table, goal or random.choice(table.objects).name)
        self.goal = self._errand.target
        self.turns = 0
        self.finished = False
        self.wrong_moves = 0
        self.last_act: str | None = None
        self._max_turns = max_turns
        self._random = random
        self._remark = "Greeting" if random.random() < GREETS else None
        self._has_remarked = False
        self._has_judged = False
        self._attempts = 0
        self._speaks_at: float | None = None
        self._request: tuple[str, Pose] | None = None
        self._waiting = False
        self._question: str | None = None
        self._last_movement: str | None = None
        self._displeased = False

    @property
    def is_repeating(self) -> bool:
        """Whether the last words asked once more for an instruction."""
        return self._attempts > 1 and self.last_act not in ("Confirm", "Disconfirm")

    def wish(self, world: WorldState) -> str | None:
        """Return what the user wants done or answered now. None means "carry on"."""
        if world.moving:
            return "Stop" if self._displeased else None
        if self._errand.is_done(world):
            return None
        instruction = self._next_instruction(world)
        return instruction if self._question == instruction else self._remark or instruction

    def hear(self, action: str) -> None:
        """Notice what the robot does or says."""
        kind, content = parts(action)
        self._speaks_at = None
        self._question = content if kind == "Confirm" else None
        if self._has_remarked:
            # A remark is made once, unless the robot asks to hear it again.
            self._remark = self._remark if action == "AskRepeat" else None
            self._has_remarked = False
        if action == "Do(Stop)":
            self._displeased = False
            self._errand.think_again()
        elif kind == "Do":
            self._displeased = not (self._waiting and self._errand.wants(content))
            self._waiting, self._has_judged, self._attempts = False, False, 0
            self._last_movement = content
            self._remark = "WhatDoYouSee" if self._random.random() < ASKS_WHAT_IT_SEES else None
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
        if self._has_remarked:
            self._remark, self._has_remarked = None, False
        wish = self._next_instruction(world)
        question, self._question = self._question, None
        if question and question != wish:
            return self._say("Disconfirm")
        if self._remark and not question:
            self._has_remarked = True
            return self._say(self._remark)
        if not question and self._attempts >= PATIENCE and wish in OTHER_SIZE:
            wish, self._attempts = OTHER_SIZE[wish], 0
            self._errand.settle_for(wish)
        act = "Confirm" if question else self._way_to_ask(wish, world)
        self._remark, self._attempts = None, self._attempts + 1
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

    def _next_instruction(self, world: WorldState) -> str:
        """Return the next step. People misjudge angles, and take steps shorter than they could."""
        wish = self._errand.next_instruction(world)
        if not self._has_judged:
            self._has_judged = True
            may_err = wish in OTHER_SIZE and (MOVES[wish].theta or "Short" not in wish)
            if may_err and self._random.random() < MISJUDGES:
                self._errand.settle_for(wish := OTHER_SIZE[wish])
        return wish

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
        self._speaks_at = None
        return self._words_for(act, self._random)

    def _words_for(self, act: str, random: Random) -> str:
        return words_for(act, random)
