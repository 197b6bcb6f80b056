import os
from pathlib import Path

import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.files import MAX_FILE_BYTES, read_yaml, write_text

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"a: 1\nb: caf\xe9", "f.yaml:2: this is not UTF-8"),
        ("a: 1".encode("utf-16-le"), "f.yaml:1: this is not UTF-8"),
        (b"a: 1\na: 2", "f.yaml:2: 'a' is given twice"),
        (b"a: 1\n\tb: 2", "f.yaml:2: .*spaces, not tabs"),
        (b"", "f.yaml: the file is empty"),
        (b"# a: 1\n", "only comments"),
        (b"a: many", "Expected `int`"),
        (b"a: 2026-13-01", "month"),
        (b"[" * 5000, "f.yaml"),
        (b"#" * (MAX_FILE_BYTES + 1), "larger than"),
        (ALIAS_BOMB.encode(), "too large"),
    ],
    ids=range(11),
)
def test_a_bad_file_gets_an_error_that_names_it(tmp_path, content, problem):
    (tmp_path / "f.yaml").write_bytes(content)
    with pytest.raises(InputError, match=problem):
        read_yaml(tmp_path / "f.yaml", dict[str, int])


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "f.yaml").write_bytes(b"\xef\xbb\xbfa: 1\r\n\r\nb: 2\r\n")
    assert read_yaml(tmp_path / "f.yaml", dict[str, int]) == {"a": 1, "b": 2}


def test_leading_zeros_and_pasted_spaces_change_no_number(tmp_path):
    (tmp_path / "f.yaml").write_bytes("a: 064\nb:\N{NO-BREAK SPACE}084\nc: 0x10".encode())
    assert read_yaml(tmp_path / "f.yaml", dict[str, int]) == {"a": 64, "b": 84, "c": 16}


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "f.yaml").write_text("a: 1")
    assert read_yaml(Path("~/f.yaml"), dict[str, int]) == {"a": 1}


def test_writing_keeps_a_link_and_a_mode(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    write_text(link, "new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_writing_replaces_no_pipe_or_device(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="not a plain file"):
        write_text(pipe, "new")
    assert pipe.is_fifo()
