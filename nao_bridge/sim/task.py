"""Something the simulated robot does that takes time."""

from dataclasses import dataclass


@dataclass(eq=False)
class Task:
    """What a blocking NAOqi call waits for."""

    ended: bool = False
    completed: bool = False

    def end(self, *, completed: bool) -> None:
        self.ended, self.completed = True, completed
