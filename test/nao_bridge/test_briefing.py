import pytest

from dialogue_manager.errors import InputError
from nao_bridge.briefing import read_briefing
from nao_bridge.cli.main import main
from nao_bridge.graph import plan_run

DOMAIN = """<model trigger="u_u"><rule><case>
  <condition><if var="u_u" value="a {Drink}"/></condition>
  <effect util="1"><set var="a_m" value="Serve({Drink}, Hot)"/></effect>
  <effect util="1"><set var="a_m" value="Finish"/></effect>
</case></rule></model>"""


@pytest.fixture
def briefed(tmp_path):
    def write(final):
        briefing = "task: Order.\nexamples: [a tea]" + f"\nfinal_action: {final}" * bool(final)
        (tmp_path / "briefing.yaml").write_text(briefing)
        (tmp_path / "cafe.xml").write_text(DOMAIN)
        return str(tmp_path / "cafe.xml")

    return write


@pytest.mark.parametrize("final", ["Finish", "finish", "Serve(tea,Hot)", "serve(tea, hot)"])
def test_a_final_action_is_any_that_a_rule_can_make(briefed, final):
    assert read_briefing(briefed(final))["final_action"] == final


def test_a_final_action_that_no_rule_makes_is_refused_and_check_warns_of_it(briefed, capsys):
    with pytest.raises(InputError, match=r"briefing\.yaml: no rule sets a_m .* mean 'Finish'"):
        read_briefing(domain := briefed("Finnish"))
    assert (main(["check", domain]), main(["check", domain, "--strict"])) == (0, 1)
    assert "final action 'Finnish'" in capsys.readouterr().out


def test_the_table_tops_simulated_user_is_not_sent_to_another_task(briefed):
    with pytest.raises(InputError, match="needs a final_action"):
        plan_run(None, {"domain": briefed(None), "user": "simulated"})
