import codecs
from pkgutil import resolve_name

import pytest
import rclpy
from rclpy.node import Node

from dialogue_manager.errors import InputError
from dialogue_manager.resources import share
from dialogue_manager.settings import read_settings
from nao_bridge.graph import MODES, plan, plan_run
from nao_bridge.isolation import ros_arguments


@pytest.fixture
def planned(tmp_path):
    def plan_with(content, **options):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return {launch.name: launch.parameters for launch in plan(MODES["sim"], options, path)}

    return plan_with


@pytest.mark.parametrize("mode", MODES)
def test_every_node_accepts_the_shipped_parameters_and_its_options(mode):
    for spec, launch in zip(
        MODES[mode], plan(MODES[mode], {"url": "tcp://127.0.0.1:1", "bag": "a"}), strict=True
    ):
        shape = resolve_name(launch.target).settings_type
        assert set(spec.options) <= set(shape.__struct_fields__)
        assert launch.name in read_settings(launch.parameters, shape).nodes


def test_a_launch_file_passes_on_no_empty_list_and_the_nodes_do_not_miss_it(tmp_path):
    (domain := tmp_path / "mute.xml").write_text("<domain/>")
    (mine := tmp_path / "mine.yaml").write_text("manager: {ros__parameters: {reflexes: []}}")
    launches = plan_run(None, {"domain": str(domain), "params": mine})
    assert sum([] in launch.parameters.values() for launch in launches) == 2
    for launch in launches:
        shape = resolve_name(launch.target).settings_type
        assert [] not in launch.for_file().values()
        assert read_settings(launch.for_file(), shape) == read_settings(launch.parameters, shape)


def test_ros_itself_reads_the_shipped_parameter_file():
    context = rclpy.Context()
    arguments = [*ros_arguments("/lab"), "--params-file", str(share() / "config" / "nodes.yaml")]
    rclpy.init(args=arguments, context=context, domain_id=69)
    node = Node("manager", context=context, automatically_declare_parameters_from_overrides=True)
    lifetime = node.get_parameter("action_lifetime").value
    node.destroy_node()
    context.shutdown()
    assert lifetime == 5.0


def test_an_option_outranks_a_node_section_which_outranks_a_shared_one(planned):
    text = "/**: {ros__parameters: {seed: 1}}\nmanager: {ros__parameters: {seed: 2, candidates: 9}}"
    nodes = planned(text, seed=None)
    assert (nodes["simulator"]["seed"], nodes["manager"]["seed"]) == (1, 2)
    assert (nodes["manager"]["candidates"], nodes["manager"]["action_lifetime"]) == (9, 5.0)
    assert "seed" not in nodes["voice"]
    assert planned(text, seed=0)["manager"]["seed"] == 0


def test_the_nodes_of_a_run_share_an_id_that_no_other_run_has(planned):
    first, second = ({node["run"] for node in planned("").values()} for _ in range(2))
    assert len(first) == 1
    assert first != second


def test_a_file_saved_on_windows_reads_the_same(planned):
    content = codecs.BOM_UTF8 + b"/manager:\r\n  ros__parameters:\r\n\r\n    candidates: 2\r\n"
    assert planned(content)["manager"]["candidates"] == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("moton: {ros__parameters: {}}", "no node 'moton'; did you mean 'motion'"),
        ("manager: {candidates: 2}", "manager must hold just 'ros__parameters:'"),
        ("manager: {ros__parameters: {candidates: }}", "manager: candidates must be a number"),
        ("terminal: {ros__parameters: {examples: [go, no]}}", "list of one kind"),
        ("manager: {ros__parameters: {seed: 99999999999999999999}}", "seed is out of range"),
        ("manager: {ros__parameters: {action_lifetime: .nan}}", "out of range"),
        ("/**: {ros__parameters: {sede: 1}}", "'sede' is not a setting that nodes share"),
        ("manager: {ros__parameters: {a: {b: {c: {d: {e: 1}}}}}}", "nested too deeply"),
        ("manager: [", "mine.yaml"),
    ],
)
def test_a_bad_parameter_file_is_refused_with_its_cause(planned, text, cause):
    with pytest.raises(InputError, match=cause):
        planned(text)


def test_a_run_on_a_robot_has_no_simulator_and_keeps_real_time():
    launches = {launch.name: launch.parameters for launch in plan_run("tcp://127.0.0.1:1", {})}
    assert "simulator" not in launches["motion"]["nodes"]
    assert not any(parameters["use_sim_time"] for parameters in launches.values())


def test_two_machines_share_the_nodes_between_them():
    spread = {"peers": ["127.0.0.1"], "run": "lab"}
    here, there = (plan_run(None, spread | {key: ["nlu"]}) for key in ("here", "elsewhere"))
    assert [launch.name for launch in here] == ["nlu"]
    assert {launch.name for launch in here + there} == set(here[0].parameters["nodes"])
    for options, cause in (
        ({"here": ["nlu"]}, "name the `peers` and the `run`"),
        (spread | {"here": ["nlp"]}, "did you mean 'nlu'"),
        (spread | {"here": ["motion"]}, "on loopback"),
    ):
        with pytest.raises(InputError, match=cause):
            plan_run(None, options)


def test_the_managers_domain_is_every_nodes(tmp_path):
    (file := tmp_path / "p.yaml").write_text("manager: {ros__parameters: {domain: mine.xml}}")
    domains = {each.name: each.parameters.get("domain") for each in plan(MODES["sim"], {}, file)}
    assert (domains["nlu"], domains["manager"], domains["motion"]) == ("mine.xml", "mine.xml", None)


@pytest.mark.parametrize(("action", "on_table"), [("Serve(tea)", False), ("Do({move})", True)])
def test_only_a_domain_that_can_move_the_robot_gets_the_table_task(tmp_path, action, on_table):
    (tmp_path / "domain.xml").write_text(
        f'''<domain><model trigger="u_u"><rule><case><effect util="1">
        <set var="a_m" value="{action}"/></effect></case></rule></model></domain>'''
    )
    launches = plan_run(None, {"domain": str(tmp_path), "console": True})
    for launch in (each for each in launches if each.name in ("terminal", "console")):
        told = read_settings(launch.parameters, resolve_name(launch.target).settings_type)
        assert (told.on_table, bool(told.examples)) == (on_table, on_table)
