"""What a browser need not download of a script."""

import re

_JSDOC = re.compile(rb"^[ \t]*/\*\*(?:[^*]|\*(?!/))*\*/$", re.MULTILINE)


def without_jsdoc(script: bytes) -> bytes:
    """JSDoc is an eighth of a first page, and only the type checker reads it.

    Only a comment with lines of its own goes. Those stay, empty, so that an error's place is the source's.
    """
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)
