"""What any release has stored must open, whole, in this one."""

import gzip
import json
import shutil

import pytest

from minerace.store.contract import FORMAT
from tests.releases.comparing import differences
from tests.support.paths import FIXTURES
from tests.support.processes import Server, minerace

EXPORT = gzip.decompress((FIXTURES / "format-1" / "export.gz").read_bytes())
LINES = EXPORT.splitlines(keepends=True)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.parametrize("way", ["sqlite file", "export into sqlite", "export into redis"])
async def test_the_data_of_each_format_opens_and_its_games_go_on(request, tmp_path, peers, version, way):
    folder = FIXTURES / f"format-{version}"
    expected = json.loads((folder / "expected.json").read_text())
    server = Server(tmp_path, redis=request.getfixturevalue("redis").url if "redis" in way else None)
    if way == "sqlite file":
        (tmp_path / "data").mkdir()
        shutil.copy(folder / "minerace.db", tmp_path / "data")
    else:
        minerace("import", folder / "export.gz", *server.store_options, check=True)
    with server:
        for path, answer in expected["api"].items():
            assert list(differences(server.json(path), answer, path)) == []
        for asked in expected.get("requests", []):
            peer = await peers(server, **asked["hello"])
            assert list(differences(await peer.ok(**asked["request"]) | {"me": peer.me}, asked["ok"])) == []
        for room in expected["rooms"]:
            peer = await peers(server, token=room["token"])
            await peer.ok("join", room=room["you"]["invite"] or room["room"])
            if peer.room["mode"] == "solo":
                await peer.ok("pause", on=False)
            found = {**peer.view, **peer.room, "room": peer.room["id"], "cells": list(peer.seat()["cells"])}
            assert list(differences(found | {"token": peer.me["token"]}, room)) == []
            if room["phase"] == "playing":
                await peer.ok("reveal", cell=peer.seat()["cells"].index(9), n=room["you"]["n"] + 1)
                assert list(peer.seat()["cells"]) != room["cells"]
    assert "Traceback" not in server.log()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a file that `minerace export` wrote"),
        (b"\xff\xfe junk\n", "not a file that `minerace export` wrote"),
        (b'{"minerace_export": %d}\n' % (FORMAT + 1), "Upgrade Minerace"),
        (gzip.compress(EXPORT)[:-200], "cut short"),
        (b"".join(LINES[:-1]), "cut short"),
        (b"".join(LINES[:3] + LINES[4:]), "lines were added or removed"),
        (EXPORT.replace(b'"entries":["', b'"entries":[?', 1), "Line 2"),
    ],
    ids=range(7),
)
def test_a_bad_export_is_refused_before_anything_is_written(tmp_path, content, complaint):
    result = minerace("import", "-", "--data-dir", tmp_path / "data", input=content, text=False)
    assert (result.returncode, complaint in result.stderr.decode()) == (1, True), result.stderr
    assert not (tmp_path / "data").exists()


def test_an_export_that_was_unpacked_and_saved_on_windows_imports_the_same(tmp_path):
    saved = b"\xef\xbb\xbf" + EXPORT.replace(b"\n", b"\r\n") + b"\r\n"
    result = minerace("import", "-", "--data-dir", tmp_path, input=saved, text=False)
    assert f"Imported {len(LINES) - 2} items" in result.stderr.decode()


def test_a_failed_export_keeps_the_last_backup(tmp_path):
    backup = tmp_path / "backup.gz"
    backup.write_bytes(b"last week's")
    assert "There is no" in minerace("export", backup, "--data-dir", tmp_path / "typo").stderr
    assert (list(tmp_path.iterdir()), backup.read_bytes()) == ([backup], b"last week's")


def test_one_unreadable_room_is_named_and_stops_no_command(tmp_path, store_url):
    store = Server(tmp_path, redis=store_url).store_options
    damaged = json.loads(LINES[1])["id"]
    export = EXPORT.replace(b'"entries":["', b'"entries":["AAAA', 1)
    imported = minerace("import", "-", *store, input=export, text=False, check=True)
    assert f"room {damaged} is damaged" in imported.stderr.decode()
    listed = minerace("admin", "rooms", "--json", *store, check=True)
    assert (len(json.loads(listed.stdout)), damaged in listed.stderr) == (
        EXPORT.count(b'"type":"room"') - 1,
        True,
    )
    minerace("admin", "rename", "Zoë 李雷", "Zoe", *store, check=True)
    again = gzip.decompress(minerace("export", "-", *store, text=False, check=True).stdout)
    assert again.startswith(b'{"minerace_export":1}') and b'"entries":["AAAA' in again
    minerace("admin", "close", damaged, *store, check=True)
    assert minerace("admin", "rooms", *store, check=True).stderr == ""
