"""From a slider's move to the new picture on screen, in JupyterLab in Chromium, near and far.

Each explorer is made by its own lesson's code, and its longest slider is moved. The page reaches
the server through a proxy on this machine, which can add a delay and hold the speed to 10 Mbit/s.
"""

import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page

from benchmarks.results import Result, as_long, faster
from helpers.locations import NOTEBOOKS
from tools.lab import command, find_browser, running_lab, wait_for_script
from tools.slow_link import Link, slow_link

ROUND_TRIPS = (0.1, 0.25)  # seconds
MOVES, FIRST_MOVES = 16, 3  # in one measurement, with frames fetched and with none
REST, DRAG = 1.0, 2.0  # seconds
HEAVIER_IN = {"curve": "09"}  # for any other explorer, the first lesson that has it is used
SWITCH = (
    "from helpers.explore.engine import widget_versions\nwidget_versions.CAN_RUN_SCRIPTS = {}\n"
)
# Press an arrow key on a handle, wait for the new content, and then for the screen to show it.
# `phase` spreads the presses evenly over the time between two refreshes of the screen.
ONE_MOVE = """async (handle, [way, phase]) => {
    const output = handle.closest(".jp-OutputArea");
    const content = () => output.querySelector(".explorer-layers > :last-child, img")?.outerHTML;
    const wait = milliseconds => new Promise(done => setTimeout(done, milliseconds));
    const before = content();
    await new Promise(requestAnimationFrame);
    await wait(17 * phase);
    const changed = new Promise((done, fail) => {
        const observer = new MutationObserver(() => {
            if (content() && content() !== before) { observer.disconnect(); done(); }
        });
        observer.observe(output, {childList: true, subtree: true});
        setTimeout(() => fail(new Error("The picture did not change.")), 60000);
    });
    const began = performance.now();
    handle.focus({preventScroll: true});
    handle.dispatchEvent(new KeyboardEvent("keydown", {key: way > 0 ? "ArrowRight" : "ArrowLeft"}));
    await changed;
    await output.querySelector("img")?.decode();
    await new Promise(requestAnimationFrame);
    await wait(0);
    return (performance.now() - began) / 1000;
}"""
# A slider's number changes together with the picture, so it counts the pictures of a drag.
COUNT_MOVES = """handle => {
    window.counters?.forEach(counter => counter.disconnect());
    window.counts = [0, 0];
    const box = handle.closest(".number-slider").querySelector("input");
    window.counters = [[handle, "aria-valuenow"], [box, "placeholder"]].map(([part, name], i) => {
        let last = part.getAttribute(name);
        const counter = new MutationObserver(() => {
            counts[i] += last !== (last = part.getAttribute(name));
        });
        counter.observe(part, {attributeFilter: [name]});
        return counter;
    });
}"""


@dataclass
class Bench:
    """A notebook of three cells: one to prepare, one that shows sliders, and one to do nothing."""

    page: Page
    link: Link

    def run(self, index: int, code: str) -> None:
        self.link.round_trip = 0
        self.page.evaluate(
            """([index, code]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.widgets[index].model.sharedModel.setSource(code);
                notebook.widgets[index].inputHidden = true;
                notebook.activeCellIndex = index;
            }""",
            [index, code],
        )
        command(self.page, "notebook:run-cell")
        errors = self.page.locator("[data-mime-type='application/vnd.jupyter.error']")
        if errors.count():
            raise RuntimeError(errors.first.inner_text())

    def show(self, code: str, *, keeps_frames: bool = True) -> Locator | None:
        """Run `code`, and return the handle of its longest slider, if it has one."""
        self.run(1, SWITCH.format(keeps_frames) + code)
        self.page.locator(".explorer-words, .jp-OutputArea img").last.wait_for()
        handles = self.page.locator(".noUi-handle").all()
        if handles and keeps_frames:
            wait_for_script(self.page.locator(".explorer"))
        return max(handles[::-1], key=lambda handle: _position(handle, "max"), default=None)

    def begin_again(self, round_trip: float) -> None:
        """Leave the slider, and have the page drop its frames, as it does after any cell."""
        self.link.round_trip = 0
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur()")
        self.run(2, "pass")
        # The reply to the last move may come after the cell, with the frame that is on show.
        self.page.wait_for_function("!(window.explorerFrames?.frames.size > 1)")
        self.link.round_trip = round_trip

    def first_move(self, handle: Locator, round_trip: float, moves: int = FIRST_MOVES) -> float:
        """Seconds for a move that comes at the very moment at which the slider gets the focus."""
        seconds = []
        for move in range(moves):
            self.begin_again(round_trip)
            seconds.append(handle.evaluate(ONE_MOVE, [_way_to_middle(handle), move / moves]))
        return statistics.median(seconds)

    def rest_on(self, handle: Locator, round_trip: float) -> None:
        self.begin_again(round_trip)
        handle.hover()
        time.sleep(REST)

    def move_after_a_rest(self, handle: Locator, round_trip: float) -> float:
        """Seconds for one move of several, which go some notches one way and then come back."""
        self.rest_on(handle, round_trip)
        way, reach = _way_to_middle(handle), min(MOVES, _position(handle, "max")) // 2
        ways = [way if move // reach % 2 == 0 else -way for move in range(MOVES)]
        moves = ([way, 7 * move % MOVES / MOVES] for move, way in enumerate(ways))
        return statistics.mean(handle.evaluate(ONE_MOVE, move) for move in moves)

    def drag(self, handle: Locator, round_trip: float) -> tuple[int, int]:
        """Drag to the further end. Return the number of moves, and of pictures that were shown."""
        self.rest_on(handle, round_trip)
        handle.evaluate(COUNT_MOVES)
        begin, left, right, y = handle.evaluate(
            """handle => {
                const knob = handle.getBoundingClientRect();
                const track = handle.closest(".noUi-base").getBoundingClientRect();
                return [knob.x + knob.width / 2, track.left, track.right, knob.y + knob.height / 2];
            }"""
        )
        end = right if _way_to_middle(handle) > 0 else left
        self.page.mouse.down()
        began = time.monotonic()
        while (share := (time.monotonic() - began) / DRAG) < 1:
            self.page.mouse.move(begin + share * (end - begin), y)
        self.page.mouse.up()
        moves, pictures = self.page.evaluate("counts")
        return moves, pictures


def measure() -> Iterator[Result]:
    if find_browser() is None:
        print("No Chromium or Chrome was found, so the sliders were not measured.")
        return
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_lab(Path(scratch)) as lab,
        slow_link(lab.address) as link,
    ):
        page = lab.new_page(height=1400)
        replace(lab, address=link.address).open(page, lab.write("benchmark.ipynb", "", "", ""))
        bench = Bench(page, link)
        yield from _against_rivals(bench)
        for name, (preparation, code) in explorers_of_the_lessons().items():
            bench.run(0, f"%%capture\n{preparation}")
            yield from _near_and_far(bench, name, code)
        link.round_trip = 0
        lab.close(page)


def explorers_of_the_lessons() -> dict[str, tuple[str, str]]:
    """For each explorer, its lesson's code up to the cell that makes it, and that cell's code."""
    found: dict[str, tuple[str, str]] = {}
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        codes = [cell.source for cell in cells if cell.cell_type == "code"]
        for index, code in enumerate(codes):
            for name in re.findall(r"helpers\.explore\.(\w+)\(", code):
                if name not in found and path.name.startswith(HEAVIER_IN.get(name, "")):
                    earlier = (each for each in codes[:index] if "helpers.explore." not in each)
                    found[name] = ("\n".join(earlier), code)
    return found


def _against_rivals(bench: Bench) -> Iterator[Result]:
    setup = Path(__file__).with_name("rivals.py").read_text(encoding="utf-8")
    bench.run(0, setup + 'plt.style.use("helpers.course")')

    def handle_of(rival: str) -> Locator:
        handle = bench.show(f"{rival}()", keeps_frames=rival != "with_interact")
        assert handle is not None
        return handle

    theirs = bench.first_move(handle_of("with_interact"), 0, MOVES // 2)
    handle = handle_of("five_points")
    ours, small = bench.move_after_a_rest(handle, 0), bench.first_move(handle, 0, MOVES // 2)
    yield faster("a local move / interact", ours, theirs, 15)
    for rival in ("million_iterations", "million_rows"):
        large = bench.first_move(handle_of(rival), 0, MOVES // 2)
        yield as_long(f"a first move, a {rival.replace('_', ' ')} / five points", large, small, 1.5)


def _near_and_far(bench: Bench, name: str, code: str) -> Iterator[Result]:
    if (handle := bench.show(code, keeps_frames=False)) is None:
        return
    with_no_store = {trip: bench.first_move(handle, trip) for trip in ROUND_TRIPS}
    handle = bench.show(code)
    assert handle is not None
    first = {trip: bench.first_move(handle, trip) for trip in ROUND_TRIPS}
    local = bench.move_after_a_rest(handle, 0)
    for trip in ROUND_TRIPS:
        title = f"{name}, {1000 * trip:.0f} ms:"
        yield as_long(
            f"{title} a move / no delay", bench.move_after_a_rest(handle, trip), local, 1.2
        )
        yield as_long(f"{title} a first move / no store", first[trip], with_no_store[trip], 1)
        moves, pictures = bench.drag(handle, trip)
        missed = 100 * (1 - pictures / moves)
        yield Result(
            f"{title} a drag", missed, "% unseen", 10, f"{pictures} of {moves} moves shown"
        )


def _position(handle: Locator, which: str = "now") -> int:
    return round(float(handle.get_attribute(f"aria-value{which}") or 0))


def _way_to_middle(handle: Locator) -> int:
    return 1 if _position(handle) < _position(handle, "max") / 2 else -1
