"""Learning during live dialogues, kept in a parameter file from one run to the next."""

from pathlib import Path

from dialogue_manager.errors import InputError
from dialogue_manager.learning.posterior import Posterior, write_posterior
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.priors import Uniform
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.system import DialogueSystem

HISTORY = "live dialogues"


class LiveLearning:
    """Start a `DialogueSystem` on `domain`, and `save` it as often as you like.

    A `file` that does not exist yet starts from `parameters`, or else from the domain's own.
    A parameter that it lacks is never added, so one that was kept from learning stays as it is.
    """

    def __init__(
        self, domain: str | Path, file: str | Path, parameters: str | Path | None = None
    ) -> None:
        self.file = Path(file).expanduser()
        if not self.file.exists():
            write_posterior(_starting_point(read_domain(domain, parameters=parameters)), self.file)
        elif parameters and Path(parameters).expanduser().resolve() != self.file.resolve():
            raise InputError(
                f"{self.file} exists, so learning would go on from it and not from {parameters}; "
                "name a new file, or leave out the other parameters"
            )
        self.domain = read_domain(domain, parameters=self.file).with_learning()
        self._saved: object = {}

    def save(self, system: DialogueSystem) -> None:
        """Replace the file in one step, if the system has learned anything since the last time."""
        if (old := system.domain.posterior) is None:
            raise InputError(f"this system did not start from {self.file}; give it `domain`")
        learned = {name: each for name, each in system.learned().items() if name in old.marginals}
        if learned == self._saved:
            return
        history = old.history if old.history[-1:] == (HISTORY,) else (*old.history, HISTORY)
        posterior = Posterior({**old.marginals, **learned}, old.correlation, history)
        write_posterior(posterior, self.file)
        self._saved = learned


def _starting_point(domain: Domain) -> Posterior:
    declared = {n: each for n, each in domain.parameters.items() if not isinstance(each, Uniform)}
    if not declared:
        raise InputError(f"{domain.path}: there is no Dirichlet or Gaussian parameter to learn")
    return domain.posterior or Posterior(declared)
