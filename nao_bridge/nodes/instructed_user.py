"""The node of a simulated user who follows the robot's instructions."""

from random import Random
from typing import Annotated

from msgspec import Meta

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.messages import Action
from dialogue_manager.referring.talker import Talker
from dialogue_manager.rules.reader import PRIORS, read_domain
from dialogue_manager.settings import Settings
from dialogue_manager.turn import Act
from nao_bridge.nodes.table_user import TableUserNode
from nao_bridge.study.speaker import Speaker
from nao_bridge.study.user import MAX_TURNS
from nao_bridge.table import WorldState
from nao_bridge.topics import USER, WORDS, UserReport


class InstructedUserSettings(Settings, frozen=True):
    """`kind` is one of the domain's users; without it, the seed chooses one."""

    domain: str
    final_action: str
    seed: int = 0
    listen: str | None = None
    kind: str | None = None
    max_turns: Annotated[int, Meta(ge=1)] = MAX_TURNS


class InstructedUserNode(TableUserNode[InstructedUserSettings]):
    """Types its replies or, if the robot listens, has the simulator say them aloud."""

    settings_type = InstructedUserSettings

    def prepare(self) -> None:
        settings = self.settings
        lexicon = read_domain(settings.domain, parameters=PRIORS).lexicon
        if not (lexicon and (users := lexicon.task.users)):
            raise InputError("a simulated user needs a <user> in the domain's <entities>")
        random = Random(f"user {settings.seed}")
        kind = settings.kind or random.choice(list(users))
        if kind not in users:
            raise InputError(f"the domain has no user '{kind}'{suggestion(kind, users)}")
        self._talker = Talker(lexicon, users[kind], random)
        self._send_report, self._speaker = self.publisher(USER), Speaker(self.publisher(WORDS))
        self._turns_left = settings.max_turns

    def on_action(self, action: Action) -> None:
        act = Act(action.action, action.wording)
        self._talker.hear(act)
        if act.gist == Act(self.settings.final_action, None).gist:
            self._turns_left = 0

    def on_turn(self, world: WorldState) -> None:
        if not self._speaker.is_ready(world.time):
            return
        if not self._turns_left:
            self._send_report(UserReport(self.settings.final_action, finished=True))
            return
        self._turns_left -= 1
        words = self._talker.reply()
        if self.settings.listen:
            self._speaker.say(words, world.time)
        else:
            self.say(words)
