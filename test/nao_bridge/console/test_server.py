import asyncio
import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from dialogue_manager.errors import InputError
from nao_bridge.console import requests
from nao_bridge.console.door import Door
from nao_bridge.console.feed import Feed
from nao_bridge.console.server import MAX_TABS, Server, Site
from nao_bridge.console.shelf import Shelf


@pytest.fixture
def site(tmp_path):
    taken = []
    with Door().handed_down() as door:
        shelf = Shelf(tmp_path / "bags", "nao")
        site = Site(door, Feed(), shelf, lambda request, _: taken.append(request), taken.append)
        site.taken, site.url = taken, urlsplit(door.address)
        site.feed.set("hello", True)
        with closing(Server(site)):
            yield site


def get(site, target, **headers):
    with closing(HTTPConnection(site.url.netloc)) as connection:
        connection.request("GET", target, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


async def join(site, query=None, **headers):
    url = f"ws://{site.url.netloc}/socket?{site.url.query if query is None else query}"
    return await websocket_connect(HTTPRequest(url, headers=headers))


async def refusal(tab):
    while "refused" not in (message := json.loads(await tab.read_message())):
        pass
    return message["refused"]


def test_each_door_is_on_loopback_with_a_token_of_its_own(site):
    with Door().handed_down() as other:
        assert other.socket.getsockname()[0] == "127.0.0.1"
        assert not other.admits(site.url.query.removeprefix("token="))
    with pytest.raises(InputError, match=f"port {site.url.port}: Address already in use$"):
        Door(port=site.url.port)
    with pytest.raises(InputError, match="port 70000"):
        Door(port=70000)


@pytest.mark.parametrize("path", ["/", "/socket", "/recordings", "/review", "/voice"])
def test_all_but_the_code_needs_the_token_and_the_own_origin(site, path, caplog):
    for query in "", "token=", "token=wrong", "token=%C3%A9", site.url.query[:-1]:
        assert get(site, f"{path}?{query}")[0] == 403
    for origin in "http://127.0.0.1:1", "null":
        assert get(site, f"{path}?{site.url.query}", Origin=origin)[0] == 403
    assert not caplog.text


def test_the_page_may_load_nothing_from_elsewhere_and_be_framed_by_nobody(site):
    status, text, headers = get(site, f"/?{site.url.query}")
    assert (status, "Nao console" in text) == (200, True)
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert get(site, "/static/main.js")[0] == 200
    assert get(site, "/static/../door.py")[0] == 403


def test_only_recordings_on_the_shelf_open_and_a_damaged_one_says_why(site, tmp_path):
    for folder in tmp_path / "bags" / "torn", tmp_path / "private":
        folder.mkdir(parents=True)
        (folder / "torn_0.mcap").write_text("not a bag")
    assert json.loads(get(site, f"/recordings?{site.url.query}")[1]) == {"recordings": ["torn"]}
    assert get(site, f"/review?name=../private&{site.url.query}")[0] == 404
    status, text, _ = get(site, f"/review?name=torn&{site.url.query}")
    assert (status, "torn_0.mcap" in text, "Traceback" in text) == (422, True, False)


def test_a_socket_without_the_token_is_refused(site):
    with pytest.raises(HTTPClientError, match="403"):
        asyncio.run(join(site, ""))


def test_a_stalled_tab_is_sent_nothing_more_and_holds_no_other_up(site):
    async def scene():
        stalled, lively = await join(site), await join(site)
        for tab in stalled, lively:
            await tab.read_message()
        for number in range(100):
            lively.write_message("next")
            site.feed.set("count", number)
            assert json.loads(await lively.read_message())["state"] == {"count": number}
        stalled.write_message("next")
        assert json.loads(await stalled.read_message())["state"] == {"count": 99}

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        ("{", "cannot read"),
        ('{"kind": "fly"}', "Invalid value 'fly'"),
        ('{"kind": "answer", "stage": "experience", "ratings": {"S1": 6}}', "<= 5"),
        (b"odd", "16-bit"),
    ],
)
def test_a_bad_request_gets_one_message(site, message, problem):
    async def scene():
        tab = await join(site)
        tab.write_message(message, binary=isinstance(message, bytes))
        return await refusal(tab)

    assert problem in asyncio.run(scene())
    assert site.taken == []


def test_a_flood_is_refused_but_a_stop_gets_through(site):
    async def scene():
        tab = await join(site)
        for _ in range(500):
            tab.write_message('{"kind": "say", "text": "hello"}')
        tab.write_message('{"kind": "stop"}')
        tab.write_message("{")
        problems = [await refusal(tab)]
        while "cannot read" not in problems[-1]:
            problems.append(await refusal(tab))
        return problems

    assert "50 messages a second" in asyncio.run(scene())[0]
    assert site.taken[-1] == requests.Stop()


def test_one_tab_has_the_microphone_and_the_number_of_tabs_is_limited(site):
    async def scene():
        tabs = [await join(site) for _ in range(MAX_TABS + 1)]
        assert await tabs[-1].read_message() is None
        assert "at most 16 tabs" in tabs[-1].close_reason
        tabs[0].write_message(b"\1\0", binary=True)
        tabs[0].write_message("{")
        await refusal(tabs[0])
        tabs[1].write_message(b"\2\0", binary=True)
        assert "another tab" in await refusal(tabs[1])

    asyncio.run(scene())
    assert site.taken == [b"\1\0"]
