"""Close a cell's explorers when the cell runs again. Left alone, widgets live for ever."""

from collections.abc import Iterator

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

# For each cell, the request that last ran it and the explorers which that run made.
_made_by_cell: dict[str, tuple[str, list[widgets.Widget]]] = {}


def close_on_next_run(explorer: widgets.Widget) -> None:
    request = getattr(get_ipython(), "parent_header", None) or {}
    about = request.get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id")
    if cell is None:  # not in a notebook
        return
    run = request["header"]["msg_id"]
    last_run, made = _made_by_cell.get(cell, (run, []))
    if last_run != run:
        while made:
            for widget in list(_with_parts(made.pop())):
                widget.close()
    _made_by_cell[cell] = (run, [*made, explorer])


def _with_parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    yield widget
    for name in ("layout", "style"):
        if hasattr(widget, name):
            yield getattr(widget, name)
    for child in getattr(widget, "children", ()):
        yield from _with_parts(child)
