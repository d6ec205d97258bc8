"""The compose files, as Compose itself reads them. That needs no Docker engine."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.deploy.playing import Installed, check_race
from tests.deploy.programs import ROOT, attempt, find, lacking, program, run
from tests.deploy.proxies import example
from tests.support.processes import Redis, minerace


@pytest.fixture(scope="module")
def compose():
    for command in ([find("docker"), "compose"], [find("docker-compose")]):
        if command[0] and "--images" in attempt(*command, "config", "--help").stdout:
            return command
    return lacking("Compose 2, which `make test-extra` installs,")


@pytest.fixture
def project(tmp_path):
    """A copy, so that the developer's own .env plays no part."""
    for path in ROOT.glob("docker-compose*.yml"):
        shutil.copy(path, tmp_path)
    return tmp_path.resolve()


@pytest.fixture
def services(compose, project):
    def read(dotenv=None, **shell):
        if dotenv:
            (project / ".env").write_text(dotenv)
        config = json.loads(run(*compose, "config", "--format", "json", cwd=project, **shell))
        assert config["volumes"]["redis"]["name"] == "minerace_redis"
        return config["services"]

    return read


def published(services):
    return {
        (name, port.get("host_ip"), int(port["published"]), port["target"])
        for name, service in services.items()
        for port in service.get("ports", [])
    }


def test_only_the_server_is_published_and_it_waits_for_a_healthy_redis(services, project):
    found = services()
    server, redis = found["minerace"], found["redis"]
    assert published(found) == {("minerace", "0.0.0.0", 8765, 8765)}
    assert server["build"] == {"context": str(project), "dockerfile": "Dockerfile"}
    assert server["environment"]["MINERACE_REDIS"] == "redis://redis:6379/0"
    assert server["depends_on"]["redis"]["condition"] == "service_healthy"
    assert f"CMD {json.dumps(server['healthcheck']['test'][1:])}" in (ROOT / "Dockerfile").read_text()
    assert int(server["stop_grace_period"].removesuffix("s")) > 5
    assert [(it["type"], it["source"], it["target"]) for it in redis["volumes"]] == [
        ("volume", "redis", "/data")
    ]


def test_options_come_from_dotenv_and_the_password_from_the_shell_too(services):
    found = services(
        "MINERACE_HOST=127.0.0.1\nMINERACE_PORT=9000\nMINERACE_WORKERS=2\nMINERACE_PASSWORD=filed\n"
    )
    assert published(found) == {("minerace", "127.0.0.1", 9000, 9000)}
    inside = {"HOST": "0.0.0.0", "PORT": "9000", "WORKERS": "2", "PASSWORD": "filed"}
    assert {name: found["minerace"]["environment"][f"MINERACE_{name}"] for name in inside} == inside
    assert services(MINERACE_PASSWORD="typed")["minerace"]["environment"]["MINERACE_PASSWORD"] == "typed"


def test_a_password_that_compose_expands_to_nothing_starts_no_server(services):
    given = services("MINERACE_PASSWORD=$ecret\n")["minerace"]["environment"]["MINERACE_PASSWORD"]
    done = minerace("serve", "--redis=nowhere", "--port=0", env=os.environ | {"MINERACE_PASSWORD": given})
    assert (done.returncode, "single quotes" in done.stderr) == (1, True)
    assert services("MINERACE_WORKERS=1\n")["minerace"]["environment"].get("MINERACE_PASSWORD") is None
    quoted = services("MINERACE_PASSWORD='$e #cret'\n")["minerace"]["environment"]["MINERACE_PASSWORD"]
    assert quoted.replace("$$", "$") == "$e #cret"  # `config` doubles the sign when it prints.


def test_a_password_file_reaches_both_nodes(services, project):
    found = services(example("sh", "COMPOSE_FILE") + example("sh", "PASSWORD_FILE"))
    for node in (found["minerace"], found["minerace-2"]):
        (mount,) = node["volumes"]
        assert node["environment"]["MINERACE_PASSWORD_FILE"] == f"{mount['target']}/password"
        assert (ROOT / Path(mount["source"]).relative_to(project)).is_dir()


def test_the_public_set_up_publishes_only_caddy_in_front_of_equal_nodes(services, project):
    found = services(example("sh", "COMPOSE_FILE") + "MINERACE_PORT=9000\nMINERACE_WORKERS=2\n")
    assert published(found) == {("caddy", None, 80, 80), ("caddy", None, 443, 443)}
    assert found["minerace"] == found["minerace-2"]
    assert found["minerace"]["environment"]["MINERACE_PUBLIC_URL"] == "https://mines.example.org"

    caddy = found["caddy"]
    mounts = {mount["target"]: mount["source"] for mount in caddy["volumes"]}
    assert caddy["environment"] == {"MINERACE_DOMAIN": "mines.example.org"}
    assert mounts["/data"] == "certificates"
    caddyfile = (ROOT / Path(mounts["/etc/caddy/Caddyfile"]).relative_to(project)).read_text()
    nodes = [f"{name}:{it['environment']['MINERACE_PORT']}" for name, it in found.items() if "build" in it]
    assert f"reverse_proxy {' '.join(nodes)} {{" in caddyfile
    for service in found.values():
        assert service["restart"] == "unless-stopped"
        assert "build" in service or re.search(r":\d+\.\d+", service["image"])


def test_the_public_set_up_asks_for_its_domain(compose, project):
    done = attempt(
        *compose, "-f", "docker-compose.yml", "-f", "docker-compose.public.yml", "config", cwd=project
    )
    assert done.returncode != 0
    assert "MINERACE_DOMAIN" in done.stderr


async def test_the_services_commands_and_variables_make_a_working_server(services, tmp_path):
    found = services(example("sh", "COMPOSE_FILE"))
    _, *settings = found["redis"]["command"]
    _, cli, *check = found["redis"]["healthcheck"]["test"]
    # The harness turns appendonly on by itself, which would hide its absence from the compose file.
    with Redis(tmp_path / "redis", "--appendonly", "no", *settings) as redis:
        ask = program(cli), "-p", str(redis.port)
        assert run(*ask, *check) == "PONG\n"
        assert run(*ask, "config", "get", "appendonly").split()[1] == "yes"
        assert run(*ask, "config", "get", "maxmemory-policy").split()[1] == "noeviction"

        server = Installed(tmp_path / "node", sys.executable, "-m", "minerace", "serve")
        given = {name: value for name, value in found["minerace"]["environment"].items() if value}
        server.env = given | server.env | {"MINERACE_HOST": "127.0.0.1", "MINERACE_REDIS": redis.url}
        with server:
            await check_race(server.url)
            assert server.json("/api/info")["share_url"] == "https://mines.example.org/"
            assert server.get("/metrics")[0] == 404
        assert [
            line for line in server.log().splitlines() if "WARNING" in line and "ulimit" not in line
        ] == []
    assert attempt(*ask, *check).returncode != 0
