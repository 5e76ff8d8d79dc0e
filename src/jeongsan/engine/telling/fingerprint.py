"""The seed's fingerprint: published from the first day, it binds the organisers to a seed without giving it away."""

from hashlib import sha256

_ENOUGH_BITS = 64


def fingerprint(seed: object, salt: str | None = None) -> str | None:
    """None if there is no seed, or if it could be found by trying every one against the fingerprint."""
    text = hashed_text(seed, salt)
    return sha256(text.encode()).hexdigest() if seed is not None and _is_long(text) else None


def hashed_text(seed: object, salt: str | None) -> str:
    """A salt lengthens a short seed, and changes no die. A long seed's fingerprint is always of the seed alone."""
    return f"{seed}\n{salt}" if salt and not _is_long(str(seed)) else str(seed)


def _is_long(text: str) -> bool:
    """20 digits, 16 letters or 8 Korean syllables. No count can tell whether a phrase is easy to guess."""
    bits = len(text) * 3.3 if text.isdecimal() else sum(4 if each.isascii() else 8 for each in text)
    return bits >= _ENOUGH_BITS
