"""A worker process: runs each pickled call from standard input, and ends when the server does."""

import os
import pickle
import signal
import struct
import sys
from importlib import import_module

LENGTH = struct.Struct(">I")


def serve(niceness: int, preload: str) -> None:
    # Ctrl+C reaches the whole group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    import_module(preload)

    calls, results = sys.stdin.buffer, sys.stdout.buffer
    while header := calls.read(LENGTH.size):
        function, args = pickle.loads(calls.read(*LENGTH.unpack(header)))
        result = pickle.dumps(function(*args))
        try:
            results.write(LENGTH.pack(len(result)) + result)
            results.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
