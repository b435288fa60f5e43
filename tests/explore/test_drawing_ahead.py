"""The kernel's half of the frames that the page keeps. These tests play the page."""

import asyncio
import json
import zlib

import numpy as np
import pytest

import helpers
from helpers.explore.engine import controls, spare_time, widget_versions
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.side_effects import Watch
from tests.explore import looking
from tests.reference import FIVE


class Page:
    def __init__(self, explorer):
        self.store, self.reports, self.frames = explorer._store, [], []
        self.store.send = self.receive

    def receive(self, message, buffers=None):
        if message["kind"] == "report":
            self.reports.append(json.loads(json.dumps(message)))
        elif message["kind"] == "frames":
            self.frames += json.loads(zlib.decompress(buffers[0]))

    def sweep(self, index, setting, missing, edition=None, meanwhile=lambda: None):
        async def kernel():
            request = {"index": index, "setting": setting, "missing": list(missing)}
            self.store._handle_custom_msg({"kind": "sweep", "edition": edition, **request}, [])
            await asyncio.sleep(0)  # one slice of the work
            meanwhile()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        self.frames = []
        asyncio.run(kernel())
        return self.frames


def test_frames_come_nearest_first_and_are_those_that_real_moves_draw():
    explorer = helpers.explore.line(*FIVE)
    explorer.set(m=1.5, b=1.23456)
    m, before = explorer.controls["m"], looking.frame(explorer)
    here = m.track.value
    frames = Page(explorer).sweep(0, [0, "1.23456"], range(here - 5, here + 6))
    assert looking.frame(explorer) == before and m.track.value == here
    assert [abs(setting[0] - here) for setting, _ in frames] == sorted(map(abs, range(-5, 6)))
    for (position, _), frame in frames:
        m.track.value = position
        assert frame == {"html": looking.frame(explorer), "numbers": [m.box.placeholder, "1.23456"]}


@pytest.mark.parametrize(
    "change, drops_frames",
    [
        (lambda explorer: explorer.controls["rate"].track.set_state({"value": 3}), False),
        (lambda explorer: explorer.controls["tick"].set_state({"value": 3}), False),
        (lambda explorer: explorer.controls["rate"].box.set_state({"value": "0.0123"}), True),
        (lambda explorer: looking.control(explorer, "fast").click(), True),
        (lambda explorer: explorer.redraw(), True),
    ],
)
def test_any_change_but_a_move_of_a_track_drops_the_frames(change, drops_frames):
    explorer = helpers.explore.descent(*FIVE, presets={"fast": (0.08, 20)})
    page = Page(explorer)
    page.sweep(0, [0] * 5, [])
    first = page.reports[-1]
    change(explorer)
    assert page.reports[-1]["frame"]["html"] == looking.frame(explorer)
    assert (page.reports[-1]["edition"] != first["edition"]) == drops_frames
    assert bool(page.sweep(0, first["setting"], [7], first["edition"])) != drops_frames


@pytest.mark.parametrize("cause", ["a redraw", "a cell", "closing"])
def test_a_sweep_gives_way_at_once(cause, monkeypatch):
    explorer = helpers.explore.line(*FIVE)
    monkeypatch.setattr(spare_time, "SLICE", 0)
    monkeypatch.setattr(spare_time._kernel(), "resume_at", 0)
    interrupt = {
        "a redraw": explorer.redraw,
        "a cell": lambda: monkeypatch.setattr(spare_time._kernel(), "is_running_a_cell", True),
        "closing": explorer.close,
    }
    assert len(Page(explorer).sweep(0, [0, 0], range(100), meanwhile=interrupt[cause])) == 1


def test_a_frame_that_fails_or_needs_another_backdrop_is_left_to_a_real_move():
    pictures = [helpers.explore.line(*FIVE).picture for _ in range(2)]

    def draw(n):
        return Frame(pictures[n == 2], "", [f"{6 // (n - 1)}"])

    explorer = Explorer(draw, {"n": controls.Slider("n", 0, range(4), whole=True)}, "")
    page = Page(explorer)
    assert [setting for setting, _ in page.sweep(0, [0], range(4))] == [[0], [3]]
    explorer.controls["n"].track.value = 1
    assert "ZeroDivisionError" in page.reports[-1]["frame"]["html"]
    explorer.controls["n"].track.value = 2
    assert page.reports[-1]["backdrop"] == looking.backdrop(explorer)


def test_a_newly_opened_page_is_sent_each_picture_until_its_script_speaks():
    explorer, sent = helpers.explore.line(*FIVE), []
    explorer.marks._send = lambda message, buffers=None: sent.append(message)
    Page(explorer).sweep(0, [0, 0], [])
    explorer.set(m=1)
    assert not sent
    explorer._store.get_state()
    explorer.set(m=2)
    assert "m = 2," in sent[-1]["state"]["value"]


def test_where_scripts_cannot_run_there_is_no_store(monkeypatch):
    monkeypatch.setattr(widget_versions, "CAN_RUN_SCRIPTS", False)
    explorer = helpers.explore.line(*FIVE)
    explorer.set(m=2)
    assert explorer._store is None and "m = 2," in looking.words(explorer)


@pytest.mark.parametrize(
    "body, has_an_effect",
    [
        ("return np.mean((w * X) ** 2) + table['k']", False),
        ("mine = []; mine.append(w); return pure(w)", False),
        ("return np.random.RandomState(0).rand()", False),
        ("seen.append(w)", True),
        ("global count; count += 1", True),
        ("return np.append(X, w)", False),
        ("w > 100 and seen.append(w)", True),
        ("global count; count += w > 100", True),
        ("X[0] += 1", True),
        ("table['k'] = w", True),
        ("memory.append(w)", True),
        ("return [logged(v) for v in X]", True),
        ("print(w)", True),
        ("return np.random.rand()", True),
        ("return generator.random()", True),
    ],
)
def test_side_effects_are_noticed(body, has_an_effect):
    notebook = {"np": np, "X": np.ones(3), "seen": [], "count": 0, "table": {"k": 1}}
    notebook["generator"] = np.random.default_rng(0)
    others = "def pure(w): return w * X\ndef logged(w): seen.append(w)\n"
    exec(f"{others}def cost(w, memory=[]): {body}", notebook)
    watch = Watch([notebook["cost"]])
    with watch.watching():
        notebook["cost"](2.0)
    assert watch.saw_an_effect == has_an_effect


def test_a_cost_that_keeps_a_list_is_never_called_ahead():
    seen = []

    def cost(w):
        seen.append(w)
        return w * w

    explorer = helpers.explore.curve(cost, lambda w: 2 * w, (-1, 1), start=1, learning_rate=0.1)
    seen.clear()
    assert Page(explorer).sweep(0, [0] * 4, range(50)) == seen == []
