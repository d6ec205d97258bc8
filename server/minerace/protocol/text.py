"""What people type: names, seeds, chat and codes, each brought to one clean form."""

import re
import unicodedata
from functools import lru_cache

NAME_LENGTH = 24
SEED_LENGTH = 200
CHAT_LENGTH = 200
TITLE_LENGTH = 60

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""No 0, 1, I, L or O: codes are read aloud and copied from projectors."""

INVITE_LENGTH = 6
CHALLENGE_LENGTH = 10
ID_LENGTH = 12

# Control characters, line separators, and the marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Letters and symbols that are drawn as nothing: the Hangul fillers, blank Braille, and the null notehead.
_BLANK = "\u115f\u1160\u3164\uffa0\u2800\U0001d159\ufffc"
# Cyrillic and Greek letters that are drawn like Latin ones, and Latin ones that are drawn alike.
_LOOKALIKES = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0405\u0406\u0408"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0455\u0456\u0458"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bfI",
    "ABEKMHOPCTXSlJaeopcyxsijABEZHlKMNOPTYXol",
)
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
    if all(unicodedata.category(char)[0] in "CZM" or char in _BLANK for char in clean):
        raise ValueError(f"`{field}` may not be empty")
    return clean


def clean_title(text: str) -> str:
    """Empty for no title."""
    return text.strip() and visible_text(text, "title", TITLE_LENGTH)


def told_apart(names: list[str]) -> list[str]:
    """A name that looks like an earlier one gets a number."""
    given = set(map(_appearance, names))
    if len(given) == len(names):
        return names
    seen, result = set[str](), []
    for name in names:
        shown, count = name, 1
        while _appearance(shown) in seen or (count > 1 and _appearance(shown) in given):
            count += 1
            suffix = f" ({count})"
            shown = name[: NAME_LENGTH - len(suffix)] + suffix
        seen.add(_appearance(shown))
        result.append(shown)
    return result


@lru_cache(maxsize=4096)
def _appearance(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).translate(_LOOKALIKES)
    drawn = (" " if char in _BLANK else char for char in plain if not _is_ignorable(char))
    return " ".join("".join(drawn).split())


def _is_ignorable(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f" or char == "\u034f"


def clean_code(text: str) -> str:
    """An id or code in its stored form, also from a link that ends in one. Empty if it cannot be one."""
    path = re.split("[?#]", unicodedata.normalize("NFKC", text[:500]))[0]
    code = _CODE_NOISE.sub("", path).rstrip("/").rpartition("/")[2].upper()
    return code if code.isascii() and code.isalnum() and len(code) <= ID_LENGTH else ""


def code_from(entropy: bytes, length: int = ID_LENGTH) -> str:
    number = int.from_bytes(entropy, "big")
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(length))
