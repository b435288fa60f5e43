"""A language model at each stage of its training: its next letter, and the names that it makes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls, svg_labels
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Panel, Picture
from helpers.explore.parts.profanity_filter import adds_a_rude_word
from helpers.letters import LETTERS
from helpers.maths.inputs import Array
from helpers.plots.style import FAINT, LINE
from helpers.plurals import counted

PLACES = [-0.8, *range(1, 27)]  # of the bars: the end's stands apart
COUNT = 8  # names on show
LONGEST_BEGINNING, LONGEST_SHOWN = 10, 14
MOST_NOTCHES = 60  # on the slider of steps. Any step between them can be typed
ALT = (
    "On the left, a bar for the probability of each next letter. On the right, names that the "
    "model has made, in two lists: new ones, and ones that are in its training data."
)


def language(
    saved: Mapping[int, Any] | Sequence[Any],
    next_letter: Callable[..., ArrayLike],
    invent: Callable[..., Sequence[str]],
    training_names: Collection[str],
) -> Explorer:
    """See what a model of names expects next, and what it writes, as its training goes on.

    Parameters
    ----------
    saved : list or dict
        The path of a run: the weights `w` at the start, and after each step. Or a dict of some
        of them, each under the number of its step.
    next_letter : function
        ``next_letter(w, beginning, temperature)`` returns 27 probabilities: of the end,
        and then of a to z.
    invent : function
        ``invent(w, count, beginning, temperature)`` returns a list of names. Any that hold
        a common rude word of English are passed over, unless it comes from `training_names`.
    training_names : list
        A name that is among these counts as copied.
    """
    is_path = isinstance(saved, list | tuple) or isinstance(saved, np.ndarray) and saved.ndim > 2
    if not (is_path or isinstance(saved, Mapping)) or len(saved) < 2:
        raise ValueError(
            "saved must hold the weights at two steps or more: a list of them, or {step: w}."
        )
    weights = saved if isinstance(saved, Mapping) else dict(enumerate(saved))
    known, picture = set(training_names), Picture(_backdrop)
    bars, lists = picture.panels["bars"], picture.panels["lists"]

    def draw(steps: int, temperature: float, beginning: str) -> Frame:
        beginning = beginning.strip().lower()
        if refusal := _refusal(beginning):
            return Frame(picture, bars.note("no prediction") + lists.note("no names"), [refusal])
        step = max(step for step in weights if step <= steps)
        p = _probabilities(next_letter(weights[step], beginning, temperature))
        names = _fit_to_show(
            lambda count: invent(weights[step], count, beginning, temperature), beginning, known
        )
        new, copied = ([name for name in names if (name in known) == was] for was in (False, True))
        state = f"After {counted(step, 'step')}"
        if step != steps:
            state += f" (no weights were saved at step {steps:,})"
        words = [
            f"{state}, at temperature {in_full(temperature)}, {_likeliest(p, beginning)}.",
            f"New: {_listed(new)}. Copied from the training names: {_listed(copied)}.",
            "The rest are not shown, as they may read as rude." if len(names) < COUNT else "",
        ]
        return Frame(picture, _bars(bars, p) + _lists(lists, new, copied), words)

    beginning = widgets.Text(
        description="beginning",
        placeholder="type a few letters",
        style={"description_width": "7.5em"},
        layout={"width": "22em"},
    )
    return Explorer(
        draw,
        {
            "steps": controls.Slider("training steps", max(weights), _notches(weights), whole=True),
            "temperature": controls.Slider("temperature", 1, np.arange(1, 21) / 10),
            "beginning": beginning,
        },
        ALT,
        calls=[next_letter, invent],
    )


def _notches(steps: Collection[int]) -> list[int]:
    """Some of the steps: closest together at the start, where the model changes fastest."""
    ordered = sorted(steps)
    if len(ordered) <= MOST_NOTCHES:
        return ordered
    return [ordered[round(place) - 1] for place in np.geomspace(1, len(ordered), MOST_NOTCHES)]


def _probabilities(returned: ArrayLike) -> Array:
    p = np.asarray(returned, dtype=float)
    if p.shape != (len(LETTERS),):
        raise ValueError("next_letter must return 27 probabilities: the end's, then a to z.")
    if not np.isfinite(p).all():
        raise ValueError("The probabilities are not numbers. Has np.exp overflowed in softmax?")
    return p


def _fit_to_show(
    invent: Callable[[int], Sequence[str]], beginning: str, known: Collection[str]
) -> list[str]:
    """The first names that add no rude word. Spare ones are made only when they are needed."""
    for count in (COUNT, 3 * COUNT):
        names = [name for name in invent(count) if not adds_a_rude_word(name, beginning, known)]
        if len(names) >= COUNT:
            break
    return names[:COUNT]


def _refusal(beginning: str) -> str:
    if strange := [letter for letter in beginning if letter not in ascii_lowercase]:
        what = "a space" if strange[0].isspace() else f"“{strange[0]}”"
        return f"✗ The model cannot read {what}. It knows only the letters a to z."
    if len(beginning) > LONGEST_BEGINNING:
        return f"✗ Type at most {LONGEST_BEGINNING} letters."
    return ""


def _likeliest(p: Array, beginning: str) -> str:
    best = int(p.argmax())
    if (tied := int((p == p[best]).sum())) > 1:
        return f"{tied} answers are equally likely, at {_share(p[best])} each"
    which = f"thing after “{beginning}”" if beginning else "first letter"
    answer = f"“{LETTERS[best]}”" if best else "the end"
    return f"the likeliest {which} is {answer} ({_share(p[best])})"


def _share(probability: float) -> str:
    """A softmax is never quite certain, so its bar never says 100%."""
    return "over 99%" if probability > 0.99 else f"{probability:.0%}"


def _short(name: str) -> str:
    return name[: LONGEST_SHOWN - 1] + "…" if len(name) > LONGEST_SHOWN else name or "(empty)"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_short, names)) or "none"


def _backdrop(figure: Figure) -> dict[str, Axes]:
    axes = figure.subplot_mosaic([["bars", "lists"]], width_ratios=[1.7, 1])
    axes["bars"].set(xlim=(-1.8, 26.7), ylim=(0, 1.1), ylabel="probability")
    axes["bars"].set_xticks(PLACES, ["end", *ascii_lowercase])
    axes["bars"].set_title("What comes next")
    axes["lists"].set(xlim=(0, 2), ylim=(COUNT + 0.5, -0.6), title="Names that it makes")
    axes["lists"].set_axis_off()
    axes["lists"].axhline(0.45, color=FAINT, lw=0.8)
    for x, heading in [(0.5, "new"), (1.5, "copied")]:
        axes["lists"].text(x, 0, heading, ha="center", va="center", weight="bold")
    return axes


def _bars(panel: Panel, p: Array) -> str:
    bars = [panel.line([x, x], [0, top], LINE, 11) for x, top in zip(PLACES, p, strict=True)]
    x, y = panel.place([PLACES[p.argmax()]], [p.max()])[0]
    return "".join(bars) + svg_labels.words(_share(p.max()), x, y - 10, 12)


def _lists(panel: Panel, *columns: Sequence[str]) -> str:
    marks = []
    for column, names in enumerate(columns):
        for row, name in enumerate(names, start=1):
            x, y = panel.place([column + 0.5], [row])[0]
            marks.append(svg_labels.words(_short(name), x, y, 16))
    return "".join(marks)
