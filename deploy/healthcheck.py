"""The image's health check. http.client, unlike urllib, ignores any proxy that Docker puts in the environment."""

import os
import sys
from http.client import HTTPConnection

# Like the server, ignore the `tcp://…` that Kubernetes puts there for a service named `minerace`.
port = os.environ.get("MINERACE_PORT", "").strip()
connection = HTTPConnection("127.0.0.1", int(port) if port.isdigit() else 8765, timeout=4)
try:
    connection.request("GET", "/healthz")
    status = connection.getresponse().status
except OSError as error:
    sys.exit(f"The server does not answer: {error}")
sys.exit(0 if status == 200 else f"/healthz answered {status}")
