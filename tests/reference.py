"""The textbook loop, which the fast paths are held to. It shares no code with helpers."""

import numpy as np

FIVE = ([1, 2, 3, 4, 5], [5, 7, 9, 11, 13])
HOUSES = ([2600, 3000, 3200, 3600, 4000], [550000, 565000, 610000, 680000, 725000])
SCORES = ([92, 56, 88, 70, 80, 49, 65, 35, 66, 67], [98, 68, 81, 80, 83, 52, 66, 30, 68, 73])


def plain_loop(x, y, rate, iterations, start=None, intercept=True, momentum=0.0, batches=None):
    """One row [slopes..., b, cost] for the start and for each step."""
    y = np.asarray(y, dtype=float)
    x = np.asarray(x, dtype=float).reshape(len(y), -1)
    m, b = (np.zeros(x.shape[1]), 0.0) if start is None else (np.atleast_1d(start[0]), start[1])
    speed_m, speed_b = 0.0, 0.0
    rows = [[*m, b, np.mean((y - x @ m - b) ** 2)]]
    for _ in range(iterations):
        batch = slice(None) if batches is None else next(batches)
        residuals = y[batch] - (x[batch] @ m + b)
        speed_m = momentum * speed_m - 2 * np.mean(x[batch].T * residuals, axis=1)
        speed_b = momentum * speed_b - 2 * np.mean(residuals) * intercept
        m, b = m - rate * speed_m, b - rate * speed_b
        rows.append([*m, b, np.mean((y - x @ m - b) ** 2)])
    return np.array(rows)
