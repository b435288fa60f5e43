"""A table with a row and a column for each letter, drawn in shades."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from helpers.letters import LETTERS
from helpers.maths.inputs import as_floats


def letter_table(table: ArrayLike, label: str) -> None:
    """Draw a 27 by 27 table in a new figure, with the larger numbers darker.

    Parameters
    ----------
    table : matrix
        A row for each letter of context, and a column for each answer. The dot comes first.
    label : str
        What the numbers are, such as "weight".
    """
    if np.shape(table) != (len(LETTERS), len(LETTERS)):
        raise ValueError(f"The table must have the shape (27, 27), and not {np.shape(table)}.")
    ax = plt.figure(figsize=(8, 5.2)).add_subplot()
    plt.colorbar(ax.imshow(as_floats(table, "table"), cmap="Blues", aspect="auto"), label=label)
    ax.set_xticks(range(len(LETTERS)), LETTERS, size=11)
    ax.set_yticks(range(len(LETTERS)), LETTERS, size=10)
    ax.set_xlabel("the answer (a dot is the end)")
    ax.set_ylabel("the context (a dot is the start)")
