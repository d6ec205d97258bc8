"""Looking up a code that is short enough to guess."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from minerace.gateway.access import TOO_MANY_GUESSES, Access
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import ID_LENGTH, clean_code

T = TypeVar("T")


async def look_up(
    access: Access, address: str, find: Callable[[str], Awaitable[T | None]], typed: str
) -> T | Refusal | None:
    """None for a wrong code. Past the allowance a right one is refused too, or guessing could go on."""
    if not access.wrong_codes.has_some(address):
        return TOO_MANY_GUESSES
    found = await find(clean_code(typed))
    if found is None:
        access.wrong_codes.charge(address, 1)
    return found


async def resolve(
    access: Access, address: str, invited_to: Callable[[str], Awaitable[str | None]], typed: str
) -> tuple[str, bool] | Refusal | None:
    """The id that an id or invite stands for, and whether it was the invite.

    Only invites are short enough to guess. A typist next door must not stop anyone reconnecting by id.
    """
    if len(code := clean_code(typed)) == ID_LENGTH:
        return code, False
    found = await look_up(access, address, invited_to, code)
    return (found, True) if isinstance(found, str) else found
