"""The image's health check. http.client, unlike urllib, ignores any proxy that Docker puts in the environment."""

import os
import sys
from http.client import HTTPConnection

connection = HTTPConnection("127.0.0.1", int(os.environ["MINERACE_PORT"]), timeout=4)
try:
    connection.request("GET", "/healthz")
    status = connection.getresponse().status
except OSError as error:
    sys.exit(f"The server does not answer: {error}")
sys.exit(0 if status == 200 else f"/healthz answered {status}")
