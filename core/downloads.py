"""Files that can be large. They are made a little at a time, and leave most of the process to the tables."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from typing import Any

from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from core import clock

ROWS_AT_ONCE = 200
STEP_BYTES = 16 * 1024
# All the downloads of a process, together, work for this share of the time.
SHARE = 1 / 4

_one_step_at_a_time = asyncio.Lock()
_encoder = DjangoJSONEncoder(ensure_ascii=False)


def response(request: HttpRequest, pieces: Iterable[str], *, name: str, kind: str) -> StreamingHttpResponse:
    """`pieces` is read after the view has returned, when the reader's zone is no longer the current one."""
    # GZipMiddleware would pack each step separately, and Chromium reads only the first of those.
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    steps = _packed(_steps(pieces)) if packed else _steps(pieces)
    encoding = "gzip" if packed else "identity"
    return of_bytes(request, steps, name=name, kind=f"{kind}; charset=utf-8", encoding=encoding)


def of_bytes(
    request: HttpRequest, steps: Iterator[bytes], *, name: str, kind: str, encoding: str = "identity"
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _paced(steps) if isinstance(request, ASGIRequest) else steps,
        content_type=kind,
        headers={
            "Content-Disposition": content_disposition_header(as_attachment=True, filename=name) or "",
            "Content-Encoding": encoding,
        },
    )


def rows(values: QuerySet[Any, Any], *, by: str = "pk") -> Iterator[dict[str, Any]]:
    """Of a `values()` query, in the order of a unique field. Unlike `iterator()`, it holds no cursor open."""
    rest = ordered = values.annotate(_place=F(by)).order_by("_place")
    while portion := list(rest[:ROWS_AT_ONCE]):
        rest = ordered.filter(_place__gt=portion[-1]["_place"])
        for row in portion:
            del row["_place"]
            yield row


def as_json(value: object, indent: str = "\n") -> Iterator[str]:
    """An iterator inside it becomes an array, which is never all in memory."""
    inner = f"{indent}  "
    if isinstance(value, dict) and value:
        for number, (name, part) in enumerate(value.items()):
            yield f"{',' if number else '{'}{inner}{_encoder.encode(str(name))}: "
            yield from as_json(part, inner)
        yield indent + "}"
    elif isinstance(value, Iterator):
        yield "["
        for number, item in enumerate(value):
            yield f"{',' if number else ''}{inner}{_encoder.encode(item)}"
        yield indent + "]"
    else:
        yield _encoder.encode(value)


def _steps(pieces: Iterable[str]) -> Iterator[bytes]:
    step = bytearray()
    for piece in pieces:
        step += piece.encode()
        if len(step) >= STEP_BYTES:
            yield bytes(step)
            step.clear()
    yield bytes(step)


def _packed(steps: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, steps)
    yield packer.flush()


async def _paced(steps: Iterator[bytes]) -> AsyncIterator[bytes]:
    take = database_sync_to_async(lambda: next(steps, None))
    while True:
        async with _one_step_at_a_time:
            began = clock.steady()
            if (step := await take()) is None:
                return
            await asyncio.sleep((clock.steady() - began) * (1 / SHARE - 1))
        yield step
