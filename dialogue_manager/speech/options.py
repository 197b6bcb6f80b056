"""Chooses the engine, its model and its calibration for a domain."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.files import read_yaml
from dialogue_manager.resources import share
from dialogue_manager.speech.calibration import Calibration
from dialogue_manager.speech.grammar import Grammar, grammar_path
from dialogue_manager.speech.moonshine import Moonshine
from dialogue_manager.speech.recogniser import Recogniser
from dialogue_manager.speech.vosk_engine import Vosk

ENGINES: dict[str, Callable[[Grammar, Path | None], Recogniser]] = {
    "moonshine": Moonshine,
    "vosk": Vosk,
}
GUESSED_WEIGHTS = {"vosk": {"lead": 0.15}}
"""For the cues of an engine that has no calibration yet."""


class SpeechOptions(NamedTuple):
    """What a user may choose. `model` is a folder and `calibration` a file."""

    domain: str = "nao"
    engine: str = "moonshine"
    model: str | None = None
    calibration: str | None = None

    def load_recogniser(self, grammar: Grammar) -> Recogniser:
        self._check_engine()
        return ENGINES[self.engine](grammar, Path(self.model).expanduser() if self.model else None)

    def read_calibration(self, warn: Callable[[str], object]) -> Calibration:
        """Read the file that was named, or else the domain's own, or else a general one."""
        self._check_engine()
        name = f"calibration-{self.engine}.yaml"
        path = Path(self.calibration or grammar_path(self.domain).with_name(name)).expanduser()
        if not (self.calibration or path.exists()):
            warn(
                f"{self.engine} is not calibrated for this domain, so its probabilities are "
                "rough; see nao-dialogue calibrate --help"
            )
            path = share() / "domains" / "nao" / name
            if not path.exists():
                weights = GUESSED_WEIGHTS.get(self.engine, {})
                return Calibration(self.engine, temperature=2.0, bias=0.0, weights=weights)
        calibration = read_yaml(path, Calibration)
        if calibration.engine != self.engine:
            raise InputError(f"{path} calibrates {calibration.engine}, not {self.engine}")
        return calibration

    def _check_engine(self) -> None:
        if self.engine not in ENGINES:
            hint = suggestion(self.engine, ENGINES)
            raise InputError(f"no speech engine is called '{self.engine}'{hint}")
