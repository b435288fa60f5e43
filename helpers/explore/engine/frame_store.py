"""Keep an explorer's frames in the page, so that a slider does not wait for the kernel.

A hand moves one slider at a time, and a slider has only some hundreds of notches. So when the
pointer or the focus reaches one, frame_store.js asks for the frame of every notch.

A *track* is the handle of a slider, or Play. A *setting* lists a place for each track: the position
of a notch or, for a value between notches, that value as text. All else that a frame depends on
is summed up in the *edition*. It goes up whenever anything but a track may have changed the
picture, and the page then drops the frames that it has.

    page to kernel   hello         the pointer or the focus has reached the explorer
                     sweep         the missing frames along one track
                     start         new positions for the start's two sliders
    kernel to page   frames        some of a sweep's frames, compressed
                     report        the kernel's edition, setting and frame, after every change
                     start moved   ready for the next start

The sliders go on telling the kernel of their moves, and the kernel goes on drawing them. So a frame
that the page lacks arrives as soon as it would with no store. This widget is never displayed, and
until its script has sent a message it does nothing: a page that cannot load it loses only speed.
"""

import json
import secrets
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from helpers.explore.engine import spare_time
from helpers.explore.engine.controls import Play, Slider
from helpers.explore.engine.side_effects import Watch

if TYPE_CHECKING:
    from helpers.explore.engine.explorer import Explorer

Setting = list[int | str]
Track = Slider | Play

SCRIPT = (files(__package__) / "frame_store.js").read_text(encoding="utf-8")


class FrameStore(anywidget.AnyWidget):
    """The kernel's half. `tracks` are those of the explorer's controls, by name."""

    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)  # it begins the CSS classes of the explorer's parts
    parts: Any = traitlets.Dict().tag(sync=True)  # the ids of the widgets that the script works
    rewinds: Any = traitlets.List().tag(sync=True)  # for each track, the Plays that it rewinds
    start_area: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)

    def __init__(self, explorer: "Explorer", tracks: Mapping[str, Track], watch: Watch) -> None:
        self._explorer, self._tracks, self._watch = explorer, dict(tracks), watch
        self._edition = 0
        self._is_wanted = False  # whether a page has spoken
        self._page_has_frames = False
        self._undrawn: set[int] = set()  # the positions that the latest sweep has yet to reach
        controls = list(tracks.values())
        boxes = [control.box if isinstance(control, Slider) else None for control in controls]
        self._painted = [explorer.backdrop, explorer.marks, *filter(None, boxes)]
        name = f"explorer-{secrets.token_hex(6)}"
        explorer.layers.add_class(f"{name}-picture")
        for index, control in enumerate(controls):
            control.track.add_class(f"{name}-track-{index}")
        super().__init__(
            name=name,
            parts={
                "tracks": [control.track.model_id for control in controls],
                "boxes": [box and box.model_id for box in boxes],
                "backdrop": explorer.backdrop.model_id,
                "marks": explorer.marks.model_id,
            },
            rewinds=[_rewound_by(control, controls) for control in controls],
            start_area=self._start_area(),
        )
        self.on_msg(self._on_message)
        spare_time.after_each_cell(self._on_cell_end)

    def report(self, *, moved: Any = None, has_new_backdrop: bool = False) -> None:
        """Tell the page of a new drawing. `moved` is the control that caused it, if one did."""
        only_a_track_moved = moved in self._tracks.values() and moved.is_moved_by_hand
        if has_new_backdrop or self._watch.saw_an_effect or not only_a_track_moved:
            self._edition += 1
        if has_new_backdrop:
            self.start_area = self._start_area()
        if self._is_wanted:
            self._send_report(with_backdrop=has_new_backdrop)
            if only_a_track_moved and moved.track.value in self._undrawn:
                spare_time.stand_aside()  # the page is waiting for this very report

    def get_state(self, key: Any = None, **options: Any) -> Any:
        """A page that has just opened asks for the whole state. It may be one with no script."""
        if key is None:
            self._leave_painting_to_page(False)
        return super().get_state(key, **options)

    def close(self) -> None:
        self._edition += 1  # which ends any sweep
        self._is_wanted = self._page_has_frames = False
        with suppress(AttributeError):  # Python calls close again when it deletes a widget
            self.layout.close()
            del self._explorer, self._watch
        super().close()

    def _on_message(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        with self._explorer.lock:
            if not self._explorer.marks.is_painted_by_page or message.get("edition", 0) is None:
                self._is_wanted = True
                self._leave_painting_to_page(True)
                self._send_report()
            if message["kind"] == "start":
                self._move_start(message["positions"])
            elif message["kind"] == "sweep" and message["edition"] in (None, self._edition):
                self._page_has_frames = True
                frames = self._sweep(message["index"], message["setting"], message["missing"])
                spare_time.work_through(frames, self._sender())

    def _move_start(self, positions: Sequence[int]) -> None:
        names = self._explorer.start.sliders if self._explorer.start else ()
        try:
            with self._explorer.drawing_once():
                for name, position in zip(names, positions, strict=True):
                    self._tracks[name].move_to(position)
        finally:
            self.send({"kind": "start moved"})

    def _on_cell_end(self) -> None:
        """A cell may have changed anything that `draw` reads, such as a model's weights."""
        if self._page_has_frames:
            with self._explorer.lock:
                self._edition += 1
                self._send_report(with_frame=False)

    def _sweep(self, index: int, setting: Setting, missing: Sequence[int]) -> Iterator[Any]:
        """Each missing frame with its setting, beginning nearest to where the handle is now."""
        edition, waiting = self._edition, set(missing)
        self._undrawn = waiting
        handle = list(self._tracks.values())[index].track

        def frames() -> Iterator[Any]:
            while waiting and edition == self._edition and not self._watch.saw_an_effect:
                now = handle.value
                position = min(waiting, key=lambda each: abs(each - now))
                waiting.remove(position)
                wanted = [*setting[:index], position, *setting[index + 1 :]]
                with self._explorer.lock, self._watch.watching():
                    frame = self._frame_ahead(wanted)
                yield wanted, frame

        return frames()

    def _frame_ahead(self, setting: Setting) -> dict[str, Any] | None:
        """None if it cannot be drawn. Should the student go there, the kernel will say why."""
        with suppress(Exception):
            places = zip(self._tracks.items(), setting, strict=True)
            values = {name: track.value_at(place) for (name, track), place in places}
            if html := self._explorer.marks_at(values):
                return self._frame(html, values)
        return None

    def _frame(self, html: str, values: Mapping[str, Any]) -> dict[str, Any]:
        numbers = [
            track.as_shown(values[name]) if isinstance(track, Slider) else None
            for name, track in self._tracks.items()
        ]
        return {"html": html, "numbers": numbers}

    def _sender(self) -> Callable[[list[Any]], None]:
        edition = self._edition

        def send(frames: list[Any]) -> None:
            drawn = [(setting, frame) for setting, frame in frames if frame]
            if drawn and edition == self._edition:
                zipped = zlib.compress(json.dumps(drawn).encode(), level=4)
                self.send({"kind": "frames", "edition": edition}, [zipped])

        return send

    def _send_report(self, *, with_frame: bool = True, with_backdrop: bool = False) -> None:
        explorer, tracks = self._explorer, self._tracks
        values = {name: explorer.drawn_values[name] for name in tracks}
        self._page_has_frames = with_frame
        self.send(
            {
                "kind": "report",
                "edition": self._edition,
                "positions": [tracks[name].nearest(value) for name, value in values.items()],
                "setting": [tracks[name].place_of(value) for name, value in values.items()],
                "frame": self._frame(explorer.marks.value, values) if with_frame else None,
                "backdrop": explorer.backdrop.value if with_backdrop else None,
            }
        )

    def _leave_painting_to_page(self, leave: bool) -> None:
        for widget in self._painted:
            widget.is_painted_by_page = leave

    def _start_area(self) -> dict[str, Any] | None:
        """Where the start's panel is in the picture, and where each notch of its sliders falls."""
        start = self._explorer.start
        if start is None:
            return None
        panel = self._explorer.picture.panels[start.panel]
        return {
            "box": [panel.left, panel.top, panel.left + panel.width, panel.top + panel.height],
            "tracks": [list(self._tracks).index(name) for name in start.sliders],
            "notches": [
                panel.places_along(axis, self._explorer.controls[name].notches).round(2).tolist()
                for axis, name in enumerate(start.sliders)
            ],
        }


def _rewound_by(moved: Track, tracks: Sequence[Track]) -> list[int]:
    return [
        i for i, play in enumerate(tracks) if isinstance(play, Play) and moved in play.rewinders
    ]
