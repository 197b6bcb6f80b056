import pytest

from dialogue_manager.errors import InputError
from nao_bridge.cli.console_options import run_with_console
from nao_bridge.cli.main import parse
from nao_bridge.console.door import Door
from nao_bridge.graph import plan_run

STUDY = "--participant P2 --conditions rules wizard:nao"


def runs(line, *, goes_on=True):
    made = []

    def run_once(options):
        launches = {each.name: each for each in plan_run(None, options | {"run": None})}
        made.append((launches, Door.inherited and Door.inherited.address))
        return {"console": goes_on}

    run_with_console(vars(parse(["sim", *line.split()])), run_once)
    return made


def test_the_console_is_on_unless_it_is_turned_off_and_its_token_is_no_parameter():
    ((launches, address),) = runs("")
    assert launches["console"].parameters["examples"]
    assert address.partition("token=")[2] not in repr(launches)
    ((launches, address),) = runs("--no-console")
    assert ("console" in launches, address) == (False, None)


def test_a_study_keeps_its_address_and_ends_when_it_is_interrupted():
    (first, address), (second, same) = runs(STUDY)
    classes = [each["manager"].target.partition(":")[2] for each in (first, second)]
    assert (classes, address) == (["WizardNode", "ManagerNode"], same)
    assert len(runs(STUDY, goes_on=False)) == 1
    assert [each["console"].parameters["position"] for each, _ in runs(f"{STUDY} --resume 2")] == [
        2
    ]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("--manager wizard --no-console", "need the console"),
        (f"{STUDY} --no-console", "need the console"),
        ("--participant P1", "both --participant and --conditions"),
        ("--resume 2", "is for a study"),
        (f"{STUDY} --resume 3", "from 1 to 2"),
        (f"{STUDY} --user simulated", "cannot run with --user"),
        (f"{STUDY} --no-record", "cannot run with --no-record"),
        (f"{STUDY} rules", "listed twice"),
        (f"{STUDY} rule", "did you mean 'rules'"),
        (f"{STUDY} rules:absent.xml", "absent.xml"),
    ],
)
def test_a_mistake_is_refused_before_any_run(line, problem):
    with pytest.raises(InputError, match=problem):
        runs(line)
