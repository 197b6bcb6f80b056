import pytest
from lxml import etree

from dialogue_manager.authoring.check import check, read_for_checking
from dialogue_manager.resources import share
from dialogue_manager.rules.domain import Settings
from dialogue_manager.rules.reader import IGNORED_SETTINGS
from dialogue_manager.rules.relations import RELATIONS, SYNONYMS
from nao_bridge.cli.main import main

SCHEMA = etree.XMLSchema(etree.parse(share() / "schemas" / "domain.xsd"))
SHIPPED = sorted(share().glob("domains/*/domain.xml"))


def case(tests, variable="y", value="v", weight=""):
    effect = f'<effect {weight}><set var="{variable}" value="{value}"/></effect>'
    return f"\n<case><condition>{tests}</condition>{effect}</case>"


def model(trigger, *cases):
    return f'\n<model trigger="{trigger}"><rule id="r">{"".join(cases)}</rule></model>'


def when(variable, relation, value):
    return f'<if var="{variable}" relation="{relation}" value="{value}"/>'


DIRICHLET = (
    '<parameters><variable id="theta"><distrib type="dirichlet">'
    "<alpha>1</alpha><alpha>1</alpha></distrib></variable></parameters>"
)


@pytest.fixture
def findings(tmp_path):
    def run(body):
        (tmp_path / "d.xml").write_text(f"<domain>{body}</domain>")
        return [(f.location.line, f.problem) for f in check(read_for_checking(tmp_path / "d.xml"))]

    return run


@pytest.mark.parametrize(
    ("body", "line", "problem"),
    [
        (model("u_v", case("")), 2, "nothing sets the trigger 'u_v'; did you mean 'u_u'?"),
        (model("", case("")), 2, "no trigger"),
        (model("u_u", case(when("U_U", "=", "a"))), 3, "variable 'U_U'; did you mean 'u_u'?"),
        (model("u_u", case(when("colour", "in", "[a,b]"))), 3, "tested variable 'colour'"),
        (model("u_u", case(when("u_u", "=", "I am {Name}"), value="{Nmae}")), 3, "mean {Name}?"),
        (model("u_u", case(when("u_u", "&gt;", "{N}"))), 3, "{N}, so this test is always false"),
        (model("u_u", case("", value="Do({X})", weight='util="1"')), 3, "binds the slot {X}"),
        (model("u_u", case("", variable="has({X})")), 3, "binds the slot {X}"),
        (model("u_u", case(""), case(when("u_u", "=", "a"))), 4, "case 2 of rule r is unreachable"),
        (
            model(
                "u_u",
                case(when("u_u", "contains", "left")),
                case(when("u_u", "contains", "go left")),
            ),
            4,
            "case 1 (line 3) holds whenever it does",
        ),
        (
            model("u_u", case(when("u_u", "=", "Do(*)")), case(when("u_u", "=", "Do(a)"))),
            4,
            "unreachable",
        ),
        (model("u_u", case(when("u_u", "=", "a") + when("u_u", "=", "b"))), 3, "contradict"),
        (model("u_u,n", case("", "n", "{n}+1")), 3, "trigger loop: n -> n"),
        (model("u_u,b", case("", "a")) + model("a", case("", "b")), None, "trigger loop"),
        (DIRICHLET + model("u_u", case("", weight='prob="teta[0]"')), 3, "did you mean 'theta'?"),
        (DIRICHLET + model("u_u", case("", weight='prob="theta[2]"')), 3, "check its indices"),
        ("<settings><modules>a.B</modules></settings>" + model("u_u"), 1, "are not loaded"),
        ("", 1, "no <model>"),
    ],
)
def test_a_likely_mistake_gets_one_warning_at_its_line(findings, body, line, problem):
    ((found_line, found),) = findings(body)
    assert problem in found
    assert line in (None, found_line)


@pytest.mark.parametrize(
    "body",
    [
        model(
            "u_u", case(when("u_u", "contains", "go left")), case(when("u_u", "contains", "left"))
        ),
        model("u_u", case(when("W", "in", "[a,b]") + when("u_u", "contains", "{W}"), value="{W}")),
        model("u_u", case("", value="Do({X})", weight='util="-1"')),
        model("u_u", case("", "x", "first"))
        + model("x", case(when("x", "=", "first"), "x", "second")),
        model("u_u", case("", "x^p")) + model("x", case(when("x", "=", "v"))),
        model("u_u", case("", "colour({u_u})", "{u_u}"))
        + model("colour(*)", case(when("colour({O})", "=", "red"), value="{O}")),
        '<function name="add">a.B</function>' + model("u_u", case("", value="add({u_u},1)")),
    ],
)
def test_sound_rules_get_no_warning(findings, body):
    assert findings(body) == []


@pytest.mark.parametrize("top", SHIPPED, ids=lambda path: path.parent.name)
def test_shipped_domains_are_clean_and_fit_the_schema(top):
    assert check(read_for_checking(top)) == []
    for path in top.parent.glob("*.xml"):
        SCHEMA.assertValid(etree.parse(path))


def test_the_schema_accepts_the_domains_of_opendial(shared):
    trees = map(etree.parse, shared("opendial/domains").glob("*/*.xml"))
    domains = [tree for tree in trees if tree.getroot().tag != "interaction"]
    assert len(domains) > 100
    assert [tree.docinfo.URL for tree in domains if not SCHEMA.validate(tree)] == []


@pytest.mark.parametrize(
    ("right", "wrong"), [("condition>", "conditon>"), ("prob=", "porb="), ('"="', '"is"')]
)
def test_the_schema_refuses_misspellings(right, wrong):
    text = model("u_u", case(when("u_u", "=", "a"), weight='prob="1"'))
    assert SCHEMA.validate(etree.fromstring(text))
    assert not SCHEMA.validate(etree.fromstring(text.replace(right, wrong)))


def test_the_schema_lists_what_the_reader_accepts():
    schema = etree.parse(share() / "schemas" / "domain.xsd")
    assert set(schema.xpath("//*[@name='settings']//@name")) == {
        "settings",
        *Settings.__struct_fields__,
        *IGNORED_SETTINGS,
    }
    assert set(schema.xpath("/*/*[@name='relation']//@value")) == {*RELATIONS, *SYNONYMS}


def test_the_command_fails_on_an_error_and_with_strict_on_a_warning(tmp_path, capsys):
    path = tmp_path / "d.xml"
    path.write_text(model("u_v", case("")).strip())
    assert (main(["check", str(path)]), main(["check", str(path), "--strict"])) == (0, 1)
    assert f"{path}:1: warning: nothing sets" in capsys.readouterr().out
    path.write_text(path.read_text().replace("effect", "efect"))
    assert main(["check", str(path)]) == 1
    assert (
        f"{path}:2: <efect> does not belong in <case>; did you mean 'effect'?"
        in capsys.readouterr().err
    )
