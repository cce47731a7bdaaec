"""The fingerprint of a seed, shown before a shoe is dealt."""

from hashlib import sha256


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
