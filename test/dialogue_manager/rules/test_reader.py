import re
from contextlib import suppress
from unicodedata import normalize

import pytest
from domain_text import effect, initial, model, parameter, put, rule, settings, when
from hypothesis import given
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import DialogueError, DomainError
from dialogue_manager.rules.reader import read_domain

GREETING = """<domain>
<model trigger="u_u"><rule><case>
<condition><if var="u_u" relation="contains" value="Ålesund"/></condition>
<effect prob="0.8"><set var="city" value="Ålesund"/></effect>
</case></rule></model>
</domain>
"""


def in_case(text):
    return f'<model trigger="x"><rule><case>{text}</case></rule></model>'


def refusal(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(DomainError) as caught:
        read_domain(path)
    return caught.value


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (in_case("<conditon/>"), "did you mean 'condition'"),
        (in_case("<efect/>"), "did you mean 'effect'"),
        (in_case('<effect porb="1"/>'), "did you mean 'prob'"),
        (in_case('<effect prob="0,8"/>'), "decimals with a point"),
        (in_case('<effect prob="-1"/>'), "did you mean 'util'"),
        (in_case('<effect util="1e308"/>'), "too large"),
        (in_case("<effect/><effect/>"), "add up to 2"),
        (in_case('<effect util="1"/><effect prob="1"/>'), "every effect has 'util'"),
        (in_case("<condition/><condition/>"), "one <condition>"),
        (
            in_case('<condition><if var="x" relation="<" value="1"/></condition>'),
            "write it as &lt;",
        ),
        (in_case('<condition><if var="x"/></condition>'), "'value' or 'var2'"),
        (in_case(effect(put("x", "1", exclusive="no"))), "expected one of: true, false"),
        (in_case(effect(put("x", "{a}" * 51))), "more than 50 slots"),
        (in_case(effect(put("x", "a" * 10_001))), "longer than 10,000"),
        (model("x", rule(when("x", "a", "contain"))), "did you mean 'contains'"),
        (model("x", rule(put("x", "a"), priority="high")), "not a whole number"),
        ("<model/>", "needs the attribute 'trigger'"),
        ("<model trigger='x'>note</model>", "loose text 'note'"),
        (settings(horizn=2), "did you mean 'horizon'"),
        (settings(horizon=0), "<horizon> cannot be '0'"),
        (initial("x", {"a": 0.8, "b": 0.8}), "add up to 1.6"),
        (initial("x'", {"a": 1}), "without the '"),
        (parameter("t", "gausian", mean=0), "did you mean 'gaussian'"),
        (parameter("t", "gaussian", mean=0, variance=0), "variance above 0"),
        (parameter("t", "uniform", min=1, max=0), "min is not below max"),
        (
            settings(samples=100_000) + parameter("t", "dirichlet", alpha=(1,) * 200),
            "lower <samples>",
        ),
        ('<import href="domain.xml"/>', "cycle: domain.xml -> domain.xml"),
        ('<import href="absent.xml"/>', "no file 'absent.xml'"),
        ('<function name="f">os.system</function>', "cannot name code"),
    ],
    ids=lambda text: text[:30],
)
def test_errors_name_file_line_and_remedy(tmp_path, section, message):
    error = refusal(tmp_path / "domain.xml", f"<domain>\n<!-- a note -->\n{section}\n</domain>")
    assert str(error).startswith(f"{tmp_path / 'domain.xml'}:3: ")
    assert message in error.problem


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("<interaction/>", "recorded dialogue"),
        (GREETING.encode("latin-1"), "save the file as UTF-8"),
        (f"<domain>{' ' * 5_000_000}</domain>", "more than 5,000,000 bytes"),
        ("<domain>" * 100 + "</domain>" * 100, "nested more than 50"),
        ("<domain>" * 100_000 + "</domain>" * 100_000, "depth"),
        (f'<!DOCTYPE d [<!ENTITY e0 "ha">{LAUGHS}]><domain id="&e12;"/>', "(?i)entit"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "other.xml">]><domain>&e;</domain>', "entities"),
        ('<!DOCTYPE d SYSTEM "other.dtd"><model trigger="a&e;"/>', "entities"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_files_that_are_refused(tmp_path, content, message):
    assert re.search(message, refusal(tmp_path / "domain.xml", content).problem)


def test_imports_count_towards_the_size_limit(tmp_path):
    (tmp_path / "big.xml").write_text(f"<domain>{' ' * 2_000_000}</domain>")
    imports = '<import href="big.xml"/>' * 3
    assert "5,000,000 bytes" in refusal(tmp_path / "top.xml", f"<domain>{imports}</domain>").problem


@pytest.mark.parametrize(
    "content",
    [
        GREETING.encode("utf-8-sig"),
        GREETING.encode("utf-16"),
        f'<?xml version="1.0" encoding="ISO-8859-1"?>\n{GREETING}'.encode("latin-1"),
        GREETING.replace("\n", "\r\n").encode(),
        GREETING.replace("\n", "\r").encode(),
        normalize("NFD", GREETING).encode(),
        GREETING.replace("effect", "Effect").replace('"0.8"', '" 0.8 "').encode(),
        f'<!DOCTYPE domain SYSTEM "domain.dtd">{GREETING}'.encode(),
    ],
    ids=["BOM", "UTF-16", "Latin-1", "CRLF", "CR", "NFD", "case and spaces", "doctype"],
)
def test_files_as_editors_save_them(tmp_path, content):
    (tmp_path / "domain.xml").write_bytes(content)
    for form in ("NFC", "NFD"):
        system = DialogueSystem.load(tmp_path)
        system.hear(normalize(form, "to Ålesund"))
        assert system.belief("city") == {"Ålesund": 0.8, "None": 0.2}


def test_what_real_domains_hold_is_accepted(load):
    system = load(
        settings(gui="false", timeout=250, modules="some.JavaClass"),
        '<initialstate><variable id="x"><feature/><value>1</value></variable></initialstate>',
        initial("y", {"2": 1}),
        model("go", rule(effect('<clear var="x"/>')), type="update", name="clearing"),
    )
    assert system.beliefs() == {"x": {"1": 1}, "y": {"2": 1}}
    system.observe({"go": 1})
    assert system.belief("x") == {"None": 1}
    assert "some.JavaClass" in system.domain.notes[0][1]


def test_imports_are_relative_to_the_importer_or_else_the_top_file(tmp_path):
    (tmp_path / "parts").mkdir()
    files = {
        "domain.xml": r'<import href="parts\all.xml"/>',
        "parts/all.xml": '<domain><import href="a.xml"/><import href="b.xml"/></domain>',
        "parts/a.xml": initial("near", {"1": 1}),
        "a.xml": initial("shadowed", {"1": 1}),
        "b.xml": initial("top", {"1": 1}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert list(read_domain(tmp_path).declarations) == ["near", "top"]


FUZZED = "".join(
    [
        "<domain>",
        parameter("t", "dirichlet", alpha=(1, 2)),
        initial("x", {"[a]": 0.5}),
        model("u_u", rule(when("u_u", "go {X}", "contains"), effect(put("x", "{X}"), prob="t[0]"))),
        model("x", rule(when("x", "a"), effect(put("a_m", "Do({x})"), util=1))),
        model("a_m", rule(put("x^p", "{x}"))),
        "</domain>",
    ]
)
PIECES = [*"<>\"&[]*|'^+-x1", "{X}", "{x}", "{u_u}", "None", "t", "1e99", "^p", ""]
SPOTS = [match.end() for match in re.finditer('="|>|<', FUZZED)]
VALUES = [match.span(1) for match in re.finditer('="([^"]*)"', FUZZED)]
EDITS = st.tuples(
    st.sampled_from(VALUES) | st.sampled_from([(spot, spot) for spot in SPOTS]),
    st.lists(st.sampled_from(PIECES), max_size=3).map("".join),
)


@given(edits=st.lists(EDITS, min_size=1, max_size=2))
def test_a_damaged_domain_gives_distributions_or_a_clean_error(tmp_path_factory, edits):
    text, path = FUZZED, tmp_path_factory.getbasetemp() / "damaged.xml"
    for (start, end), piece in sorted(edits, reverse=True):
        text = text[:start] + piece + text[end:]
    path.write_text(text)
    with suppress(DialogueError):
        system = DialogueSystem.load(path)
        for _ in range(2):
            system.hear({"go a": 0.6, "go 1": 0.2})
            for belief in system.explain().beliefs.values():
                assert sum(belief.values()) == pytest.approx(1)


@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}"])
def test_a_no_break_space_is_a_space(load, space):
    system = load(model("u_u", rule(when("u_u", "go\N{NO-BREAK SPACE}left"), put("u_m", "OK"))))
    assert system.hear(f"go{space}left").wording == "OK"
