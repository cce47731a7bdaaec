"""A commitment is the fingerprint of a seed, which is shown before a shoe is dealt."""

from hashlib import sha256


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()
