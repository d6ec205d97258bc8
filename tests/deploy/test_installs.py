"""Installed outside the checkout: from a wheel, from a git URL, and by the Dockerfile's commands."""

import json
import os
import re
import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.deploy.playing import Installed, check_whole_game
from tests.deploy.programs import ROOT, attempt, program, run
from tests.support.large_boards import FLOOD, LAST

# Installing waits for the package index.
pytestmark = pytest.mark.timeout(300)

UV = sys.executable, "-m", "uv", "--quiet"
WEB = "client/minerace_client/web"
# mypyc drops most annotations, and with them what msgspec checks.
STORED_TYPES = """
import msgspec
from minerace.hosting.messages import Command, Delivery
from minerace.rooms.log_records import Record
from minerace.rooms.state import State
from minerace.rules.game import Game
print(msgspec.json.schema_components([Command, Delivery, Record, State, Game]))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree, as a repository of its own that holds only what .gitignore lets in."""
    folder = tmp_path_factory.mktemp("source")
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    run(*git, "init", cwd=folder)
    run(*git, "--git-dir", folder / ".git", "--work-tree", ROOT, "add", ".", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--message", "Everything", cwd=folder)
    run(*git, "checkout", ".", cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_server_serves_the_whole_game(origin, source, tmp_path, peers):
    package = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(*UV, "build", "--python", sys.executable, "--out-dir", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    venv = tmp_path / "venv"
    run(*UV, "venv", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "--python", venv, "--constraint", source / "requirements/dev.txt", package)

    with Installed(tmp_path / "server", venv / "bin/minerace", "serve") as server:
        await check_whole_game(server, peers, source / WEB)
    assert "It runs on plain Python" in server.log()
    assert "serve" in run(venv / "bin/minerace", "--help"), "it must not need the terminal extra"
    (site,) = venv.glob("lib/*/site-packages")
    for folder in (source / "server", source / "client"):
        assert [path for path in folder.rglob("*") if not (site / path.relative_to(folder)).exists()] == []


def read_stages():
    """For each stage of the Dockerfile, its instructions as (word, rest)."""
    stages = []
    for word, rest in re.findall(r"^([A-Z]+) (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE):
        if word == "FROM":
            stages.append([])
        stages[-1].append((word, rest))
    return stages


def build(stage, context, root, env):
    """Follow a stage's instructions with `root` for /. Returns the variables that it sets."""
    workdir, variables = root, {}
    allowed = [line[1:] for line in (context / ".dockerignore").read_text().split() if line.startswith("!")]
    for word, rest in stage:
        rest = re.sub(r"(?<![\w.])/(?=(app|src|data)\b)", f"{root}/", rest)
        if word == "ENV":
            variables |= dict(pair.split("=") for pair in rest.replace("$PATH", env["PATH"]).split())
        elif word == "WORKDIR":
            (workdir := root / rest).mkdir(parents=True)
        elif word == "COPY" and not rest.startswith("--from"):
            *names, target = rest.split()
            for name in names:
                assert name in allowed or name.split("/")[0] in allowed, f".dockerignore leaves out {name}"
                if target.endswith("/"):
                    (workdir / target).mkdir(exist_ok=True)
                (shutil.copytree if (context / name).is_dir() else shutil.copy)(
                    context / name, workdir / target
                )
        elif word == "RUN" and not rest.startswith(("useradd", "apt-get")):
            run("sh", "-c", rest, cwd=workdir, **env | variables)
    return variables


def exec_form(instruction, root):
    return [
        part.replace("/app/", f"{root}/app/") for part in json.loads(instruction[instruction.index("[") :])
    ]


async def test_the_dockerfiles_commands_make_a_healthy_server(source, tmp_path, peers):
    builder, final = read_stages()
    root, base_image = tmp_path / "root", tmp_path / "python"
    run(sys.executable, "-m", "venv", base_image)
    program("gcc")
    # Optimising the C would take three times as long.
    env = {"PATH": f"{base_image}/bin:{os.environ['PATH']}", "MYPYC_OPT_LEVEL": "0"}
    build(builder, source, root, env)
    shutil.rmtree(root / "src")
    variables = build(final, source, root, env)

    image = dict(final)
    server = Installed(root, *exec_form(image["CMD"], root))
    assert (variables["MINERACE_HOST"], variables["MINERACE_PORT"]) == ("0.0.0.0", image["EXPOSE"])
    server.env = variables | {"MINERACE_HOST": "127.0.0.1", "MINERACE_PORT": str(server.port)}
    health_check = exec_form(image["HEALTHCHECK"], root)
    with server:
        run(*health_check, **server.env)
        await check_whole_game(server, peers, source / WEB)
        # A large room and its measures come back pickled from a worker, which compiled classes must allow.
        player = await peers(server)
        await player.ok("create", mode="solo", layout=FLOOD)
        for cell in (0, LAST):
            await player.move("reveal", cell)
        await player.phase("finished")
        assert server.metrics()["minerace_move_seconds_count"] > 0
    assert server.popen.returncode == 0
    assert attempt(*health_check, **server.env).returncode == 1
    assert "compiled with mypyc" in server.log() and "Traceback" not in server.log()
    assert run(root / "app/bin/python", "-c", STORED_TYPES) == run(sys.executable, "-c", STORED_TYPES)


def test_the_image_is_pinned_and_does_not_run_as_root():
    builder, final = map(dict, read_stages())
    assert re.fullmatch(r"python:3\.\d+\S+", final["FROM"])
    assert builder["FROM"] == f"{final['FROM']} AS build", "/app links to the builder's Python"
    assert int(final["USER"]) > 0
    assert f"useradd --uid {final['USER']} " in final["RUN"]


def pins(name):
    return dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements" / name).read_text(), re.MULTILINE))


def test_the_pins_cover_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    image = project["dependencies"] + project["optional-dependencies"]["replays"]
    for file, wanted in ("image.txt", image), ("dev.txt", extras):
        for requirement in map(Requirement, wanted):
            version = pins(file).get(requirement.name.lower().replace("_", "-"))
            if requirement.name != "minerace":
                assert version and version in requirement.specifier, f"{requirement}: run `make pins`"
    assert pins("image.txt").items() <= pins("dev.txt").items()
