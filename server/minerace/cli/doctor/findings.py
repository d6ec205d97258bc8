"""What a check can say."""

from enum import Enum
from typing import NamedTuple


class Verdict(Enum):
    OK = "ok"
    WARN = "warn"
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    advice: str = ""
    final: bool = False
    """Later checks would only repeat it."""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def warn(text: str, advice: str) -> Finding:
    return Finding(Verdict.WARN, text, advice)


def fail(text: str, advice: str, *, final: bool = False) -> Finding:
    return Finding(Verdict.FAIL, text, advice, final)
