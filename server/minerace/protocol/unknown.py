"""Carrying along what a later release stored and this one does not know, when a value is written again."""

from typing import Any, NamedTuple

from msgspec import msgpack


class Unknown(NamedTuple):
    stored: Any
    known: Any
    """`stored`, as this release would have written it."""

    @classmethod
    def between(cls, stored: bytes, known: bytes) -> "Unknown | None":
        return None if stored == known else cls(msgpack.decode(stored), msgpack.decode(known))

    def added_to(self, new: bytes) -> bytes:
        return msgpack.encode(_merge(self.stored, self.known, msgpack.decode(new)))


def _merge(stored: Any, known: Any, new: Any) -> Any:
    if new == known:
        return stored
    if isinstance(stored, dict) and isinstance(known, dict) and isinstance(new, dict):
        unknown = {name: value for name, value in stored.items() if name not in known}
        return unknown | {
            name: _merge(stored[name], known[name], value) if name in known and name in stored else value
            for name, value in new.items()
        }
    if isinstance(stored, list) and isinstance(known, list) and isinstance(new, list):
        return _merge_items(stored, known, new)
    return new


def _merge_items(stored: list[Any], known: list[Any], new: list[Any]) -> list[Any]:
    """An item that only moved stays whole. One that changed in its place keeps its unknown fields."""
    whole = {msgpack.encode(item): original for item, original in zip(known, stored, strict=False)}
    keys = [msgpack.encode(item) for item in new]
    in_place = len(stored) == len(known) == len(new)
    merged = []
    for index, (key, item) in enumerate(zip(keys, new, strict=True)):
        if key in whole:
            item = whole[key]
        elif in_place and msgpack.encode(known[index]) not in keys:
            item = _merge(stored[index], known[index], item)
        merged.append(item)
    return merged
