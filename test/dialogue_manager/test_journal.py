import stat
import tempfile

import pytest

from dialogue_manager.journal import Journal


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_a_successor_reads_all_but_an_entry_that_was_cut_off(tmp_path):
    Journal("key", "node").append(1)
    (path,) = tmp_path.iterdir()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_bytes(path.read_bytes() + b"2")
    journal = Journal("key", "node")
    assert journal.read(int) == [1]
    journal.append(3)
    assert journal.read(int) == [1, 3]
    journal.replace(4)
    assert journal.read(int) == [4]
    journal.discard()
    journal.append(5)
    assert list(tmp_path.iterdir()) == []


def test_a_journal_that_cannot_be_written_warns_once(tmp_path):
    warnings = []
    journal = Journal("key", "node", warnings.append)
    tmp_path.rmdir()
    journal.append(1)
    journal.append(2)
    assert (len(warnings), journal.read(int)) == (1, [])
