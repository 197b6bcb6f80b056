"""A participant's way through a study: the order of conditions, the surveys, and the stages."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from dialogue_manager.errors import InputError
from dialogue_manager.files import read_yaml
from dialogue_manager.messages import Survey
from dialogue_manager.resources import share

Stage = Literal["expectations", "briefing", "dialogue", "experience", "pause", "over"]
T = TypeVar("T")
_Text = Annotated[str, Meta(min_length=1)]

_CODE = re.compile(r"[A-Za-z0-9_-]{0,20}?([0-9]{1,6})")


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """A question in both tenses, with five answers from the worst to the best."""

    expectations: _Text
    experience: _Text
    answers: Annotated[list[_Text], Meta(min_length=5, max_length=5)]


class Questionnaire(Struct, frozen=True, forbid_unknown_fields=True):
    """The content of `config/survey.yaml`."""

    task: _Text
    questions: Annotated[dict[str, Question], Meta(min_length=1, max_length=100)]


def counterbalanced(conditions: Sequence[T], participant: str) -> list[T]:
    """Return a participant's row of a Williams design, by the number that ends their code.

    Over every n participants, or 2n if n is odd, each of n conditions comes equally often in
    each place and after each other.
    """
    if not (code := _CODE.fullmatch(participant)):
        raise InputError(
            f"the participant code '{participant:.40}' must be letters and digits that end in the "
            "participant's number, such as P07"
        )
    count = len(conditions)
    mirrored, shift = divmod((int(code[1]) - 1) % (count * (1 + count % 2)), count)
    zigzag = [(place + 1) // 2 if place % 2 else -place // 2 for place in range(count)]
    row = [conditions[(step + shift) % count] for step in zigzag]
    return row[::-1] if mirrored else row


class Session:
    """One dialogue of a study, with the surveys around it. `position` counts from 1."""

    def __init__(
        self, participant: str, order: Sequence[str], position: int, task: str | None = None
    ) -> None:
        """A domain's own `task` takes the place of the questionnaire's."""
        self._participant, self._order, self._position = participant, tuple(order), position
        form = read_yaml(share() / "config" / "survey.yaml", Questionnaire, as_text=True)
        self.task = task or form.task
        self._form = Questionnaire(self.task, form.questions)
        self._stages: list[Stage] = ["briefing", "dialogue", "experience", "pause", "over"]
        if position == 1:
            self._stages.insert(0, "expectations")

    @property
    def stage(self) -> Stage:
        return self._stages[0]

    def answer(self, stage: str, ratings: Mapping[str, int], run: str | None) -> Survey:
        """Take a survey's answers, and move on."""
        if (now := self._expect(stage)) != "expectations" and now != "experience":
            raise InputError("there is no survey to answer now")
        if ratings.keys() != self._form.questions.keys():
            raise InputError(f"answer each of the {len(self._form.questions)} questions")
        self._stages.pop(0)
        return Survey(self._participant, self._order, self._position, now, dict(ratings), run=run)

    def proceed(self, stage: str) -> None:
        """Leave a stage that has no survey."""
        if self._expect(stage) not in ("briefing", "dialogue", "pause"):
            raise InputError("answer the survey first")
        self._stages.pop(0)

    def skip_to(self, stage: str) -> None:
        """Go on from where a console that was restarted had come to."""
        while self.stage not in (stage, "pause"):
            self._stages.pop(0)

    def view(self) -> dict[str, object]:
        """Return what the page shows. It never names the condition."""
        return {
            "participant": self._participant,
            "position": self._position,
            "dialogues": len(self._order),
            "stage": self.stage,
            "form": self._form,
        }

    def _expect(self, stage: str) -> Stage:
        if stage != self.stage:
            raise InputError("the study has moved on in another tab")
        return self.stage
