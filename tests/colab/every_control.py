"""Run in Colab's kernel after a lesson: use each control of its explorers, and then close them."""

import ipywidgets as widgets

from helpers.explore.engine.explorer import Explorer
from helpers.explore.engine.number_box import NumberBox


def parts(widget):
    yield widget
    if not isinstance(widget, NumberBox):
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def uses(widget):
    """Change the widget as the page would, and pause after each change."""
    if isinstance(widget, widgets.Button):
        yield widget.click()
    elif isinstance(widget, widgets.Play):
        yield widget.set_state({"_playing": True, "value": 1})
    elif hasattr(widget, "track"):
        for position in (widget.track.max, 0, widget.track.value):
            yield widget.track.set_state({"value": position})
    elif isinstance(widget, NumberBox):
        yield widget.box.set_state({"value": "1"})
    elif isinstance(widget, widgets.Text):
        yield widget.set_state({"value": "an"})
    elif isinstance(widget, widgets.Checkbox | widgets.ToggleButton):
        yield widget.set_state({"value": not widget.value})
    elif getattr(widget, "options", ()):
        for index in (len(widget.options) - 1, widget.index or 0):
            yield widget.set_state({"index": index})


def said(explorer):
    return "".join(part.value for part in parts(explorer) if isinstance(part, widgets.HTML))


explorers = [widget for widget in widgets.Widget.widgets.values() if isinstance(widget, Explorer)]
for explorer in explorers:
    seen = {said(explorer)}
    for part in list(parts(explorer)):
        for _ in uses(part):
            seen.add(said(explorer))
    problems = [text[-300:] for text in seen if "could not be drawn" in text]
    assert len(seen) > 1 and not problems, (explorer, problems)
    explorer.close()
print(len(explorers))
