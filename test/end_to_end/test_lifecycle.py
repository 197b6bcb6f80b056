import os
import signal

import psutil
import pytest


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        pytest.param(os.killpg, signal.SIGINT, 0, id="ctrl-c"),
        pytest.param(os.kill, signal.SIGTERM, 0, id="terminate"),
        pytest.param(os.killpg, signal.SIGTERM, 0, id="terminate-group"),
        pytest.param(os.kill, signal.SIGKILL, -signal.SIGKILL, id="kill"),
    ],
)
def test_a_signal_in_mid_move_leaves_nothing_behind(sim, send, number, status):
    run = sim("--speed", 4)
    run.type("turn around")
    run.wait_for("[Do(Move(Turn))]")
    nodes, segments = run.nodes(), run.shared_memory()
    assert len(nodes) == 7
    send(run.process.pid, number)
    run.wait_for("Task not completed")
    ended = run.finish()
    assert (ended.returncode, ended.stderr) == (status, "")
    _, left = psutil.wait_procs(nodes.values(), timeout=2)
    assert [node for node in left if node.status() != psutil.STATUS_ZOMBIE] == []
    assert [path for path in segments if path.exists()] == []


@pytest.mark.parametrize(
    ("name", "number", "fate"),
    [
        ("voice", signal.SIGTERM, "was told to stop, so the run ended"),
        ("manager", signal.SIGTERM, "was told to stop, so the run ended"),
    ],
)
def test_a_node_that_ends_early_gives_one_message(sim, name, number, fate):
    run = sim("--speed", 20).wait_for("ready")
    segments = run.shared_memory()
    run.nodes()[name].send_signal(number)
    run.process.wait()
    ended = run.finish()
    assert ended.returncode == 1
    assert ended.stderr == f"nao-dialogue: the {name} node {fate}\n"
    for path in segments:
        path.unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("--domain", "<domain>\n<modle/></domain>", "bad:2:"),
        ("--table", "size: big", "bad: Expected `array`"),
        ("--script", "hello\nleft (3)", "bad:2:"),
        ("--params", "manager: {ros__parameters: {candidate: 1}}", "did you mean 'candidates'"),
        (
            "--params",
            "/**: {ros__parameters: {seed: one}}",
            "Expected `int`, got `str` - at `seed`",
        ),
    ],
)
def test_a_bad_file_refuses_the_start_with_one_line(sim, tmp_path, option, content, cause):
    (tmp_path / "bad").write_text(content)
    ended = sim(option, tmp_path / "bad", "--json").finish()
    (line,) = ended.stderr.splitlines()
    assert cause in line
    assert (ended.returncode, ended.stdout) == (1, "")
