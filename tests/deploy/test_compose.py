"""The compose files, as Compose itself reads them. That needs no Docker engine."""

import contextlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.deploy.playing import Installed, check_race
from tests.deploy.programs import ROOT, attempt, find, lacking, program, run, swap
from tests.deploy.proxies import example
from tests.support.processes import Process, Redis, Server, minerace, wait_for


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


SENTINEL = "COMPOSE_FILE=docker-compose.yml:docker-compose.sentinel.yml\n"


def test_the_sentinel_set_up_keeps_each_role_in_a_volume_and_waits_for_a_quorum(services):
    found = services(SENTINEL)
    server = found.pop("minerace")
    assert found.pop("minerace-2")["scale"] == 0
    sentinels = [name for name, it in found.items() if it["command"][2] == "sentinel"]
    assert (len(found), len(sentinels), published(found)) == (6, 3, set())
    addresses = ",".join(f"{name}:26379" for name in sentinels)
    assert server["environment"]["MINERACE_REDIS"] == f"redis+sentinel://{addresses}/minerace"
    assert server["environment"]["MINERACE_WAIT_FOR_REPLICA"] == "true"
    for name, service in found.items():
        mounts = {mount["target"]: mount["source"] for mount in service["volumes"]}
        assert (mounts["/data"], service["command"][3:]) == (name, [name, "redis"])
        assert mounts[service["command"][1]].endswith("deploy/sentinel.sh")
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped"
    assert {server["depends_on"][name]["condition"] for name in sentinels} == {"service_healthy"}


def test_both_public_nodes_can_run_on_sentinel(services):
    found = services(
        example("sh", "COMPOSE_FILE").replace("public.yml", "public.yml:docker-compose.sentinel.yml")
    )
    assert found["minerace-2"].pop("scale") == 1
    assert found["minerace"] == found["minerace-2"]
    assert found["minerace"]["environment"]["MINERACE_REDIS"].startswith("redis+sentinel://")


class Container(Process):
    """A service's command, on a port of its own and with `localhost` for every host name."""

    def __init__(self, folder, name, service):
        super().__init__(folder / name)
        self.name, self.service = name, service
        on_its_port = self.folder / "redis-server"
        on_its_port.write_text(
            f'#!/bin/sh\nexec {program("redis-server")} "$@" --port {self.port} --bind 127.0.0.1\n'
        )
        on_its_port.chmod(0o755)
        self.env = {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}

    def follow(self, primary):
        script = swap((ROOT / "deploy/sentinel.sh").read_text(), {" 6379": f" {primary.port}"})
        for old in ("-ip $name", "of $first_primary", "minerace $first_primary"):
            script = swap(script, {old: f"{old.split()[0]} localhost"})
        (self.folder / "start.sh").write_text(script)

    def command(self):
        return ["sh", "-c", 'cd "$0" && exec sh start.sh "$@"', self.folder, *self.service["command"][2:]]

    def ask(self, *command):
        return attempt(program("redis-cli"), "-e", "-p", str(self.port), *command)

    def healthy(self):
        return (
            self.ask(
                *(it for it in self.service["healthcheck"]["test"][3:] if it not in ("-p", "26379"))
            ).returncode
            == 0
        )


async def test_the_sentinel_services_outlast_their_primary_and_remember_the_new_one(services, tmp_path):
    found = services(SENTINEL)
    given, _ = found.pop("minerace")["environment"], found.pop("minerace-2")
    containers = [Container(tmp_path, name, service) for name, service in sorted(found.items())]
    first, *replicas = containers[:3]
    url = swap(given["MINERACE_REDIS"], {f"{it.name}:26379": f"localhost:{it.port}" for it in containers[3:]})

    async def kill_the_primary(step):
        if step == 3:
            first.kill()

    with contextlib.ExitStack() as running:
        for container in containers:
            container.follow(first)
            running.enter_context(container)
            if container in replicas:
                wait_for(lambda it=container: "connected" in it.ask("role").stdout, "a replica")
        wait_for(lambda: all(it.healthy() for it in containers), "the health checks")
        server = running.enter_context(Server(tmp_path, "--wait-for-replica", redis=url))
        await check_race(server.url, kill_the_primary)
        assert "Sentinel has made localhost:" in server.log() and "Set `" not in server.log()

        (promoted,) = [it for it in replicas if it.ask("role").stdout.startswith("master")]
        assert "replicaof" not in (promoted.folder / "redis.conf").read_text()

        def names_it(sentinel):
            named = sentinel.ask("sentinel", "get-master-addr-by-name", "minerace")
            return named.stdout.split() == ["localhost", str(promoted.port)]

        # The server follows the first Sentinel that knows, which may be another.
        wait_for(lambda: names_it(containers[3]), "the Sentinel to hear of the failover")
        containers[3].kill()
        assert names_it(containers[3].start())
