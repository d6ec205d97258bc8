"""Compiles the way of a move with mypyc, if a wheel is built with HATCH_BUILD_HOOKS_ENABLE=1."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Calls into Python go direct. And mypyc makes errors of warnings, which a newer compiler must not trip over.
_FLAGS = "-fno-plt -w"


class CompileHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a copy: a library left beside the source would hide every later change to it.
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        shutil.copytree(Path(self.root, "server/minerace"), folder / "minerace")
        sources = [f"minerace/{module}.py" for module in self.config["modules"]]
        subprocess.run(
            [sys.executable, "-m", "mypyc", "--follow-imports=silent", *sources],
            cwd=folder,
            env={"MYPYC_DEBUG_LEVEL": "0", "CPPFLAGS": _FLAGS, **os.environ},
            check=True,
        )
        for library in [*folder.glob("*.so"), *folder.glob("minerace/**/*.so")]:
            build_data["force_include"][str(library)] = str(library.relative_to(folder))
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
