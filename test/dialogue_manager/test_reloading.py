import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_manager import DialogueSystem
from dialogue_manager.errors import DomainError
from dialogue_manager.outline import fault, files_of, outline
from dialogue_manager.resources import share
from dialogue_manager.rules.reader import read_domain
from dialogue_manager.watcher import DomainWatcher
from nao_bridge.moves import MOVES

NAO, NAO_AGAIN = read_domain("nao"), read_domain("nao")
HEARD = st.builds(
    lambda text, chance: {text: chance},
    st.sampled_from(["turn left", "walk forward", "yes", "no", "again", "put it down"]),
    st.sampled_from([0.3, 0.5, 0.9]),
)
TOY = """<domain><initialstate>{}</initialstate>
<parameters><variable id="theta">{}</variable></parameters>
<model trigger="u_u"><rule><case>
<effect util="theta"><set var="a_m" value="Wave"/></effect>
</case></rule></model></domain>"""
GAUSSIAN = '<distrib type="gaussian"><mean>{}</mean><variance>0.01</variance></distrib>'


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(share() / "domains" / "nao", tmp_path / "nao")


def settled(watcher):
    return watcher.poll() or watcher.poll()


@settings(max_examples=25)
@given(st.lists(HEARD, max_size=4), st.lists(HEARD, min_size=1, max_size=3))
def test_switching_to_the_same_rules_changes_nothing(before, after):
    system = DialogueSystem(NAO)
    for heard in before:
        system.hear(heard)
    switched = system.copy()
    switched.switch(NAO_AGAIN)
    for heard in after:
        assert switched.hear(heard) == system.hear(heard)
        assert switched.belief("i_u") == pytest.approx(system.belief("i_u"))


@pytest.mark.parametrize("first", [GAUSSIAN, "<value>{}</value>"])
@pytest.mark.parametrize("second", [GAUSSIAN, "<value>{}</value>"])
def test_a_switch_keeps_beliefs_and_takes_new_parameters_and_variables(tmp_path, first, second):
    def toy(names, theta):
        declared = "".join(f'<variable id="{name}"><value>new</value></variable>' for name in names)
        (tmp_path / "toy.xml").write_text(TOY.format(declared, theta))
        return read_domain(tmp_path / "toy.xml")

    system = DialogueSystem(toy(["mood"], first.format(-2)))
    system.observe({"mood": {"glad": 0.75, "sad": 0.25}})
    assert system.hear("hello").action is None
    system.switch(toy(["mood", "weather"], second.format(2)))
    assert system.hear("hello").action == "Wave"
    assert system.belief("mood") == {"glad": 0.75, "sad": 0.25}
    assert system.belief("weather") == {"new": 1.0}


def test_a_save_is_read_once_it_is_still_and_an_error_is_told_once(folder):
    watcher, file = DomainWatcher(read_domain(folder)), folder / "wording.xml"
    good = file.read_text()
    assert settled(watcher) is None
    file.write_text("")
    assert watcher.poll() is None
    file.write_text(good.replace("<case>", "<cas>", 1).replace("</case>", "</cas>", 1))
    with pytest.raises(DomainError) as caught:
        settled(watcher)
    told = fault(caught.value)
    assert (told.file, told.text) == (str(file), "<cas>")
    assert settled(watcher) is None
    file.write_text(good)
    assert settled(watcher).files == read_domain(folder).files
    assert settled(watcher) is None


def test_a_missing_import_is_mended_by_making_its_file(folder):
    watcher, top = DomainWatcher(read_domain(folder)), folder / "domain.xml"
    top.write_text(top.read_text().replace("</domain>", '<import href="more.xml"/></domain>'))
    with pytest.raises(DomainError, match=r"more\.xml"):
        settled(watcher)
    (folder / "more.xml").write_text("<domain/>")
    assert folder / "more.xml" in settled(watcher).files


def test_the_outline_lists_each_action_that_the_rules_can_make_and_no_nonsense():
    described = outline(NAO, files_of(NAO))
    physical = [*MOVES, "PickUp(RedObj)", "PickUp(BlueObj)", "PickUp(AtFeet)", "Release"]
    physical += ["Bring(RedObj)", "Bring(BlueObj)", "GoTo(RedObj)", "GoTo(BlueObj)"]
    physical += ["GoTo(Landmark)", "Move(Rest)"]
    for kind, more in ("Do", ["Stop"]), ("Confirm", []):
        listed = {action for action in described.actions if action.startswith(f"{kind}(")}
        assert listed == {f"{kind}({each})" for each in (*physical, *more)}
    assert {("u_u", "a_u"), ("i_u", "a_m")} <= set(described.triggers)


def test_the_edges_are_those_of_the_live_network():
    system = DialogueSystem(NAO)
    system.hear({"turn left": 0.4, "turn right": 0.3})
    why = system.explain()
    assert ("next_i_u", "a_u^p") in why.edges
    assert all(len(why.beliefs[name]) > 1 for edge in why.edges for name in edge)


def test_the_outline_follows_a_free_variable_from_its_list_to_the_action(tmp_path):
    (tmp_path / "domain.xml").write_text("""<domain>
    <model trigger="u_u"><rule><case><condition>
      <if var="Drink" relation="in" value="[tea, gin, cocoa]"/>
      <if var="u_u" relation="contains" value="{Drink}"/>
    </condition><effect><set var="a_u" value="Order({Drink})"/></effect></case></rule></model>
    <model trigger="a_u"><rule>
      <case><condition><if var="a_u" value="Order(gin)"/></condition><effect util="0"/></case>
      <case><condition><if var="a_u" value="Order({X})"/></condition>
      <effect util="1"><set var="a_m" value="Serve({X})"/></effect></case></rule></model>
    </domain>""")
    assert outline(read_domain(tmp_path), {}).actions == ("Serve(cocoa)", "Serve(tea)")


def test_the_outline_fills_each_slot_of_an_action(tmp_path):
    (tmp_path / "domain.xml").write_text("""<model trigger="u_u"><rule><case><condition>
      <if var="Drink" relation="in" value="[tea, gin]"/><if var="N" relation="in" value="[a, b]"/>
    </condition><effect util="1"><set var="a_m" value="Serve({Drink},{N})"/></effect>
    </case></rule></model>""")
    expected = ("Serve(gin,a)", "Serve(gin,b)", "Serve(tea,a)", "Serve(tea,b)")
    assert outline(read_domain(tmp_path), {}).actions == expected
