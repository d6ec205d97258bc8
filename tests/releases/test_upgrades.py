"""A store that the first release began passes to today's code and back, in place or by an export."""

import os

from tests.fixtures.format_1 import play
from tests.releases.comparing import differences
from tests.support.processes import minerace


async def check_rooms_go_on(server, peers, rooms):
    for room in rooms:
        peer = await peers(server, token=room["token"])
        await peer.ok("join", room=room["you"]["invite"])
        if peer.room["phase"] == "paused":
            await peer.ok("pause", on=False)
        assert (peer.room["id"], peer.room["phase"]) == (room["room"], room["phase"])
        assert (list(peer.seat()["cells"]), peer.view["you"]["n"]) == (room["cells"], room["you"]["n"])
        assert [line["text"] for line in peer.view["chat"]] == [line["text"] for line in room["chat"]]
        if room["phase"] == "playing":
            await peer.ok("reveal", cell=room["cells"].index(9), n=room["you"]["n"] + 1)
            assert list(peer.seat()["cells"]) != room["cells"]


async def test_stores_and_exports_open_after_an_upgrade_and_after_going_back(
    start, versions, store_url, peers, tmp_path
):
    def run(version, *arguments):
        done = minerace(*arguments, env=os.environ | versions[version])
        assert done.returncode == 0, done.stderr

    server = start("old", redis=store_url)
    for writer, reader in ("old", "new"), ("new", "old"):
        left = await play(server)
        server.stop()
        backup, copy = tmp_path / f"{writer}.gz", tmp_path / f"{writer}-copy"
        run(writer, "export", backup, *server.store_options)
        run(reader, "import", backup, "--data-dir", copy / "data")

        for place in {"folder": copy}, {"redis": store_url}:
            server = start(reader, **place)
            for path, answer in left["api"].items():
                answers = {writer: answer, reader: server.json(path)}
                assert list(differences(answers["new"], answers["old"])) == [], (path, reader, place)
            await check_rooms_go_on(server, peers, left["rooms"])
