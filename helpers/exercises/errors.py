"""Put an exception from a student's function into a beginner's words."""

import re
import textwrap
import traceback

from helpers.exercises.running import is_students

# A pattern in the error's text, and its usual cause.
USUAL_CAUSES = {
    r"bitwise_xor|for \^": "In Python, ^ is not a power. A power is written **.",
    r"^(NameError|UnboundLocalError)": (
        "Python does not know that name here. Check its spelling, "
        "and run the cell or the line that defines it first."
    ),
    r"object is not callable": "A product needs its *: write 2 * (a + b), not 2(a + b).",
    r"Cannot cast ufunc": "An array of whole numbers cannot hold fractions. Start from 0.0, not 0.",
    r"could not be broadcast|mismatch in its core dimension|not aligned": (
        "Two arrays of different shapes met. Print their .shape, and check that you use "
        "the function's own arguments, not data from elsewhere in the notebook."
    ),
    r"^IndexError": "Positions count from 0, and the number of points differs from case to case.",
    r"'numpy.ndarray' object has no attribute": "The data arrives as NumPy arrays, not as pandas.",
    r"NoneType": "A value is None. Does a function that you call lack its return?",
    r"unpack": "The number of names before = must match the number of values after it.",
    r"^OverflowError": "A number outgrew what a float can hold. Do the steps go uphill?",
    r"^RecursionError": "The function calls itself without end.",
    r"required positional argument|positional arguments? but": (
        "A function was called with the wrong number of arguments. Compare the call with its def."
    ),
}


def describe_error(error: BaseException) -> str:
    """The error, the student's own line, and the usual cause if there is one."""
    summary = traceback.TracebackException.from_exception(error)
    text = "".join(summary.format_exception_only())
    lines = [_shortened(text)]
    if own := [frame for frame in summary.stack if is_students(frame.filename) and frame.line]:
        lines.append(f"It happened in {own[-1].name}, at: {_shortened(own[-1].line or '')}")
    causes = [cause for pattern, cause in USUAL_CAUSES.items() if re.search(pattern, text)]
    return "\n".join(lines + causes[:1])


def _shortened(text: str) -> str:
    return textwrap.shorten(text[:200], 160, placeholder=" ...")
