"""Put an exception from a student's function into a beginner's words."""

import difflib
import re
import traceback
from collections.abc import Mapping

from helpers.checker.run.calling import is_students

MOST_CHARACTERS = 200

# A pattern in the error's text, which is followed by the student's line, and advice. Many faults
# raise the same error, so advice states only what the error means, and asks about the rest.
USUAL_ADVICE = {
    r"bitwise_xor|for \^|BitwiseXor|LogicalOr": "In Python, ^ is not a power. That is written **.",
    r"bitwise_(and|or)": "& and | join tests. Does each test have its own brackets?",
    r"name '(np|math|tf|helpers)' is not": "Python has not imported that. Have you run the "
    "notebook's first cells?",
    r"name 'my_": "Python does not know that name. If it is a function above, run its cell. "
    "Notebooks share nothing, so one from another lesson must be copied into this one.",
    r"name '[nN]' is not": "Python has no n until you give it one. len(...) counts for you.",
    r"NoneType": "A value is None, as comes from .append, or from a function with no return.",
    r"module .* no attribute 'ln'": "The natural logarithm is written np.log.",
    r"module .* has no attribute": "That library has no such name. How does the lesson write it?",
    r"truth value[\s\S]*[^\w.](max|min)\(": "Python's own max and min cannot compare whole arrays. "
    "An array has .max, which takes an axis, and np.maximum compares two.",
    r"^UnboundLocalError": "That variable is used before any line has given it a value.",
    r"^NameError": "Python does not know that name here. Check its spelling. Is it one of the "
    "parameters, or does an earlier line give it a value?",
    r"'int' object is not iterable\n.*\bfor ": "To loop a number of times, use range(number).",
    r"'(\w*method|function|numpy.ufunc|_ArrayFunc\w+)'": "A function stands where a value is "
    "needed. Is it the name that you meant? To get its result, call it, with round brackets.",
    r"(int|float)\d*' (object is not (iterable|subscriptable)|has no len)|index to scalar": "That "
    "is one number, and it is used as if it held many.",
    r"object is not callable": "Round brackets follow something that is not a function. If it is "
    "already the value that you want, drop them. A product needs its *, as in 2 * (a + b), and a "
    "position needs square brackets, as in x[0]. Or has a variable taken a function's name?",
    r"interpret '\d+' as a data type": "A shape is one argument, with its sizes in brackets of "
    "their own, as in np.ones((2, 3)).",
    r"Cannot cast ufunc.*float.* to .*int": "An array of whole numbers cannot hold fractions. One "
    "that starts from 0.0, not 0, can.",
    r"truth value of an array": "This needs a single True or False, as any condition does, "
    "but it got a whole array. For arrays there are &, |, ~, np.where, np.all and np.any.",
    r"can be converted to Python scalars": "This needs a single number and got an array. "
    "The functions in math take one number; those in np take arrays.",
    r"core dimension|not aligned": "With @, each row on the left must be as long as the array on "
    "the right has entries, or rows. Print their .shape, and check the order and any .T.",
    r"could not be broadcast": "Arrays of different shapes met. Print their .shape, and compare.",
    r"AxisError": "That array has no such axis. A flat one has only axis 0. Print its .shape.",
    r"list assignment index": "A list has no such position yet. To add to a list, use .append.",
    r"too many indices": "The square brackets ask for more axes than the array has. Is it flat?",
    r"'float' object cannot be interpreted": "A count must be a whole number, as len and // give.",
    r"index .*out of (bounds|range)": "Positions count from 0, and stop short of the length.",
    r"are valid indices|interpreted as an integer": "A position or a count must be a whole number. "
    '"for value in x" gives the values, and "for i in range(len(x))" gives their positions.',
    r"'numpy.ndarray' object has no attribute": "That is a NumPy array, which has no such name.",
    r"'(list|tuple)' object has no attribute": "That is a list or a tuple, and not an array. Did "
    "you mean one of its values, or np.array of it?",
    r"can't multiply sequence": "A list or a tuple is multiplied as if it were a number or an "
    "array. Should it be taken apart, as in dm, db = ..., or be made an array?",
    r"to unpack|cannot unpack": "The number of names must match the number of values they get.",
    r"__round__": "Python's round takes one number. Keep every digit: nothing needs rounding.",
    r"^ZeroDivisionError": "That divides by 0. Print the values in the line.",
    r"^OverflowError": "A number outgrew what a float can hold. Print the values before it.",
    r"^RecursionError": "A function calls itself too many times. What should end that?",
    r"^SystemExit": "exit ends the whole program. To leave a function, use return.",
    r"isclose\(\) takes": "math.isclose takes two numbers, and a tolerance by name: rel_tol=...",
    r"isfinite\(\) takes": "math.isfinite tests one number. It is math.isclose that compares two.",
    r"required positional argument|\(\) takes |keyword argument": "A function got the wrong number "
    "of arguments, or one that it does not know. Compare the call with its definition.",
}


def describe_error(error: BaseException, known: Mapping[str, str]) -> str:
    """The error, the student's own line, and advice. Advice that is `known` comes first."""
    lines = [_shortened(error_text(error))]
    if own := own_frames(error):
        # A comprehension or a lambda has no name that the student would know.
        names = [frame.name for frame in own if frame.name.isidentifier()] or ["your function"]
        lines.append(f"It happened in {names[-1]}, at: {_shortened(own[-1].line or '')}")
    text = f"{error_text(error).strip()}\n{own[-1].line if own else ''}"
    ours = [words for pattern, words in known.items() if re.search(pattern, text)]
    usual = [words for pattern, words in USUAL_ADVICE.items() if re.search(pattern, text)]
    causes = [*ours, *_unknown_name(error, text), *usual]
    return "\n".join(lines + causes[:1])


def own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    # Endless recursion can stop on a def line, and the call before that says more.
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_students(frame.filename)]
    return [frame for frame in own if re.match(r"(?!def .*:$).", frame.line or "")]


def error_text(error: BaseException) -> str:
    """The last line of a traceback: the kind of error, and its message."""
    return "".join(traceback.format_exception_only(error))


def _unknown_name(error: BaseException, text: str) -> list[str]:
    """What an unknown name may stand for, in a library or among the function's own."""
    if type(error) is not NameError or not (name := error.name):
        return []
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    known, notebook = _variables(error), frames[-1].f_globals
    if callable(notebook.get(f"my_{name}")) and f"{name}(" in text:
        return [f"Your own function is called my_{name}."]
    is_constant = name in ("pi", "inf", "nan") or re.search(r"'e' is[\s\S]*\be *\*\* *[^\d ]", text)
    for library in ("helpers", "np") if f"{name}(" in text or is_constant else ():
        if hasattr(notebook.get(library), name):
            return [f"A library's name goes in front. Did you mean {library}.{name}?"]
    if any(name[:cut] in known and name[cut:] in known for cut in range(len(name))):
        return [f"Python reads {name} as one name. A product needs a * between its parts."]
    close = [key for key in known if key.lower() == name.lower()]
    close += difflib.get_close_matches(name, known, 1, 0.75)
    return [f"Check its spelling: your function has {key}, but no {name}." for key in close]


def _variables(error: BaseException) -> dict[str, object]:
    """Those of the function in which the error happened, and of any comprehension in it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if is_students(frame.f_code.co_filename)]
    named = [at for at, frame in enumerate(own) if frame.f_code.co_name.isidentifier()] or [0]
    return {name: value for frame in own[named[-1] :] for name, value in frame.f_locals.items()}


def _shortened(text: str) -> str:
    line = " ".join(text[: 2 * MOST_CHARACTERS].split())
    return line if len(line) <= MOST_CHARACTERS else f"{line[:MOST_CHARACTERS]} [and more]"
