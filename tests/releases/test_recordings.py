"""Today's server says and stores what each release did, for the same requests at the same times."""

import gzip
import json

import pytest

from tests.releases.checkouts import RELEASES
from tests.releases.comparing import differences
from tests.releases.record import recordings_file
from tests.releases.recorder import FixedServer, record
from tests.releases.scripts import SCRIPTS


@pytest.mark.parametrize("version", RELEASES)
@pytest.mark.parametrize("name", SCRIPTS)
async def test_frames_answers_and_stores_are_as_recorded(tmp_path, version, name):
    expected = json.loads(gzip.decompress(recordings_file(version).read_bytes()))[name]
    with FixedServer(tmp_path) as server:
        actual = await record(SCRIPTS[name], server)
    assert list(differences(actual, expected))[:10] == []
    assert "Traceback" not in server.log()
