"""Tells from the nodes' status messages whether a graph is ready, and whether it is idle."""

from collections.abc import Iterable

from dialogue_manager.messages import Phase, Status


class Roster:
    """The latest status of each node of one run."""

    def __init__(self, run: str | None, nodes: Iterable[str]) -> None:
        self._run = run
        self._nodes = frozenset(nodes)
        self._statuses: dict[str, Status] = {}

    def update(self, status: Status) -> None:
        if status.run == self._run and status.node in self._nodes:
            self._statuses[status.node] = status

    def behind(self, phase: Phase) -> list[str]:
        """Return the nodes that have not reached a phase."""
        reached = {name for name, status in self._statuses.items() if status.phase >= phase}
        return sorted(self._nodes - reached)

    def publishers(self, topic: str) -> set[str]:
        return {name for name, status in self._statuses.items() if topic in status.publishes}

    def subscribers(self, topic: str) -> set[str]:
        return {name for name, status in self._statuses.items() if topic in status.subscribes}

    def last_taken(self, topic: str, sender: str) -> int:
        """Return the highest of a sender's numbers that any node has taken or written off."""
        taken = (status.taken.get(topic, {}).get(sender, 0) for status in self._statuses.values())
        return max([*taken, self._written_off(topic, sender)])

    def all_sent(self) -> dict[str, dict[str, int]]:
        """Return each sender's last number, by topic."""
        sent: dict[str, dict[str, int]] = {}
        for status in self._statuses.values():
            for topic, last in status.sent.items():
                sent.setdefault(topic, {})[status.node] = last
        return sent

    def idle(self) -> bool:
        """Tell whether no node is at work and no observation or action is on its way.

        Statuses arrive late and in any order, so "nobody is busy" is not enough. If every
        receiver has also taken just what every sender has sent, nothing is left to wake anyone.
        """
        statuses = self._statuses.values()
        if self.behind(Phase.RUNNING) or any(status.busy for status in statuses):
            return False
        return all(
            (taken := receiver.taken[topic].get(sender.node, 0)) == last
            or taken < last <= self._written_off(topic, sender.node)
            for sender in statuses
            for topic, last in sender.sent.items()
            for receiver in statuses
            if topic in receiver.taken
        )

    def _written_off(self, topic: str, sender: str) -> int:
        statuses = self._statuses.values()
        return max((s.written_off.get(topic, {}).get(sender, 0) for s in statuses), default=0)
