_PROSE = ("/message", "/summary")
"""Sentences for people, which a later release may word better."""


def differences(actual, expected, path=""):
    """Where `actual` fails to hold `expected`. Fields and features that were added since are no difference."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            yield from differences(actual.get(name, "(missing)"), value, f"{path}/{name}")
    elif isinstance(expected, list) and isinstance(actual, list):
        for index, pair in enumerate(zip(actual, expected, strict=False)):
            yield from differences(*pair, f"{path}/{index}")
        if len(actual) < len(expected) or (len(actual) > len(expected) and not path.endswith("/features")):
            yield f"{path} has {len(actual)} items, not {len(expected)}"
    elif path.endswith(_PROSE) and isinstance(actual, str) and actual.endswith("."):
        return
    elif actual != expected:
        yield f"{path} is {actual!r}, not {expected!r}"
