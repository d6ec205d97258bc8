"""Records what a release does with the scripts: `python -m tests.releases.record FORMAT`."""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.releases.checkouts import unpack
from tests.releases.recorder import FixedServer, record
from tests.releases.scripts import SCRIPTS
from tests.support.paths import FIXTURES


def recordings_file(version):
    return FIXTURES / f"format-{version}" / "recordings.json.gz"


if __name__ == "__main__":
    version, recordings = int(sys.argv[1]), {}
    with tempfile.TemporaryDirectory() as scratch:
        release = unpack(version, Path(scratch, "release"))
        assert release, "this clone lacks the release's commit"
        for name, script in SCRIPTS.items():
            with FixedServer(Path(scratch, name), release) as server:
                recordings[name] = asyncio.run(record(script, server))
    recordings_file(version).write_bytes(
        gzip.compress(json.dumps(recordings, sort_keys=True).encode(), mtime=0)
    )
