"""Print every speed figure, or those of the groups that are named."""

import sys

from benchmarks import feedback, lessons, marking, maths, networks, reading, sliders

GROUPS = {
    "sliders": sliders.measure,
    "maths": maths.measure,
    "lessons": lessons.measure,
    "networks": networks.measure,
    "feedback": feedback.measure,
    "marking": marking.measure,
    "reading": reading.measure,
}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"There is no group called {unknown.pop()}. Choose from: {', '.join(GROUPS)}.")
for group in sys.argv[1:] or GROUPS:
    for result in GROUPS[group]():
        print(result, flush=True)
