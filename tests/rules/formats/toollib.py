"""ms_toollib's reading of EVF files, from a process of its own because an odd file can abort it."""

import json
import subprocess
import sys

_READER = """
import json, sys
import ms_toollib

for path in json.load(sys.stdin):
    video = ms_toollib.EvfVideo(path)
    video.parse()
    vouched = video.is_official or video.is_fair
    video.analyse()
    video.current_time = 1e9
    print(json.dumps({
        "won": video.is_completed, "time_ms": video.rtime_ms, "bbbv": video.bbbv,
        "solved_bbbv": video.bbbv_solved, "clicks": video.cl, "cells": sum(video.game_board, []),
        "player": video.player_identifier, "notes": video.race_identifier, "mode": video.mode,
        "vouched": vouched,
    }))
"""


def read_back(files, folder):
    paths = [folder / f"{number}.evf" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    names = json.dumps([str(path) for path in paths])
    reader = subprocess.run([sys.executable, "-c", _READER], input=names, capture_output=True, text=True)
    assert reader.returncode == 0, f"file {reader.stdout.count(chr(10))}: {reader.stderr}"
    return [json.loads(line) for line in reader.stdout.splitlines()]
