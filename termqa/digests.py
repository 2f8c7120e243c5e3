"""Short names for texts, which stay the same in every run and release."""

from hashlib import blake2b


def digest(*texts: str, size: int = 8) -> str:
    return blake2b("\0".join(texts).encode(errors="replace"), digest_size=size).hexdigest()
