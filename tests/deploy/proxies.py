"""Real nginx and Caddy on loopback, configured with what the docs and deploy/ hold."""

import contextlib
import re
import shlex

from tests.deploy.programs import ROOT, program, swap
from tests.support.processes import Process, Server

PREFIX = "/games/mines"


def example(language, holding=""):
    """The one code block of docs/self-hosting.md in this language that holds this text."""
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/self-hosting.md").read_text(), re.DOTALL)
    (block,) = [block for block in blocks if holding in block]
    return block


def _upstreams(nodes, *written):
    return {old: f"127.0.0.1:{node.port}" for old, node in zip(written, nodes, strict=True)}


class Proxy(Process):
    scheme = "http"

    @property
    def origin(self):
        return f"{self.scheme}://127.0.0.1:{self.port}"

    @property
    def url(self):
        return self.origin + PREFIX

    @property
    def config(self):
        return self.folder / "config"


class Nginx(Proxy):
    scheme = "https"

    def configure(self, nodes, tls, changes=None):
        site = swap(
            swap(example("nginx", "upstream minerace"), changes or {}),
            {
                **_upstreams(nodes, "127.0.0.1:8765", "127.0.0.1:8766"),
                "listen 443": f"listen 127.0.0.1:{self.port}",
                "/etc/ssl/example.org.pem": tls.certificate,
                "/etc/ssl/example.org.key": tls.key,
            },
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
        main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
        self.config.write_text(f"{main}\nhttp {{\naccess_log off;\n{scratch}{site}}}\n")

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", self.config]


class Caddy(Proxy):
    """Plain http, with no admin endpoint, so that it never asks anyone for a certificate."""

    def __init__(self, folder):
        super().__init__(folder)
        self.env = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))

    def configure(self, nodes, tls, changes=None):
        upstreams = _upstreams(nodes, "127.0.0.1:8765", "127.0.0.1:8766")
        self._write(
            swap(
                example("caddyfile", "reverse_proxy"),
                {**(changes or {}), **upstreams, "example.org": self.origin},
            )
        )

    def _write(self, site):
        self.config.write_text(f"{{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n}}\n\n{site}")

    def command(self):
        return [program("caddy"), "run", "--adapter", "caddyfile", "--config", self.config]


class PublicCaddy(Caddy):
    url = Proxy.origin

    def configure(self, nodes, tls):
        self.env["MINERACE_DOMAIN"] = self.origin
        upstreams = _upstreams(nodes, "minerace:8765", "minerace-2:8765")
        self._write(swap((ROOT / "deploy/Caddyfile").read_text(), upstreams))


@contextlib.contextmanager
def two_nodes_behind(proxy, redis, tls, *options, limits=False):
    """Starts the nodes with the command in the docs, and then the proxy."""
    command = swap(example("sh", "--trusted-proxy"), {f"https://example.org{PREFIX}": proxy.url})
    options = [*shlex.split(command.removeprefix("minerace serve")), *options]
    first, second = (Server(proxy.folder, *options, redis=redis.url, limits=limits) for _ in range(2))
    proxy.configure([first, second], tls)
    with first, second, proxy:
        yield first, second
    assert "Traceback" not in first.log() + second.log()
