import json
import os
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
import soundfile

from dialogue_manager.recording.bag import Bag
from dialogue_manager.recording.dialogue import read_dialogue
from dialogue_manager.recording.replay import replay
from dialogue_manager.recording.transcript import as_pairs
from dialogue_manager.resources import share
from dialogue_manager.speech.audio import RATE, at_level

MARKUP = '<img src=x onerror="document.title=1"><b>hello</b>'
expect = (import_module if os.environ.get("CI") else pytest.importorskip)(
    "playwright.sync_api"
).expect


def say(page, line, *, then="Ready"):
    said = page.locator("#transcript .bubble.user")
    before = said.count()
    page.get_by_label("Say something to Nao").fill(line)
    page.keyboard.press("Enter")
    expect(said).to_have_count(before + 1)
    expect(page.locator("#activity")).to_have_text(then)


def actions(page):
    return page.locator("#lines .bubble.nao code")


def ready(page):
    expect(page.locator("#activity")).to_have_text("Ready")
    return page


def recorded(output):
    bag = Bag(Path(json.loads(output)["recording"]))
    dialogue = read_dialogue(bag)
    bag.close()
    return dialogue


def test_the_task_is_done_by_typing_across_a_reload_and_a_second_tab(run, tab):
    running = run(speed=20)
    page = ready(tab(running.address))
    script = (share() / "config" / "example-script.txt").read_text().splitlines()
    lines = [line for line in script if not line.startswith("#")]
    for line in lines[:10]:
        say(page, line)
    expect(page.locator("#detections")).to_contain_text("BlueObj")
    expect(page.locator("#health li.ok")).to_have_count(8)
    expect(page.locator("#table .sight")).to_be_visible()
    assert page.evaluate("frame.getContext('2d').getImageData(160, 200, 1, 1).data[3]") == 255
    so_far = actions(page).all_text_contents()

    page.reload()
    second = ready(tab(running.address))
    for each in page, second:
        expect(actions(each)).to_have_text(so_far)
    for line in lines[10:]:
        say(second, line)
    expect(page.locator("#lines")).to_contain_text("BlueObj is on the landmark")
    listed = [text.split()[0] for text in page.locator("#lines > :visible").all_inner_texts()]
    assert "perceived" in listed
    assert ("perceived", "perceived") not in pairwise(listed)

    robot = page.locator("#table g:has(> .robot)")
    at_the_end = robot.get_attribute("transform")
    page.locator(".turn", has_text="go backward").click()
    expect(page.locator("#actions .chosen .name")).to_have_text("Do(Move(Forward))")
    expect(page.locator("#beliefs .bar").first).to_contain_text("Move(Forward)")
    expect(page.locator("#network .dependent")).not_to_have_count(0)
    expect(robot).not_to_have_attribute("transform", at_the_end)
    cited = page.locator("#rules article", has_text="physical_request, case 1")
    number = int(cited.locator("small").inner_text().removeprefix("utilities.xml:"))
    source = (share() / "domains/nao/utilities.xml").read_text().splitlines()
    shown = [line.strip() for line in cited.locator("[data-line]").all_text_contents()]
    assert shown == [line.strip() for line in source[number - 1 : number - 1 + len(shown)]]
    assert (shown[0], shown[-1]) == ("<case>", "</case>")

    output = running.interrupt().output()
    assert json.loads(output)["completed"]
    expect(page.locator("#offline")).to_be_visible()
    assert replay(recorded(output)).differences == []
    bag = Bag(Path(json.loads(output)["recording"]))
    token = running.address.partition("token=")[2].encode()
    assert not any(token in entry.data for entry in bag.entries(bag.topics))


@pytest.mark.usefixtures("espeak")
def test_the_keyboard_alone_speaks_stops_and_looks_back(run, tab):
    running = run(speed=1)
    page = ready(tab(running.address))
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "walk forward":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#activity")).to_have_text("Moving")
    page.keyboard.press("Escape")
    expect(page.locator("#lines")).to_contain_text("move ended: Stopped")

    page.evaluate("""() => {
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function () {
            document.body.dataset.played = this.buffer.duration;
            start.call(this);
        };
    }""")
    say(page, MARKUP)
    expect(page.locator(".bubble.user .said").last).to_have_text(MARKUP)
    assert page.locator("main img, #transcript b").count() == 0
    say(page, "hello")
    expect(page.locator("body")).to_have_attribute("data-played", re.compile(r"^[1-9]"))

    page.keyboard.type("left (7)\n")
    expect(page.locator("#toasts")).to_contain_text("it must be from 0 to 1")
    page.get_by_label("Turn", exact=True).press("Home")
    expect(page.locator("#position")).to_contain_text("Turn 0 of")
    page.get_by_text("Back to live").press("Enter")
    page.locator("#network [data-key=next_i_u]").press("Enter")
    expect(page.locator("#rules")).to_contain_text("user-goal.xml")

    nodes = {child.name(): child for child in psutil.Process(running.process.pid).children()}
    nodes["voice"].suspend()
    try:
        expect(page.locator("#health li.error")).to_have_text("voicedoes not answer")
    finally:
        nodes["voice"].resume()
    nodes["console"].kill()
    expect(page.locator("#lines")).not_to_contain_text("Stopped")
    say(ready(page), "goodbye")
    expect(actions(page).last).to_have_text("Say(Goodbye)")


def test_a_command_is_spoken_through_the_microphone(run, tab, microphone, speak):
    words, pause = at_level(speak("turn left"), -24), np.zeros(2 * RATE)
    soundfile.write(microphone, np.concatenate([pause, words, pause]), RATE, "PCM_16")
    page = ready(tab(run().address))
    page.get_by_label("Microphone").click()
    expect(page.locator("#utterance")).to_have_attribute("placeholder", "Listening…")
    expect(actions(page).filter(has_text="Do(Move(Left))")).not_to_have_count(0)
    page.get_by_label("Microphone").click()
    expect(page.get_by_label("Microphone")).to_have_attribute("aria-pressed", "false")


def test_a_wizard_chooses_each_action_and_the_recording_can_be_scrubbed(run, tab):
    running = run("--manager", "wizard")
    page = ready(tab(running.address))
    options = page.locator("#wizard-options button")

    def hear(line):
        say(page, line, then="Your turn")
        page.locator("#wizard h3").click()

    hear("turn left")
    expect(options.nth(1)).to_contain_text("Do(Move(Left))")
    assert actions(page).count() == 0
    page.keyboard.press("1")
    expect(page.locator("#lines")).to_contain_text("move ended: Done")
    hear("walk forward")
    page.keyboard.press("0")
    ready(page)
    hear("hello")
    page.keyboard.type("/say goodb\n")
    ready(page)
    page.locator("#wizard-list").get_by_text("AskRepeat").click()
    expect(actions(page)).to_have_text(["Do(Move(Left))", "Say(Goodbye)", "AskRepeat"])
    expect(page.locator(".bubble.nao").nth(1)).to_contain_text("Goodbye!")

    output = running.interrupt().output()
    pairs = [json.loads(line) for line in as_pairs(recorded(output), ["motion"]).splitlines()]
    assert [([*pair["state"].get("u_u", ())], pair["action"]) for pair in pairs] == [
        (["turn left"], "Do(Move(Left))"),
        (["walk forward"], "None"),
        (["hello"], "Say(Goodbye)"),
        ([], "AskRepeat"),
    ]

    page = ready(tab(run().address))
    page.get_by_role("button", name="Recordings").click()
    page.get_by_role("button", name=Path(json.loads(output)["recording"]).name, exact=True).click()
    expect(page.locator("#marks i")).to_have_count(3)
    expect(page.locator("#composer")).to_be_hidden()
    robot = page.locator("#table g:has(> .robot)")
    at_the_start = robot.get_attribute("transform")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_contain_text("Turn 1 of")
    page.get_by_text("Next difference (3)").click()
    expect(page.locator("[aria-current] .replayed")).to_have_text("Replay: Do(Move(Forward))")
    expect(page.locator("#actions .chosen .name")).to_have_text("No action")
    expect(page.locator("#rules")).to_contain_text("theta_wrong_move")
    expect(robot).not_to_have_attribute("transform", at_the_start)
    page.get_by_text("Back to live").click()
    expect(actions(page)).to_have_count(0)


def test_an_edited_domain_is_reloaded_and_a_broken_one_is_not(run, tab, own_domain):
    running = run("--domain", own_domain)
    page = ready(tab(running.address))
    say(page, "turn left")
    wording, understanding = own_domain / "wording.xml", own_domain / "understanding.xml"
    good = wording.read_text()
    line = good[: good.index("Goodbye!")].count("\n") + 1
    wording.write_text(good.replace('value="Goodbye!"', 'valeu="Goodbye!"'))
    expect(page.locator("#domain-problem")).to_contain_text(f"wording.xml, line {line}")
    expect(page.locator("#domain-problem pre")).to_contain_text('valeu="Goodbye!"')
    say(page, "goodbye")
    expect(page.locator(".bubble.nao").last).to_contain_text("Goodbye!")

    understanding.write_text(understanding.read_text().replace("hello", "ahoy"))
    wording.write_text(good.replace("Hello! Tell me where to go.", "Welcome aboard."))
    expect(page.locator("#domain-problem")).to_be_hidden()
    running.wait_for("reloaded")
    say(page, "ahoy")
    expect(page.locator(".bubble.nao").last).to_contain_text("Welcome aboard.")
    say(page, "again")
    expect(actions(page).last).to_have_text("Do(Move(Left))")

    dialogue = recorded(running.interrupt().output())
    assert replay(dialogue).differences == []
    assert [*replay(dialogue, "nao").differences[0].observation["u_u"]] == ["ahoy"]


def test_a_study_runs_its_conditions_in_order_and_records_the_surveys(run, tab):
    running = run("--participant", "P02", "--conditions", "rules", "wizard")
    page, researcher = tab(running.address), tab(f"{running.address}&researcher")

    def rate(title, answer):
        expect(page.locator("#study h2")).to_have_text(title)
        for question in page.locator("fieldset").all():
            question.get_by_role("radio").nth(answer - 1).check()
        page.reload()
        page.get_by_text("Send answers").click()

    def finish(answer):
        expect(page.locator("#lines")).to_contain_text("Hello! Tell me where to go.")
        assert not re.search(
            "wizard|rules|Say\\(", page.locator("body").inner_text(), re.IGNORECASE
        )
        page.get_by_text("Finish this dialogue").dblclick()
        rate("How was that dialogue?", answer)

    rate("Before you begin", 2)
    page.get_by_role("button", name="Begin").click()
    say(page, "hello")
    researcher.locator("#wizard-options").get_by_text("Say(Greet)").click()
    finish(5)
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#study h2")).to_have_text("Dialogue 2 of 2")
    page.get_by_role("button", name="Begin").click()
    say(page, "hello")
    finish(3)
    page.get_by_text("End the study").click()

    dialogues = [recorded(line) for line in running.output().splitlines()]
    assert [each.setup.settings["manager"]["manager"] for each in dialogues] == ["wizard", "rules"]
    found = [
        [(each.participant, each.position, each.kind, each.ratings) for each in dialogue.surveys]
        for dialogue in dialogues
    ]
    every = partial(dict.fromkeys, ["S1", "S2", "S3", "S4", "S5", "S6"])
    assert found == [
        [("P02", 1, "expectations", every(2)), ("P02", 1, "experience", every(5))],
        [("P02", 2, "experience", every(3))],
    ]


def test_another_origin_can_neither_read_nor_move_even_with_the_token(run, tab, tmp_path):
    running = run()
    (tmp_path / "index.html").write_text("<p>Another site</p>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page = tab(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    parts = urlsplit(running.address)
    outcomes = page.evaluate(
        """async ([host, query]) => [
            await fetch(`http://${host}/recordings?${query}`).then(() => "read", () => "refused"),
            await new Promise((resolve) => {
                const socket = new WebSocket(`ws://${host}/socket?${query}`);
                socket.onopen = () => resolve("open");
                socket.onerror = () => resolve("refused");
            }),
        ]""",
        [parts.netloc, parts.query],
    )
    assert outcomes == ["refused", "refused"]
    expect(tab(f"http://{parts.netloc}/").locator("body")).to_contain_text("with its token")
    assert json.loads(running.interrupt().output())["actions"] == []


def test_a_script_runs_beside_the_console_and_the_stop_button_ends_it(run, tab, tmp_path):
    (tmp_path / "script.txt").write_text("turn around\n" * 30)
    running = run("--script", tmp_path / "script.txt", speed=1)
    page = tab(running.address)
    expect(page.locator("#activity")).to_have_text("Moving")
    page.locator("#stop").click()
    taken = json.loads(running.output())["actions"]
    assert (taken[-1], set(taken[:-1])) == ("Do(Stop)", {"Do(Move(Turn))"})
    assert len(taken) < 30
