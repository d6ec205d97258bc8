"""A folder holds what one can take in at a glance."""

from collections import Counter
from pathlib import PurePosixPath

from tests.deploy.programs import program, run
from tests.support.paths import ROOT

MOST_FILES = 20


def test_no_folder_has_too_many_files():
    names = run(program("git"), "ls-files", "-z", cwd=ROOT).split("\0")[:-1]
    counts = Counter(str(PurePosixPath(name).parent) for name in names)
    assert counts
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}
