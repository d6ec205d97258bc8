"""Messages of which little more than the `id` is known."""

from msgspec import Struct

from minerace.protocol.refusals import Refusal


class BadRequest(Struct):
    """A message that can be answered, but not carried out."""

    id: int
    refusal: Refusal


class Envelope(Struct):
    t: str
    id: int


class Ok(Struct, tag_field="t", tag="ok", gc=False):
    id: int
