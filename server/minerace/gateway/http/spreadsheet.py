"""CSV as RFC 4180 has it, for programs and spreadsheets alike."""

import csv
import io
from collections.abc import Iterable, Sequence

from minerace.gateway.http.responses import Response

_FORMULA_MARKS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # And their full-width forms.


def lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def download(filename: str, body: bytes) -> Response:
    """`filename` must hold no user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(body, "text/csv; charset=utf-8; header=present", headers=headers)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return int(value)
    # A spreadsheet runs a formula even if it is quoted, but not after an apostrophe.
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_MARKS) else value
