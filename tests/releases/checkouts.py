"""Released versions of Minerace, taken from the git history and run beside today's."""

import io
import os
import subprocess
import tarfile

from tests.support.paths import ROOT

RELEASES = {1: "d611d2e"}
"""The first release of each stored format."""


def unpack(version, folder):
    """The environment in which Python imports that release. None if this clone lacks its commit."""
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", RELEASES[version], "server", "client"], capture_output=True
    )
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)
    return {"PYTHONPATH": os.pathsep.join(str(folder / part) for part in ("server", "client"))}
