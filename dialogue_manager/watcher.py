"""Notices when a domain's files are saved, and reads the domain again."""

from contextlib import suppress
from pathlib import Path

from dialogue_manager.errors import DomainError
from dialogue_manager.rules.domain import Domain
from dialogue_manager.rules.reader import read_domain

Stamps = dict[Path, tuple[int, int]]


class DomainWatcher:
    """Poll it a few times a second. A file is read once it has been still for one poll."""

    def __init__(self, domain: Domain, ignored: Path | None = None) -> None:
        """`ignored` is a file that the run itself keeps writing."""
        self._ignored = ignored
        self._top, self._parameters = domain.path, domain.given_parameters
        self._files = set(domain.files)
        self._is_broken = False
        self._read = self._seen = self._stamps()

    def poll(self) -> Domain | None:
        """Return the domain if it has changed. Raise what is wrong with it, once for each save."""
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._read:
            return None
        try:
            self._is_broken = True
            domain = read_domain(self._top, parameters=self._parameters)
            self._files, self._is_broken = set(domain.files), False
        except DomainError as error:
            self._files.add(Path(error.location.file))
            raise
        finally:
            # A file that was saved during the reading keeps its older stamp, and is read again.
            self._read = self._seen = {
                file: self._seen.get(file, stamp) for file, stamp in self._stamps().items()
            }
        return domain

    def _stamps(self) -> Stamps:
        # What mends a domain may be a file that it imports and that does not exist yet.
        folders = {file.parent for file in self._files if self._is_broken}
        files, stamps = self._files.union(*(folder.glob("*.xml") for folder in folders)), {}
        for file in files - {self._ignored}:
            with suppress(OSError):
                status = file.stat()
                stamps[file] = (status.st_mtime_ns, status.st_size)
        return stamps
