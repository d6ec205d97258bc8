"""Looking up a code that is short enough to guess."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from minerace.gateway.access import TOO_MANY_GUESSES, Access
from minerace.protocol.refusals import Refusal
from minerace.protocol.text import clean_code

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
