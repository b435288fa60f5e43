"""Wire controls to a picture. Each explorer only says what to draw for the controls' values."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.explore.engine import widget_versions
from helpers.explore.engine.closing_old_explorers import close_on_next_run
from helpers.explore.engine.controls import STYLE as CONTROLS_STYLE
from helpers.explore.engine.controls import Play, Slider
from helpers.explore.engine.number_box import PLAIN_TEXT
from helpers.explore.engine.page_updated_widgets import PaintedHTML
from helpers.explore.engine.picture import Picture, layer, stacked
from helpers.explore.engine.side_effects import Watch
from helpers.explore.engine.widget_versions import LiveBox
from helpers.plots.output import image_tag

SCREEN_WIDTH = 1000  # pixels, at most
STYLE = """<style>
.explorer > .explorer-layers {margin-top: 6px; container-type: inline-size; outline-offset: -2px}
.explorer-layers > * {grid-area: 1 / 1; margin: 0; min-width: 0}
.explorer-layers .widget-html-content {width: 100%; line-height: 1.45}
.explorer-layer {display: block; width: 100%; will-change: transform}
.explorer-words {position: relative; min-height: 3em; margin-top: 6px; font-size: 15px}
.explorer-stacked {display: none; flex-wrap: wrap; background: white; overflow-x: auto}
.explorer-stacked > svg {flex: none; width: clamp(0.6 * var(--width), 100%, var(--width))}
@container (max-width: 700px) {
  .explorer-layers > * {grid-area: auto}
  .explorer-layer {display: none}
  .explorer-stacked {display: flex}
}
</style>"""


@dataclass(frozen=True)
class Frame:
    """What to show for one setting of the controls. The words are plain text."""

    picture: Picture
    marks: str
    words: Sequence[str]


@dataclass(frozen=True)
class MovableStart:
    """A start that can be clicked and dragged: the name of its panel, and those of its sliders.

    The first slider runs across the panel. The second, if there is one, runs up it.
    """

    panel: str
    sliders: tuple[str, ...]


class Explorer(LiveBox):
    """Controls above a picture, with a few words beneath it.

    `draw` is called with the value of each of `controls`, by name. `rows` lays the controls
    out, one to a row unless it is given. `css` is added to the explorer's style.

    `draw` is also called ahead, for notches that a slider may soon reach, so it must change
    nothing. `calls` lists the notebook's functions that it uses: if one of them proves to have
    a side effect, nothing is drawn ahead. When anything but a control changes what `draw` would
    give, call `redraw`.
    """

    def __init__(
        self,
        draw: Callable[..., Frame],
        controls: Mapping[str, widgets.Widget],
        alt: str,
        *,
        rows: Sequence[widgets.Widget] | None = None,
        css: str = "",
        calls: Sequence[Callable[..., Any]] = (),
        start: MovableStart | None = None,
    ) -> None:
        self._draw, self.controls, self._alt, self.start = draw, dict(controls), alt, start
        self._css = f"{STYLE}<style>{CONTROLS_STYLE}</style>{css}"
        self.lock = threading.RLock()  # callbacks may have another thread than cells have
        self._paused, self._watch = False, Watch(calls)
        self._ids = [f"layer-{secrets.token_hex(4)}" for _ in range(2)]
        self.backdrop, self.marks = PaintedHTML(), PaintedHTML()
        self._frame: Frame | None = None
        self._store: Any = None
        with self._watch.watching():
            self._show_current_frame()

        self.layers = widgets.GridBox([self.backdrop, self.marks], layout={"overflow": "hidden"})
        super().__init__(
            [*(rows or controls.values()), self.layers.add_class("explorer-layers")],
            layout={"max_width": f"{SCREEN_WIDTH}px"},
        )
        self.add_class("explorer")
        for control in controls.values():
            control.observe(self.redraw, "value")
        tracks = {name: each for name, each in controls.items() if isinstance(each, Slider | Play)}
        if tracks and widget_versions.CAN_RUN_SCRIPTS:
            # Imported here because it needs anywidget, which Colab does without.
            from helpers.explore.engine.frame_store import FrameStore

            self._store = FrameStore(self, tracks, self._watch)
        close_on_next_run(self)

    @property
    def picture(self) -> Picture:
        assert self._frame is not None
        return self._frame.picture

    def set(self, **values: Any) -> None:
        """Move several controls, and draw once."""
        with self.drawing_once():
            for name, value in values.items():
                self.controls[name].value = value

    @contextmanager
    def drawing_once(self) -> Iterator[None]:
        """Draw at the end of this block, and not for each control that moves within it."""
        with self.lock:
            was_paused, self._paused = self._paused, True
            try:
                yield
            finally:
                self._paused = was_paused
                self.redraw()

    def redraw(self, change: Any = None) -> None:
        with self.lock:
            if self._paused:
                return
            old_picture = self.picture
            try:
                self._show_current_frame()
            except Exception as error:  # JupyterLab would hide it in a log where no student looks
                problem = f"The picture could not be drawn. {type(error).__name__}: {error}"
                self.marks.value = self._marks_html("", [problem])
            if self._store is not None:
                is_new = self.picture is not old_picture
                self._store.report(moved=change and change.owner, has_new_backdrop=is_new)

    def marks_at(self, values: Mapping[str, Any]) -> str | None:
        """What `marks` would hold if these controls moved. None if it needs another backdrop."""
        frame = self._frame_at({**self.drawn_values, **values})
        return self._marks_html(frame.marks, frame.words) if frame.picture is self.picture else None

    def close(self) -> None:
        """Let go of the data too: the notebook's Out[n] keeps every explorer that it has shown."""
        super().close()
        self.children, self.controls, self._frame, self._paused = (), {}, None, True
        with suppress(AttributeError):  # Python calls close again when it deletes a widget
            if self._store is not None:
                self._store.close()
            del self._store, self._draw, self._watch, self.backdrop, self.marks, self.layers

    def _frame_at(self, values: Mapping[str, Any]) -> Frame:
        with np.errstate(all="ignore"):
            return self._draw(**values)

    def _show_current_frame(self) -> None:
        self.drawn_values = {name: control.value for name, control in self.controls.items()}
        frame = self._frame_at(self.drawn_values)
        if self._frame is None or frame.picture is not self._frame.picture:
            described = f'role="img" aria-label="{escape(self._alt)}"'
            wide = _live_layer(frame.picture.backdrop, self._ids[0], described)
            columns = stacked(frame.picture, *self._ids)
            narrow = f'<div class="explorer-stacked" {described}>{columns}</div>'
            self.backdrop.value = self._css + wide + narrow
        self.marks.value = self._marks_html(frame.marks, frame.words)
        self._frame = frame

    def _marks_html(self, marks: str, words: Sequence[str]) -> str:
        return _live_layer(marks, self._ids[1], 'aria-hidden="true"') + _words(words)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a still for readers who have no kernel."""
        if self._frame is None:
            return {"text/plain": "This explorer has been replaced by a later run of its cell."}
        still = layer(self._frame.picture.backdrop + self._frame.marks)
        words = [*self._frame.words, "(A still picture. Run the cell to get its controls.)"]
        return {
            **super()._repr_mimebundle_(**options),
            "image/svg+xml": still,
            "text/html": image_tag(still.encode(), "image/svg+xml", self._alt, SCREEN_WIDTH)
            + _words(words),
            "text/plain": f"Explorer: {self._alt}",
        }

    def __repr__(self) -> str:
        return f"Explorer: {self._alt}"


def _live_layer(content: str, name: str, attributes: str) -> str:
    """The name lets the stacked columns show the same content, which is sent only once."""
    return layer(f'<g id="{name}">{content}</g>', f'class="explorer-layer" {attributes}')


def _words(lines: Sequence[str]) -> str:
    text = "<br>".join(escape(line).replace("\n", "<br>") for line in lines if line)
    return f'<div class="explorer-words {PLAIN_TEXT}">{text}</div>'
