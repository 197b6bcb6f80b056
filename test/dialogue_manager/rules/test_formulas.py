import pytest

from dialogue_manager.rules.formulas import authored, formula
from dialogue_manager.rules.relations import RELATIONS
from dialogue_manager.rules.values import verbatim


@pytest.mark.parametrize(
    ("source", "a", "b", "printed"),
    [
        ("{a}+{b}", "1", "0.5", "1.5"),
        ("{a} * ({b} - 1)", "3", "2.5", "4.5"),
        ("{a}-{b}", "1", "-3", "4"),
        ("sqrt({a})/{b}", "4", "3", "0.6667"),
        ("{a}/{b}", "1", "0", "1/0"),
        ("1+2", "1", "1", "1+2"),
        ("{a}+{b}", "red", "blue", "red+blue"),
        ("{a}+{b}", "[x]", "y", "[x, y]"),
        ("{a}-{b}", "[x,y]", "X", "[y]"),
        ("{a}+1", "2*3", "1", "2*3+1"),
        ("{a}", "2+2", "1", "2+2"),
        ("{a} {b}", "{b}", "007", "{b} 007"),
        ("[{a},F({b})]", "salt, pepper", "x)", "[salt, pepper, F(x))]"),
        ("[{a},{b}]", "1", "2", "[1,2]"),
        ("[ǂ9ǂ,{a}]", "x", "1", "[ǂ9ǂ, x]"),
        ("[see obj>{a}]", "box", "1", "[see obj>box]"),
        ("both({a},f(1,2))", "x,y", "1", "x,y&f(1,2)"),
    ],
)
def test_filling(source, a, b, printed):
    functions = {"both": lambda *texts: "&".join(texts)}
    value = formula(source, functions).evaluate({"a": verbatim(a), "b": verbatim(b)})
    assert (value.text, value.pattern) == (printed, "")


@pytest.mark.parametrize("source", ["{a}", "F({a})", "{a}+1", "[{a}]", "f({a})"])
def test_an_empty_slot_gives_no_value(source):
    assert formula(source, {"f": str}).evaluate({}) is None


@pytest.mark.parametrize(
    ("actual", "relation", "wanted", "holds"),
    [
        ("Move(Left)", "=", "move(*)", True),
        ("Move(*)", "=", "Move(Left)", False),
        ("None", "=", "*", True),
        ("10", ">", "9", True),
        ("b", ">", "a", True),
        ("None", "<", "5", False),
        ("ten", ">", "9", False),
        ("[1,2]", ">", "[9]", True),
        ("3 tickets", "contains", "3", True),
        ("13 tickets", "contains", "3", False),
        ("none of them", "contains", "none", True),
        ("None", "contains", "none", False),
        ("true", "contains", "true", True),
        ("[a,b]", "!contains", "B", False),
        ("[1,2]", "contains", "2.00001", True),
        ("a", "in", "[a,b]", True),
        ("a*", "in", "a b ab", False),
        ("c", "!in", "[a,b]", True),
        ("[a,b]", "length", "2", True),
        ("abc", "length", "(2|3)", True),
    ],
)
def test_relations(actual, relation, wanted, holds):
    assert RELATIONS[relation](verbatim(actual), authored(wanted)) is holds


@pytest.mark.parametrize(
    ("filler", "labels"),
    [("box", ["see", "box"]), ("[box colour>red]", ["see", "box", "red"]), ("box by>admin", [])],
)
def test_only_a_graph_adds_structure_to_a_graph(filler, labels):
    value = formula("[see obj>{a}]").evaluate({"a": verbatim(filler)})
    assert [node.label for tree in value.trees for node in tree.nodes()] == labels
