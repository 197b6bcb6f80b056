import os
from importlib import import_module

import pytest

expect = (import_module if os.environ.get("CI") else pytest.importorskip)(
    "playwright.sync_api"
).expect


def test_the_page_shows_what_the_user_knows_now_and_at_earlier_turns(run, tab):
    running = run("--domain", "broadband", speed=50)
    page = tab(running.address)
    terms = page.locator("#terms .bar")
    livebox = terms.filter(has=page.get_by_text("Livebox", exact=True))
    socket = terms.filter(has_text="wall phone socket").locator(".figure")
    expect(terms).to_have_count(13)
    expect(page.locator("#welcome")).to_contain_text("broadband")
    expect(page.locator("#table-card")).to_be_hidden()
    before = socket.text_content()

    page.get_by_role("button", name="what is that?").click()
    expect(livebox).to_contain_text("taught")
    assert int(socket.text_content().rstrip("%")) < 50 < int(before.rstrip("%"))
    expect(page.locator("#beliefs")).not_to_contain_text("knows(")

    page.get_by_label("Earlier turn").click()
    expect(livebox).not_to_contain_text("taught")
    expect(socket).to_have_text(before)
    running.interrupt().output()


def test_a_participant_gets_the_domains_task_and_no_table(run, tab, tmp_path):
    (tmp_path / "cafe.xml").write_text("<domain/>")
    (tmp_path / "briefing.yaml").write_text("task: Order a drink.\nexamples: [tea]")
    conditions = ("--conditions", "wizard", f"rules:{tmp_path / 'cafe.xml'}")
    running = run("--participant", "P1", *conditions, "--resume", 2)
    page = tab(running.address)
    expect(page.locator("#study")).to_contain_text("Order a drink.")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#table-card")).to_be_hidden()
    running.interrupt().output()
