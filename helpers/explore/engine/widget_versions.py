"""Everything that differs between ipywidgets 8 and ipywidgets 7, which is Colab's."""

import sys
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython.display import display

IS_SEVEN = widgets.__version__.startswith("7.")
# Colab shows other widgets than ipywidgets' own only through another widget manager.
CAN_RUN_SCRIPTS = not IS_SEVEN and "google.colab" not in sys.modules
PLAYING = "_playing" if IS_SEVEN else "playing"  # the name of that trait of Play
LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
# A slider's track, in CSS. The page decides which of the two it draws, and the kernel is not told.
TRACK = ":is(.noUi-target, .ui-slider)"


class LiveBox(widgets.VBox):
    """A box that is displayed as its `_repr_mimebundle_`, to which a subclass may add."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": repr(self), LIVE_WIDGET: view}

    if IS_SEVEN:

        def _ipython_display_(self, **options: Any) -> None:
            display(self._repr_mimebundle_(), raw=True)


def on_upload(button: widgets.FileUpload, receive: Callable[[str, bytes], None]) -> None:
    """Call `receive` with the name and the bytes of each file that is uploaded.

    The button forgets the file first, so a corrected file of the same name counts as new.
    """

    def hand_over(change: Any) -> None:
        if files := uploaded_files(button):
            forget_uploads(button)
            for name, content in files:
                receive(name, content)

    button.observe(hand_over, "value")


def uploaded_files(button: widgets.FileUpload) -> list[tuple[str, bytes]]:
    if IS_SEVEN:
        return [(name, bytes(file["content"])) for name, file in button.value.items()]
    return [(file["name"], bytes(file["content"])) for file in button.value]


def forget_uploads(button: widgets.FileUpload) -> None:
    if IS_SEVEN:  # its value is read-only, and is worked out again when the counter changes
        button.metadata, button.data, button._counter = [], [], 0
    else:
        button.value = ()
