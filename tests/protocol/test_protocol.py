"""The contract in protocol.md, over real sockets."""

import json
import re
import unicodedata
from itertools import pairwise
from typing import get_args

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from minerace.protocol.envelopes import BadRequest
from minerace.protocol.refusals import Close, Code
from minerace.protocol.requests import AnyRequest
from minerace.protocol.wire import decode, frame, reply_frame
from tests.support.paths import ROOT
from tests.support.races import LAYOUT, MINES, SAFE, race

PROTOCOL = (ROOT / "protocol.md").read_text(encoding="utf-8")
REQUESTS = {kind.__struct_config__.tag: kind.__struct_encode_fields__ for kind in get_args(AnyRequest)}


def matches(actual, pattern):
    if isinstance(pattern, dict):
        return all(name in actual and matches(actual[name], value) for name, value in pattern.items())
    if isinstance(pattern, list):
        return len(actual) == len(pattern) and all(map(matches, actual, pattern))
    return actual is not None if pattern == "…" else actual == pattern


async def test_the_example_exchange_is_what_the_server_does(server, peers):
    peer = await peers(server, hello=False)
    lines = re.search(r"```text exchange\n(.*?)```", PROTOCOL, re.S)[1].splitlines()
    received = 0
    for line in lines:
        if line[0] == ">":
            await peer.socket.send(msgpack.packb(json.loads(line[2:])))
        else:
            await peer.until(lambda count=received: len(peer.messages) > count)
            assert matches(peer.messages[received], json.loads(line[2:])), (line, peer.messages[received])
            received += 1
    assert received == len(peer.messages) > 5


async def test_every_request_field_and_code_is_documented(server, peers):
    peer = await peers(server)
    await race(peer)
    names = {*REQUESTS, *(field for fields in REQUESTS.values() for field in fields), *get_args(Code)}
    names |= {*peer.room, *peer.seat(), *peer.me, *peer.me["limits"], *peer.me["features"]}
    assert [name for name in names if not re.search(rf"`{name}\??`", PROTOCOL)] == []
    assert [code for code in Close if str(code.value) not in PROTOCOL] == []


BAD_REQUESTS = [
    ("dance", {}, "dance"),
    ("reveal", {"n": 1}, "cell"),
    ("reveal", {"n": 1, "cell": True}, "cell"),
    ("reveal", {"n": 1, "cell": -1}, "cell"),
    ("reveal", {"n": 1, "cell": 36}, "cell"),
    ("reveal", {"n": 1, "cell": 1.0}, "cell"),
    ("reveal", {"n": 0, "cell": 1}, "`n`"),
    ("reveal", {"n": 2**63, "cell": 1}, "`n`"),
    ("reveal", {"n": 1, "cell": 1, "colour": "red"}, "colour"),
    ("flag", {"n": 1, "cell": 1}, "`on`"),
    ("create", {"board": "large"}, "mode"),
    ("create", {"mode": "duet", "board": "large"}, "mode"),
    ("create", {"mode": "race"}, "board"),
    ("create", {"mode": "race", "board": "hard"}, "classic"),
    ("create", {"mode": "race", "board": {"width": 6, "height": 6, "mines": 28}}, "27"),
    ("create", {"mode": "race", "board": {"width": 6, "height": 6}}, "mines"),
    ("create", {"mode": "race", "board": "large", "layout": LAYOUT}, "layout"),
    ("create", {"mode": "race", "layout": "....\n*..\n....\n...."}, "layout"),
    ("create", {"mode": "race", "board": "large", "countdown_ms": 60_001}, "countdown_ms"),
    ("create", {"mode": "race", "board": "large", "seed": 7}, "seed"),
    ("create", {"mode": "solo", "board": "large", "on_mine": "freeze"}, "on_mine"),
    ("add_bot", {"level": 6}, "level"),
    ("kick", {"seat": 9}, "seat"),
    ("queue", {"board": "20x20/500"}, "board"),
    ("rename", {"name": "red\x1b[31m"}, "control"),
    ("rename", {"name": "\u202eevil"}, "control"),
    ("rename", {"name": " \u200b "}, "name"),
    ("rename", {"name": "x" * 25}, "24"),
    ("chat", {"text": "two\nlines"}, "control"),
]


async def test_a_bad_request_names_its_field_and_changes_nothing(server, peers):
    peer = await peers(server)
    await race(peer)
    seen = len(peer.messages)
    for t, fields, named in BAD_REQUESTS:
        reply = await peer.ask(t, **fields)
        assert (reply["code"], named in reply["message"]) == ("bad_request", True), (t, fields, reply)
    assert await peer.code("join", room="ZZZZZZ") == await peer.code("watch", room="Z" * 12) == "unknown_room"
    assert {message["t"] for message in peer.messages[seen:]} == {"error"}
    assert await peer.code("reveal", cell=SAFE[0], n=1) == "ok"


async def test_hello_comes_first_and_once(server, peers):
    peer = await peers(server, hello=False)
    assert await peer.code("create", mode="solo", board="large") == "not_allowed"
    assert await peer.code("hello", name="a\x00b") == "bad_request"
    await peer.hello(name=None, token="not a token")
    assert re.fullmatch(r"\w+ \w+", peer.me["name"])
    assert await peer.code("hello") == await peer.move("reveal", 0) == "not_allowed"


@pytest.mark.parametrize("name", ["<img src=x>", "[/b]", "=1+1", "李雷", "👩‍👩‍👧", "Zoë"])
async def test_a_name_comes_back_as_typed_but_trimmed_and_composed(server, peers, name):
    peer = await peers(server, name=f"  {unicodedata.normalize('NFD', name)} ")
    await race(peer, start=False)
    assert peer.me["name"] == peer.seat()["name"] == name


async def test_a_code_is_read_however_it_is_typed(server, peers):
    host = await peers(server)
    invite = (await race(host, start=False))["invite"]
    spaced = f" {invite[:3].lower()}-{invite[3:].lower()} "
    for typed in (
        spaced,
        f"{invite[:3]} {invite[3:]}",
        f"https://example.org/games/r/{invite}/?from=chat#top",
    ):
        assert (await (await peers(server)).ok("join", room=typed))["room"] == host.room["id"]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("text", 1003),
        (b"", 1008),
        (b"\xc1", 1008),
        (msgpack.packb([1]), 1008),
        (msgpack.packb({"t": "ping"}), 1008),
        (msgpack.packb({"t": "ping", "id": "1"}), 1008),
        (msgpack.packb({"t": "ping", "id": 1}) + b"\x00", 1008),
        (b"\x81\xa1x" + b"\x91" * 15_000 + b"\x00", 1008),
        (b"\x81\xa1x\xdd\xff\xff\xff\xff", 1008),
        (msgpack.packb({"t": "chat", "id": 1, "text": "x" * 16_384}), 1009),
    ],
    ids=range(10),
)
async def test_what_is_not_a_request_closes_the_connection_with_a_reason(server, peers, message, code):
    peer = await peers(server)
    await peer.socket.send(message)
    assert (await peer.closed(), bool(peer.socket.close_reason)) == (code, True)


async def test_half_an_emoji_is_a_bad_request_and_fragments_are_joined(server, peers):
    peer = await peers(server)
    message = msgpack.packb({"t": "rename", "id": 77, "name": "abc"}).replace(b"abc", b"\xed\xa0\xbd")
    await peer.socket.send([message[:5], message[5:9], message[9:]])
    assert (await peer.reply_to(77))["code"] == "bad_request"


async def test_the_tail_of_a_split_frame_is_not_taken_for_a_frame(server, peers):
    peer, bystander = await peers(server), await peers(server)
    lookalike = Frame(Opcode.BINARY, msgpack.packb({"t": "ping", "id": 99})).serialize(mask=True)
    payload = msgpack.packb({"t": "ping", "id": 77, "padding": lookalike})
    peer.socket.transport.write(
        bytes([0x82, 0x80 | len(payload), 0, 0, 0, 0]) + payload.removesuffix(lookalike)
    )
    await bystander.ok("ping")  # By now the server has read the first part by itself.
    peer.socket.transport.write(lookalike)
    await peer.ok("ping")
    assert [(it["id"], it["t"]) for it in peer.messages[1:]] == [(77, "error"), (2, "ok")]


async def test_the_subprotocol_is_required(server):
    with pytest.raises(InvalidStatus, match="400"):
        await connect(server.ws_url, proxy=None)


async def test_requests_sent_without_waiting_are_answered_in_order_each_after_its_effect(server, peers):
    peer = await peers(server, hello=False)
    ids = [await peer.send("hello"), await peer.send("create", mode="solo", layout=LAYOUT)]
    for n in range(1, 601):
        ids.append(await peer.send("flag", cell=min(MINES), on=n % 2 == 1, n=n))
        ids.append(await peer.send("ping" if n % 3 else "nonsense"))
    await peer.reply_to(ids[-1])
    assert [message["id"] for message in peer.messages if "id" in message] == ids
    before_reply = {after["id"]: before for before, after in pairwise(peer.messages) if "id" in after}
    assert [before_reply[each]["events"][0]["set"][0][1] for each in ids[2::2]] == [10, 9] * 300


@pytest.mark.parametrize("size", [0, 100, 123, 124, 125, 65_532, 65_533, 70_000])
def test_a_frame_of_any_size_is_one_that_the_library_would_make(size):
    assert frame(b"x" * size) == Frame(Opcode.BINARY, msgpack.packb(b"x" * size)).serialize(mask=False)


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
PLAUSIBLE = st.sampled_from(list(REQUESTS)).flatmap(
    lambda t: st.fixed_dictionaries(
        {"t": st.just(t), "id": st.integers(0, 9)}, optional=dict.fromkeys(REQUESTS[t][1:], ANYTHING)
    )
)


@settings(max_examples=500, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(PLAUSIBLE, st.integers(0, 200), st.binary(max_size=3))
def test_the_decoder_survives_anything_and_its_refusals_can_be_sent(request, at, noise):
    whole = msgpack.packb(request)
    assert decode(whole) is not None
    for data in (whole, whole[:at] + noise + whole[at + len(noise) :]):
        if isinstance(decoded := decode(data), BadRequest):
            assert len(reply_frame(decoded.id, decoded.refusal)) < 2000
