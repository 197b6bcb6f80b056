import msgspec

from nao_bridge.study.tables import random_table
from nao_bridge.table import read_table


def test_a_user_who_states_the_goal_completes_the_task_on_a_random_table(sim, tmp_path):
    (table := tmp_path / "table.yaml").write_bytes(
        msgspec.yaml.encode(random_table(read_table(), 1))
    )
    options = ("--user", "simulated", "--goals", "--table", table, "--seed", 1)
    result = sim(*options, "--speed", 20, "--no-console", "--json").result()
    assert (result["completed"], result["wall_hits"]) == (True, 0)
    assert "Report(Carrying)" in result["actions"]
