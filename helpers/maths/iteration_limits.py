"""How long a run may be. A longer one is refused before it starts."""

from helpers.maths.inputs import as_count

MOST_HISTORY_NUMBERS = 50_000_000


def as_iterations(value: object, most: int, numbers_per_step: int, advice: str) -> int:
    """Check a number of iterations against `most`, and against the size of its history."""
    iterations = as_count(value, "iterations")
    room = MOST_HISTORY_NUMBERS // numbers_per_step - 1
    if iterations > min(most, room):
        reason = f", as a history holds {MOST_HISTORY_NUMBERS:,} numbers" if room < most else ""
        raise ValueError(f"iterations is limited to {min(most, room):,}{reason}. {advice}")
    return iterations
