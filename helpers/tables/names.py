"""Give each column that has values a name of its own."""

from itertools import count

import pandas as pd

from helpers.tables.header import NO_DATA


def name_columns(table: pd.DataFrame, header: list[str] | None, notes: list[str]) -> pd.DataFrame:
    """Drop the empty columns, and name the others after the header, if there is one."""
    written = [" ".join(name.split()) for name in header or [""] * table.shape[1]]
    has_values = table.notna().any().tolist()
    if not any(has_values):
        raise ValueError(NO_DATA)
    names: list[str] = []
    taken = set(written)
    for name, is_filled in zip(written, has_values, strict=True):
        if not is_filled:
            if name:
                notes.append(f"Left out column {name!r}: it has no values.")
        elif name and name not in names:
            names.append(name)
        else:
            new_name = _unused(name or f"column_{len(names) + 1}", taken)
            taken.add(new_name)
            names.append(new_name)
            if header:
                problem = f"repeats the name {name!r}" if name else "has no name"
                notes.append(f"A column {problem}, so it is called {new_name!r}.")
    return table.loc[:, has_values].set_axis(names, axis="columns")


def _unused(name: str, taken: set[str]) -> str:
    if name not in taken:
        return name
    return next(f"{name}_{number}" for number in count(2) if f"{name}_{number}" not in taken)
