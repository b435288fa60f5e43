"""Widgets whose content the page can take over, to show it from the frames that it keeps."""

from typing import Any

import ipywidgets as widgets


class _Painted(widgets.Widget):
    """While `is_painted_by_page`, the kernel keeps `painted_trait` up to date but does not send it.

    It would arrive after the page had moved on, and replace a newer value.
    """

    painted_trait: str
    is_painted_by_page = False

    def send_state(self, key: Any = None) -> None:
        if not (self.is_painted_by_page and key == self.painted_trait):
            super().send_state(key)


class PaintedHTML(_Painted, widgets.HTML):
    painted_trait = "value"


class PaintedText(_Painted, widgets.Text):
    painted_trait = "placeholder"
