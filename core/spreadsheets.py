"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# Where a spreadsheet would start a formula: at a cell's start, or after a mark that some of them split at.
FORMULA = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-+=@－＋＝＠])")


def response(body: str, *, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(body, content_type="text/csv; charset=utf-8", headers=headers)


def heading(columns: Iterable[str]) -> str:
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    return "\N{BYTE ORDER MARK}" + lines([columns])


def lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def as_text(cell: str) -> str:
    return FORMULA.sub(r"\1'", cell)
