"""What people type: names, seeds, chat and codes, each brought to one clean form."""

import re
import unicodedata

NAME_LENGTH = 24
SEED_LENGTH = 200
CHAT_LENGTH = 200

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""No 0, 1, I, L or O: codes are read aloud and copied from projectors."""

INVITE_LENGTH = 6
ID_LENGTH = 12

# Control characters, line separators, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CODE_NOISE = re.compile(r"[\s\-\u2010-\u2015\u2212]|%20")


def clean_text(text: str, field: str, most: int) -> str:
    """Trim and normalise. Raises `ValueError`, naming the field, for text that cannot be shown."""
    clean = unicodedata.normalize("NFC", text.strip())
    if len(clean) > most:
        raise ValueError(f"`{field}` may have at most {most} characters, not {len(clean)}")
    if _UNPRINTABLE.search(clean):
        raise ValueError(f"`{field}` may not contain control characters")
    return clean


def visible_text(text: str, field: str, most: int) -> str:
    """Like `clean_text`, for text that must not be blank."""
    clean = clean_text(text, field, most)
    if all(unicodedata.category(char)[0] in "CZM" for char in clean):
        raise ValueError(f"`{field}` may not be empty")
    return clean


def clean_code(text: str) -> str:
    """An id or code in its stored form, also from a link that ends in one. Empty if it cannot be one."""
    path = re.split("[?#]", unicodedata.normalize("NFKC", text[:500]))[0]
    code = _CODE_NOISE.sub("", path).rstrip("/").rpartition("/")[2].upper()
    return code if code.isascii() and code.isalnum() and len(code) <= ID_LENGTH else ""


def code_from(entropy: bytes, length: int = ID_LENGTH) -> str:
    number = int.from_bytes(entropy, "big")
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(length))
