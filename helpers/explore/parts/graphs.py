"""Two small costs as boxes and arrows, and the moves of a pass forward and back through them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from helpers.explore.engine.wording import number

Arrow = tuple[str, str]  # the names of its source and its result


@dataclass(frozen=True)
class Box:
    """A parameter, or an operation, which returns its value and a local slope for each source."""

    place: tuple[float, float]  # its column, and its height from 0 to 1
    formula: str = "a parameter"
    sources: Sequence[str] = ()
    operation: Callable[..., Sequence[float]] = lambda: ()


GRAPHS = {
    "one point": {
        "m": Box((0, 1)),
        "b": Box((1, 0)),
        "product": Box((1, 1), "3 × m", ["m"], lambda m: (3 * m, 3)),
        "prediction": Box((2, 0.5), "product + b", ["product", "b"], lambda p, b: (p + b, 1, 1)),
        "residual": Box((3, 0.5), "12 − prediction", ["prediction"], lambda p: (12 - p, -1)),
        "cost": Box((4, 0.5), "residual²", ["residual"], lambda r: (r**2, 2 * r)),
    },
    "two points": {
        "m": Box((0, 0.5)),
        "miss A": Box((4 / 3, 1), "7 − 2 × m", ["m"], lambda m: (7 - 2 * m, -2)),
        "miss B": Box((4 / 3, 0), "5 − 3 × m", ["m"], lambda m: (5 - 3 * m, -3)),
        "square A": Box((8 / 3, 1), "(miss A)²", ["miss A"], lambda r: (r**2, 2 * r)),
        "square B": Box((8 / 3, 0), "(miss B)²", ["miss B"], lambda r: (r**2, 2 * r)),
        "cost": Box((4, 0.5), "their sum", ["square A", "square B"], lambda a, b: (a + b, 1, 1)),
    },
}


@dataclass(frozen=True)
class Move:
    """What is known after one move, and the box and the arrows that it worked on."""

    words: str
    values: Mapping[str, float]
    local_slopes: Mapping[Arrow, float]
    slopes: Mapping[str, float] = field(default_factory=dict)
    box: str = ""
    arrows: Sequence[Arrow] = ()


def moves(graph: Mapping[str, Box], parameters: Mapping[str, float]) -> Iterator[Move]:
    """The start, a move forward for each operation, and then a move back along each arrow."""
    values, tape = dict(parameters), dict[Arrow, float]()
    yield Move("So far, only the parameters have values.", values, tape)
    for name, box in graph.items():
        if box.sources:
            value, *local_slopes = box.operation(*(values[source] for source in box.sources))
            arrows = [(source, name) for source in box.sources]
            values = values | {name: value}
            tape = tape | dict(zip(arrows, local_slopes, strict=True))
            words = (
                f"Forward: {name} = {box.formula} = {shown(value)}. "
                "Each arrow into it notes its local slope."
            )
            yield Move(words, values, tape, box=name, arrows=arrows)

    slopes = {"cost": 1.0}
    words = "Turn round. A nudge to the cost moves the cost by that same nudge, so its slope is 1."
    yield Move(words, values, tape, slopes, "cost")
    for (source, result), local_slope in reversed(tape.items()):
        arriving = slopes[result] * local_slope
        total = slopes.get(source, 0) + arriving
        words = (
            f"Backward, from {result} to {source}: slope {shown(slopes[result])} "
            f"× local slope {shown(local_slope)} = {shown(arriving)}."
        )
        if source in slopes:
            words += f" Added to the {shown(slopes[source])} already there, that is {shown(total)}."
        slopes = slopes | {source: total}
        yield Move(words, values, tape, slopes, source, [(source, result)])


def shown(value: float) -> str:
    """A number to two places, which is short enough for a box, with a clear minus sign."""
    return number(round(value, 2), 5).replace("-", "−")
