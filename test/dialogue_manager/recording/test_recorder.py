import resource
import stat
from contextlib import closing
from datetime import datetime
from queue import Queue
from random import Random
from threading import Event

from rosbags.rosbag2 import Reader

from dialogue_manager.messages import STATE, TURN, Observation, TurnRecord
from dialogue_manager.recording import recorder as module
from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.cdr import STRING, pack_text
from dialogue_manager.recording.dialogue import decoded
from dialogue_manager.recording.privacy import shareable
from dialogue_manager.recording.recorder import Recorder
from dialogue_manager.recording.writer import BagWriter, default_folder, new_bag


def standard_read(folder):
    with Reader(folder) as reader:
        return [(time, data) for _, time, data in reader.messages()]


def test_a_standard_reader_opens_the_bag_after_each_flush_and_at_the_end(folder):
    writer, written = BagWriter(folder), []
    for number in range(3):
        written.append((5 + number, pack_text(str(number))))
        writer.write("a", STRING, 5, written[-1][1])
        writer.flush()
        assert standard_read(folder) == written
    with closing(Bag(folder)) as bag:
        assert "was not closed" in bag.warnings[0]
    writer.close()
    assert standard_read(folder) == written
    with closing(Bag(folder)) as bag:
        assert not bag.warnings
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


def test_runs_in_the_same_second_get_folders_of_their_own(tmp_path):
    now = datetime.now().astimezone()
    assert len({new_bag(tmp_path, now) for _ in range(3)}) == 3


def test_the_default_folder_follows_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert default_folder() == tmp_path / ".local/share/nao_dialogue/recordings"


def test_a_write_that_fails_warns_once_and_leaves_what_came_before(folder):
    def already_begun(path):
        writer = BagWriter(path)
        writer.write("a", STRING, 1, pack_text("kept"))
        writer.flush()
        return writer

    warnings = Queue()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    recorder = Recorder(folder, lambda: 2.0, warnings.put, already_begun)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, limits[1]))
    try:
        recorder.add_raw("a", STRING, Random(0).randbytes(3_500_000))
        assert "recording has stopped, and the dialogue goes on" in warnings.get(timeout=60)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    recorder.add(TURN, TurnRecord(0))
    recorder.close()
    assert warnings.empty()
    assert standard_read(folder) == [(1, pack_text("kept"))]


def test_a_stalled_disk_holds_nobody_up_and_sensors_give_way_first(folder, monkeypatch):
    monkeypatch.setattr(module, "MAX_WAITING_BYTES", 1000)
    unstalled, warnings = Event(), []

    def stalled(path):
        unstalled.wait()
        return BagWriter(path)

    recorder = Recorder(folder, lambda: 1.0, warnings.append, stalled)
    for _ in range(50):
        recorder.add_raw("camera", STRING, pack_text("x" * 500))
    recorder.add(TURN, TurnRecord(0))
    unstalled.set()
    recorder.close()
    with closing(Bag(folder)) as bag:
        assert [topic.messages for topic in bag.topics.values()] == [2, 1]
    (warning,) = warnings
    assert "lacks some sensor messages" in warning


def test_an_observation_of_no_run_is_stored_so_that_no_manager_obeys_it(folder):
    recorder = Recorder(folder, lambda: 1.0, print)
    recorder.add(STATE, Observation({"u_u": "walk forward"}))
    recorder.close()
    with closing(Bag(folder)) as bag:
        (entry,) = bag.entries(bag.topics)
    assert decoded(entry, Observation).run == module.NO_RUN


def test_settings_lose_their_passwords_and_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "/home/someone")
    settings = {
        "url": "tcps://nao:p@ss/word@127.0.0.1:9503",
        "other_url": "nao:word@localhost",
        "login.Password": "word",
        "script": "/home/someone/a.txt",
        "seed": 3,
    }
    assert shareable(settings) == {
        "url": "tcps://127.0.0.1:9503",
        "other_url": "localhost",
        "script": "~/a.txt",
        "seed": 3,
    }
