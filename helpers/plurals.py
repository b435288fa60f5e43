"""A count with its noun, for messages."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 step" or "2,000 steps". Give `plural` if it is not the noun with an s."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
