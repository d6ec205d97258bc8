import contextlib
import json
import socket
from http.client import HTTPConnection

import pytest

from minerace_client import Api, Refused
from tests.support.processes import Server, minerace, wait_for
from tests.support.races import LAYOUT, MINES
from tests.support.replay_files import won_evf


def post(server, body, headers=None):
    with contextlib.closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", "/api/replays", body, {"Connection": "close", **(headers or {})})
        response = connection.getresponse()
        return response.status, json.loads(response.read())


async def test_an_upload_is_a_game_like_any_other_but_nobodys(server, peers):
    api = Api(server.url)
    game = await api.upload_replay(won_evf().ljust(2**20, b"\0"))
    record = await api.game(game)
    assert (record["mode"], record["imported_from"]) == ("imported", "EVF")
    assert [(seat["player"], seat["ranked"], seat["status"]) for seat in record["seats"]] == [
        (None, None, "won")
    ]
    assert (await api.review(game))["summary"].startswith("Cleared the board")
    assert (await api.replay(game))["seats"][0]["steps"][-1]["progress"] == 100
    assert b"imported" in await api.download(game, "evf")

    challenger = await peers(server)
    assert "replays" in challenger.me["features"]
    await challenger.ok("create", mode="race", challenge={"game": game})

    checked = minerace("verify", f"{server.url}/g/{game}")
    assert (checked.returncode, "imported from a file" in checked.stdout) == (0, True)


async def test_the_operator_can_delete_an_import_but_not_a_game_played_here(server, peers):
    imported = await Api(server.url).upload_replay(won_evf())
    ada = await peers(server)
    await ada.ok("create", mode="solo", layout=LAYOUT)
    await ada.move("reveal", min(MINES))
    await ada.phase("finished")
    for game, exit_status, status in ((imported, 0, 404), (ada.room["game"], 1, 200)):
        assert server.get(f"/api/games/{game}/review")[0] == 200
        done = minerace("admin", "delete-import", f"{server.url}/g/{game}?seat=0", *server.store_options)
        assert (done.returncode, server.get(f"/api/games/{game}/review")[0]) == (exit_status, status)
    assert "no imported game" in done.stderr


async def test_a_bad_file_is_refused_with_its_format_and_the_cause(server):
    with pytest.raises(Refused, match="This EVF replay cannot be read: it is cut off") as refusal:
        await Api(server.url).upload_replay(won_evf()[:-20])
    assert refusal.value.code == "bad_request"


@pytest.mark.parametrize("size", [2**20 + 1, 8 * 2**20])
def test_the_sender_of_a_big_file_gets_to_read_the_answer(server, size):
    status, answer = post(server, bytes(size))
    assert (status, "1 MiB" in answer["message"]) == (413, True)


def test_another_sites_page_cannot_upload(server):
    assert post(server, bytes(2**20), {"Origin": "https://example.org"})[0] == 403


def test_uploads_are_bounded_in_number_and_by_the_bytes_stored(tmp_path):
    with Server(tmp_path, "--max-replay-bytes-per-minute=60", limits=True) as server:
        with contextlib.ExitStack() as stack:
            for _ in range(8):
                stalled = stack.enter_context(
                    socket.create_connection(("127.0.0.1", server.port), timeout=30)
                )
                stalled.sendall(
                    b"POST /api/replays HTTP/1.1\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n"
                )
                assert stalled.recv(100).startswith(b"HTTP/1.1 100")
            status, answer = post(server, won_evf())
            assert (status, "at once" in answer["message"]) == (429, True)
        wait_for(lambda: post(server, won_evf())[0] == 200, "the places to be given back")
        status, answer = post(server, won_evf())
        assert (status, "its share of replays" in answer["message"]) == (429, True)
    assert "Traceback" not in server.log()


def test_reading_is_charged_to_the_address_even_if_it_fails(tmp_path):
    with Server(tmp_path, "--max-solver-seconds-per-minute=1", limits=True) as server:
        assert post(server, won_evf()[:-20])[0] == 400
        status, answer = post(server, won_evf())
        assert (status, "share of the solver" in answer["message"]) == (429, True)
