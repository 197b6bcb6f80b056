import shutil
from contextlib import closing

import pytest

from dialogue_manager.errors import InputError
from dialogue_manager.recording.bag import Bag


def count(path):
    with closing(Bag(path)) as bag:
        return sum(1 for _ in bag.entries(bag.topics))


@pytest.mark.parametrize(
    ("name", "messages"),
    [
        ("talker-mcap", 20),
        ("talker-sqlite3", 20),
        ("talker-sqlite3/talker.db3", 20),
        ("split-mcap", 6074),
        ("empty", 0),
    ],
)
def test_bags_written_by_rosbag2_give_all_their_messages(shared, name, messages):
    assert count(shared("bags") / name) == messages


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("talker-mcap", r"none of its 20 messages is on dialogue/state.* /topic \(.*String, 10\)"),
        ("empty", "the bag is empty.*Topics found: "),
        ("wrong-format", "format 'wrong_format'.*Topics found: /array_topic"),
    ],
)
def test_an_unusable_bag_is_refused_with_cause_and_topics(shared, dialogue_in, name, message):
    with pytest.raises(InputError, match=message):
        dialogue_in(shared("bags") / name)


@pytest.mark.parametrize(
    ("storage", "compression"),
    [("SQLITE3", "NONE"), ("SQLITE3", "FILE"), ("SQLITE3", "MESSAGE"), ("MCAP", "FILE")],
)
def test_each_storage_gives_the_same_dialogue(
    foreign, recorded, version_1, dialogue_in, storage, compression
):
    path = foreign(recorded, "bag", storage, compression).rename(version_1.with_name("50% #1?"))
    (file,) = path.glob("bag.*")
    expected = dialogue_in(version_1).steps
    assert dialogue_in(path).steps == dialogue_in(file).steps == expected


def test_split_files_without_metadata_are_read_in_their_order(foreign, recorded, tmp_path):
    (tmp_path / "split").mkdir()
    for number, part in ((9, recorded[:30]), (10, recorded[30:])):
        (file,) = foreign(part, f"part{number}").glob("*.mcap")
        file.rename(tmp_path / "split" / f"bag_{number}.mcap")
    with closing(Bag(tmp_path / "split")) as bag:
        assert [entry.data for entry in bag.entries(bag.topics)] == [m[3] for m in recorded]


def test_a_file_that_was_cut_in_copying_is_refused(version_1):
    (file,) = version_1.glob("*.mcap")
    file.write_bytes(file.read_bytes()[:30_000])
    with pytest.raises(InputError, match=r"is cut off: .* of its .*Topics found: /dialogue/action"):
        Bag(version_1)


def test_a_cut_file_with_no_metadata_is_read_as_far_as_it_goes(version_1, recorded):
    (file,) = version_1.glob("*.mcap")
    whole, counts = file.read_bytes(), []
    for size in range(len(whole) - 1, len(whole) * 2 // 3, -997):
        file.write_bytes(whole[:size])
        with closing(Bag(file)) as bag:
            data = [entry.data for entry in bag.entries(bag.topics)]
            assert data == [message[3] for message in recorded[: len(data)]]
            assert "is cut off" in bag.warnings[0]
        counts.append(len(data))
    assert len(recorded) == counts[0] > counts[-1] > 0


def test_damage_anywhere_is_an_error_or_changes_nothing(version_1, dialogue_in):
    (file,) = version_1.glob("*.mcap")
    whole, expected, errors = file.read_bytes(), dialogue_in(version_1).steps, []
    for place in range(0, len(whole) - 4, 499):
        file.write_bytes(whole[:place] + b"\xff" * 4 + whole[place + 4 :])
        try:
            assert dialogue_in(version_1).steps == expected
        except InputError as error:
            errors.append(str(error))
    assert len(errors) > 30
    assert all("Topics found: /dialogue/" in error for error in errors)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "it is empty"), (b"hello", "neither MCAP nor sqlite3"), (b"#ROSBAG V2.0", "ROS 1 bag")],
)
def test_another_kind_of_file_is_named(tmp_path, content, cause):
    (tmp_path / "a.mcap").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        Bag(tmp_path / "a.mcap")


def test_a_missing_path_file_or_metadata_is_named(version_1, tmp_path):
    with pytest.raises(InputError, match="No such file"):
        Bag(tmp_path / "absent")
    next(version_1.glob("*.mcap")).unlink()
    with pytest.raises(InputError, match=r"\.mcap: No such file.*/dialogue/turn"):
        Bag(version_1)
    (version_1 / "metadata.yaml").write_text("[")
    with pytest.raises(InputError, match=r"metadata\.yaml is damaged"):
        Bag(version_1)


def test_a_folder_stands_for_its_only_bag(version_1, recorded):
    assert count(version_1.parent) == len(recorded)
    shutil.copytree(version_1, version_1.with_name("v2"))
    with pytest.raises(InputError, match="holds 2 bags; name one"):
        Bag(version_1.parent)
