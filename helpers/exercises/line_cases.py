"""Data and lines that tell mistakes apart.

With two points a missing 1/n would look like a factor 2, with m = 1 a factor m would not
show, and equal residuals would hide a product of means. The first case is the one most
often shown, so it is small enough to work by hand.
"""

from helpers.checker.run.calling import Case

DATA = [
    ([1.0, 2, 4], [3.0, 4, 8]),
    ([2.5, -1, 0.5, 4, 2.5], [31, -12, 7.5, 58, 24]),
    ([-3, 1.5, -0.5, 2], [140.0, -65, 90, -210]),
    ([0.3, 1.9, -2.2, 0, 3.1, -0.7, 1.2], [-1.4, 0.2, -3.3, 0.9, 0.4, -2.6, 1.7]),
    ([3, 0.2, 1.1, -2, 4.4, 2, -1.3, 0.7, 5, 2.6, -0.4], [9.0, 2, 1, -6, 15, 4, 0, 3, 11, 12, -2]),
]
LINES = [(2.0, 0.5), (-1.5, 4.0), (12.5, -30.0), (0.4, -0.8), (0.0, 0.0)]
RATES = [0.05, 0.03, 0.11, 0.2, 0.004]

LINE_CASES: list[Case] = [(*data, *line) for data, line in zip(DATA, LINES, strict=True)]
STEP_CASES: list[Case] = [(*case, rate) for case, rate in zip(LINE_CASES, RATES, strict=True)]
