import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.files import MAX_FILE_BYTES, read_yaml

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"a: 1\nb: caf\xe9", "f.yaml:2: this is not UTF-8"),
        (b"a: 1\na: 2", "f.yaml:2: 'a' is given twice"),
        (b"a: 1\n\tb: 2", "f.yaml:2"),
        (b"a: many", "Expected `int`"),
        (b"a: 2026-13-01", "month"),
        (b"[" * 5000, "f.yaml"),
        (b"#" * (MAX_FILE_BYTES + 1), "larger than"),
        (ALIAS_BOMB.encode(), "too large"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_an_error_that_names_it(tmp_path, content, problem):
    (tmp_path / "f.yaml").write_bytes(content)
    with pytest.raises(InputError, match=problem):
        read_yaml(tmp_path / "f.yaml", dict[str, int])


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "f.yaml").write_bytes(b"\xef\xbb\xbfa: 1\r\n\r\nb: 2\r\n")
    assert read_yaml(tmp_path / "f.yaml", dict[str, int]) == {"a": 1, "b": 2}
