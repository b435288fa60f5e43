"""A calculation as a graph of small operations, and the passes forward and backward through it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

Arrow = tuple[str, str]  # the names of its source and its result


@dataclass(frozen=True)
class Operation:
    """`apply` takes the sources' values, and returns a value and each source's local slope."""

    formula: str
    sources: Sequence[str]
    apply: Callable[..., Sequence[float]]


Graph = Mapping[str, Operation]  # each operation comes after its sources, and the cost is last


@dataclass(frozen=True)
class Move:
    """What is known after one move, and the box and the arrows that the move worked on."""

    values: Mapping[str, float]
    local_slopes: Mapping[Arrow, float]
    slopes: Mapping[str, float] = field(default_factory=dict)
    box: str = ""
    arrows: Sequence[Arrow] = ()


def moves(graph: Graph, inputs: Mapping[str, float]) -> Iterator[Move]:
    """The start, a move forward for each operation, the turn, and a move back along each arrow."""
    values, tape = dict(inputs), dict[Arrow, float]()
    yield Move(values, tape)
    for name, operation in graph.items():
        value, *local_slopes = operation.apply(*(values[source] for source in operation.sources))
        arrows = [(source, name) for source in operation.sources]
        values = values | {name: value}
        tape = tape | dict(zip(arrows, local_slopes, strict=True))
        yield Move(values, tape, box=name, arrows=arrows)

    *_, cost = graph
    slopes = {cost: 1.0}
    yield Move(values, tape, slopes, cost)
    for (source, result), local_slope in reversed(tape.items()):
        slopes = slopes | {source: slopes.get(source, 0) + slopes[result] * local_slope}
        yield Move(values, tape, slopes, source, [(source, result)])
