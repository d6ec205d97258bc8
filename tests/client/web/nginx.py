"""nginx on loopback, in front of servers that the test has started."""

from tests.deploy.programs import program
from tests.support.processes import Process

WEBSOCKETS = 'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";'


class Nginx(Process):
    """Sends each request to the next of `servers`. `directives` go in the location block."""

    def __init__(self, folder, servers, directives=WEBSOCKETS):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        nodes = "".join(f"server 127.0.0.1:{server.port};" for server in servers)
        temporary = "".join(
            f"{it}_temp_path {folder};" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log access.log; {temporary}
                upstream nodes {{ {nodes} }}
                server {{
                    listen 127.0.0.1:{self.port};
                    location / {{
                        proxy_pass http://nodes; proxy_http_version 1.1; proxy_set_header Host $http_host;
                        {directives}
                    }}
                }}
            }}
        """)

    def command(self):
        return [program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def paths(self):
        """Of the requests answered so far."""
        return [line.split()[6] for line in (self.folder / "access.log").read_text().splitlines()]
