"""Messages as bytes. Outgoing ones are whole WebSocket frames, so that one serves any number of sockets."""

import re
from collections.abc import Mapping
from typing import Final

import msgspec

from minerace.protocol.envelopes import BadRequest, Envelope, Ok
from minerace.protocol.refusals import Refusal
from minerace.protocol.requests import AnyRequest

SUBPROTOCOL = "minerace.v1"

Fields = Mapping[str, object]
Reply = Fields | Refusal
"""The fields of an `ok`, or why not."""

OK: Final[Fields] = {}


_encode: Final = msgspec.msgpack.Encoder().encode
_decode_request: Final = msgspec.msgpack.Decoder(AnyRequest).decode
_decode_envelope = msgspec.msgpack.Decoder(Envelope).decode
_SHORT_HEADERS: Final = [bytes((0x82, size)) for size in range(126)]
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def decode(data: bytes | bytearray | memoryview) -> AnyRequest | BadRequest | None:
    """None if this is not even a map with `t` and `id`."""
    try:
        request: AnyRequest = _decode_request(data)
        return request
    except _UNREADABLE as error:
        try:
            envelope = _decode_envelope(data)
        except _UNREADABLE:
            return None
        return BadRequest(envelope.id, Refusal("bad_request", _explain(error, envelope.t)))


def _explain(error: Exception, kind: str) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "A text field is not valid UTF-8."
    problem, _, field = str(error).partition(" - at `$.")
    if field == "t`":
        return f"`t`: there is no request {kind[:40]!r}."
    problem = re.sub(
        "^Object (contains|missing required) ", lambda m: m[1].replace("contains", "an") + " ", problem
    )
    return f"`{field}: {problem[:200]}." if field else f"Bad `{kind}`: {problem[:200]}."


def frame(message: object) -> bytes:
    """One unfragmented binary frame (RFC 6455, section 5.2). A server masks nothing."""
    payload = _encode(message)
    size = len(payload)
    if size < 126:
        return _SHORT_HEADERS[size] + payload
    if size < 65536:
        return b"\x82\x7e" + size.to_bytes(2, "big") + payload
    return b"\x82\x7f" + size.to_bytes(8, "big") + payload


def reply_frame(request_id: int, reply: Reply) -> bytes:
    if reply is OK:
        return frame(Ok(request_id))
    if not isinstance(reply, Refusal):
        return frame({"t": "ok", "id": request_id, **reply})
    error = {"t": "error", "id": request_id, "code": reply.code, "message": reply.message}
    return frame(error | {"reason": reply.reason} if reply.reason else error)
