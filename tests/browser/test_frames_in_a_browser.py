"""Frames kept in the page, and a start that can be touched, on a link with a delay."""

import ast
import json
import random
import re
import time
from dataclasses import replace

import ipywidgets as widgets
import numpy as np
import pytest
from playwright.sync_api import expect

import helpers
from helpers.explore.engine.controls import MOST_TICKS, Slider, step_at
from helpers.explore.engine.picture import WIDTH
from tools.lab import PATIENCE, command, run_all, slider, type_into, wait_for_script
from tools.slow_link import slow_link

FIVE = "helpers.explore.descent([1, 2, 3, 4, 5], [5, 7, 9, 11, 13], {})"
CURVE = (
    "helpers.explore.curve(lambda w: w**4 - 3 * w**2 + w, lambda w: 4 * w**3 - 6 * w + 1,"
    " (-2, 2), start=2, learning_rate=0.01)"
)
# What is on show. It is also recorded after every change, before the browser can draw it.
RECORD = """explorer => {
    window.onShow = () => ({
        numbers: [...explorer.querySelectorAll(".number-slider input")].map(box => box.placeholder),
        backdrop: explorer.querySelector("image").getAttribute("href").length,
        marks: explorer.querySelectorAll(".explorer-layer > g")[1].innerHTML,
        words: explorer.querySelector(".explorer-words").innerHTML,
    });
    window.shown = [onShow()];
    new MutationObserver(() => {
        if (JSON.stringify(onShow()) !== JSON.stringify(shown.at(-1))) shown.push(onShow());
    }).observe(explorer, {subtree: true, childList: true, attributeFilter: ["placeholder"]});
}"""
AS_THE_PAGE_WRITES_IT = """html => {
    const holder = Object.assign(document.createElement("div"), {innerHTML: html});
    return [".explorer-layer > g", ".explorer-words"].map(s => holder.querySelector(s).innerHTML);
}"""
EVALUATE = """async expression => {
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
    const request = {code: "", silent: true, user_expressions: {expression}};
    const {content} = await kernel.requestExecute(request).done;
    return content.user_expressions.expression.data["text/plain"];
}"""


@pytest.fixture
def link(lab):
    with slow_link(lab.address) as link:
        yield link


@pytest.fixture
def far(lab, link, page, request):
    """Run a notebook whose first cell makes an explorer, and then move its server far away."""

    def far(code, *later_cells, setup="", has_script=True):
        first = f"import helpers\n{setup}\nexplorer = {code}\nexplorer"
        name = lab.write(f"{request.node.originalname}.ipynb", first, *later_cells)
        replace(lab, address=link.address).open(page, name)
        command(page, "notebook:run-cell")
        explorer = page.locator(".explorer")
        expect(words(explorer)).to_be_visible()
        if has_script:
            wait_for_script(explorer)
        link.round_trip = 0.1
        return explorer

    yield far
    link.round_trip, link.is_stalled = 0, False


def words(explorer):
    return explorer.locator(".explorer-words")


def handle(explorer, name):
    return slider(explorer, name).locator(".noUi-handle")


def number_of(explorer, name):
    return float(slider(explorer, name).locator("input").get_attribute("placeholder"))


def fetch_all(explorer, name):
    """Give a slider the focus, and wait until the page has the frame of each of its notches."""
    handle(explorer, name).focus()
    count = float(handle(explorer, name).get_attribute("aria-valuemax")) + 1
    explorer.page.wait_for_function(f"explorerFrames.frames.size >= {count}")


def in_kernel(page, expression):
    return ast.literal_eval(page.evaluate(EVALUATE, expression))


def run_cell(page, index):
    page.evaluate(
        """index => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = index;
            jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline


class Reference:
    """The same explorer in this process, where no page has ever asked for a frame."""

    def __init__(self, code, explorer):
        self.fresh, self.page = eval(code, {"helpers": helpers}), explorer.page
        controls = self.fresh.controls
        names = {each.name: name for name, each in controls.items() if isinstance(each, Slider)}
        self.labels = explorer.locator(".number-slider .widget-slider label").all_inner_texts()
        self.sliders = [names[label] for label in self.labels]
        self.choices = [{}]
        for name, control in controls.items():
            if isinstance(control, widgets.ToggleButtons):
                self.choices = [{name: option} for option in control.options]

    def draws(self, seen, choice):
        """Whether `seen` is a fresh drawing of the numbers that were beside the sliders."""
        self.fresh.set(**choice)
        if len(re.search(r'href="(data[^"]*)', self.fresh.backdrop.value)[1]) != seen["backdrop"]:
            return False
        numbers = (ast.literal_eval(text.replace(",", "")) for text in seen["numbers"])
        values = dict(zip(self.sliders, numbers, strict=True))
        step = int(re.match(r"After ([\d,]+)", seen["words"])[1].replace(",", ""))
        ticks = [t for t in range(MOST_TICKS) if step_at(t, values["iterations"]) == step]
        self.fresh.set(**values)
        self.fresh.set(tick=ticks[0] if ticks else 0)
        drawn = self.page.evaluate(AS_THE_PAGE_WRITES_IT, self.fresh.marks.value)
        return drawn == [seen["marks"], seen["words"]]

    def agrees_with_the_kernel(self):
        state = "{n: (c.value, getattr(c, 'track', c).value) for n, c in explorer.controls.items()}"
        kernel = json.loads(in_kernel(self.page, f"__import__('json').dumps({state})"))
        seen = self.page.evaluate("onShow()")
        handles = self.page.locator(".noUi-handle").evaluate_all(
            "handles => handles.map(handle => +handle.getAttribute('aria-valuenow'))"
        )
        numbers = [float(text.replace(",", "")) for text in seen["numbers"]]
        step = step_at(kernel["tick"][0], kernel["iterations"][0])
        return (
            [list(pair) for pair in zip(numbers, handles, strict=True)]
            == [kernel[name] for name in self.sliders]
            and seen["words"].startswith(f"After {step:,} step")
            and self.draws(seen, {name: kernel[name][0] for name in self.choices[0]})
        )


def act_at_random(explorer, reference, chance):
    page = explorer.page
    label, name = chance.choice(list(zip(reference.labels, reference.sliders, strict=True)))
    kind = chance.choice(["keys", "keys", "drag", "drag", "type", "button", "play", "picture"])
    buttons = explorer.locator(".widget-button, .widget-toggle-button").all()
    if kind == "keys":
        handle(explorer, label).focus()
        for _ in range(chance.randint(1, 6)):
            page.keyboard.press(chance.choice(["ArrowLeft", "ArrowRight"]))
    elif kind == "drag":
        track = slider(explorer, label).locator(".noUi-base").bounding_box()
        handle(explorer, label).hover(force=True)
        page.mouse.down()
        page.mouse.move(track["x"] + chance.random() * track["width"], track["y"], steps=6)
        page.mouse.up()
    elif kind == "type":
        control = reference.fresh.controls[name]
        value = chance.uniform(*chance.sample(control.notches, 2))
        type_into(slider(explorer, label), f"{value:.{0 if control.whole else 7}f}")
    elif kind == "button" and buttons:
        chance.choice(buttons).click()
    elif kind == "play":
        play = explorer.locator(".widget-play button").first
        play.click()
        play.click()  # a pause, after a tick or more
    else:
        box = explorer.locator(".explorer-layer").first.bounding_box()
        page.mouse.click(box["x"] + chance.uniform(0.4, 0.47) * box["width"], box["y"] + 120)


@pytest.mark.parametrize(
    "code",
    [
        FIVE.format("presets={'slow': (0.00123, 7), 'fast': (0.08, 250)}"),
        "helpers.explore.race('saddle', iterations=30)",
        CURVE,
    ],
    ids=["descent", "race", "curve"],
)
def test_whatever_is_done_the_picture_words_and_numbers_are_one_fresh_drawing(code, far, page):
    page.set_viewport_size({"width": 1280, "height": 1000})
    explorer, chance = far(code), random.Random(code)
    reference = Reference(code, explorer)
    explorer.evaluate(RECORD)
    for _ in range(10):
        for _ in range(chance.randint(1, 4)):  # with no wait for the kernel between them
            act_at_random(explorer, reference, chance)
        eventually(reference.agrees_with_the_kernel)
    shown = page.evaluate("shown")
    assert len(shown) > 15
    for seen in shown:
        assert any(reference.draws(seen, choice) for choice in reference.choices), seen["words"]


def test_sliders_and_play_need_no_kernel_and_late_replies_take_no_step_back(far, link, page):
    explorer = far(FIVE.format("iterations=8"))
    fetch_all(explorer, "iterations")
    held = page.evaluate("explorerFrames.frames.size")
    explorer.locator(".widget-play button").first.hover()
    page.wait_for_function(f"explorerFrames.frames.size >= {held + 9}")
    explorer.evaluate(RECORD)

    link.is_stalled = True
    explorer.locator(".widget-play button").first.click()
    page.wait_for_function("shown.length > 9")
    handle(explorer, "iterations").focus()
    for steps in (9, 10, 11):
        page.keyboard.press("ArrowRight")
        expect(words(explorer)).to_contain_text(f"After {steps} steps")
        assert number_of(explorer, "iterations") == steps
    link.is_stalled = False
    eventually(lambda: in_kernel(page, "explorer.controls['iterations'].value") == 11)
    type_into(slider(explorer, "iterations"), "12")
    expect(words(explorer)).to_contain_text("After 12 steps")
    steps = [int(seen["words"].split()[1]) for seen in page.evaluate("shown")]
    assert steps == [8, *range(13)]


def test_held_frames_work_while_a_cell_runs_and_are_dropped_when_it_ends(far, lab, page):
    signal = lab.folder / "notebooks" / "finish"
    explorer = far(
        "helpers.explore.curve(lambda w: w * w + height[0], lambda w: 2 * w, (-2, 2), start=1,"
        " learning_rate=0.5)",
        "print('begun', flush=True)\nwhile not os.path.exists('finish'): time.sleep(0.05)\n"
        "height[0] = 2",
        setup="import os, time\nheight = [1]",
    )
    fetch_all(explorer, "iterations")
    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_contain_text("begun")
    handle(explorer, "iterations").press("ArrowRight")
    expect(words(explorer)).to_contain_text("After 21 steps at learning rate 0.5: W = 0, cost = 1")
    signal.touch()
    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[2]:")
    explorer.evaluate(RECORD)
    handle(explorer, "iterations").press("ArrowRight")
    expect(words(explorer)).to_contain_text("After 22 steps")
    assert all("cost = 2" in seen["words"] for seen in page.evaluate("shown.slice(1)"))


def test_a_function_with_a_side_effect_is_called_only_for_real_moves(far, page):
    explorer = far(
        FIVE.format("iterations=3, step=step"),
        setup="rates = []\ndef step(x, y, m, b, rate): rates.append(rate); return m, b + 1",
    )
    before, opening = in_kernel(page, "len(rates)"), number_of(explorer, "learning rate")
    handle(explorer, "learning rate").press("ArrowRight")
    eventually(lambda: number_of(explorer, "learning rate") != opening)
    rate = number_of(explorer, "learning rate")
    type_into(slider(explorer, "iterations"), "2")
    expect(words(explorer)).to_contain_text("After 2 steps")
    assert set(in_kernel(page, f"set(rates[{before}:]) | {{{rate}}}")) == {rate}


def test_the_store_keeps_to_its_limit_and_a_dropped_frame_is_drawn_again(far, page):
    explorer = far(FIVE.format("iterations=8"))
    page.evaluate("explorerFrames.limit = 50_000")
    handle(explorer, "iterations").focus()
    last = round(float(handle(explorer, "iterations").get_attribute("aria-valuemax")))
    page.wait_for_function(f"[...explorerFrames.frames.keys()].some(k => k.includes(',{last},'))")
    held = "[...explorerFrames.frames.values()].reduce((sum, frame) => sum + frame.html.length, 0)"
    assert 0 < page.evaluate(held) <= 50_000
    page.keyboard.press("ArrowRight")
    expect(words(explorer)).to_contain_text("After 9 steps")


def test_a_page_that_cannot_load_the_script_still_follows_its_sliders(far, page):
    explorer = far(FIVE.format("iterations=8"))
    fetch_all(explorer, "iterations")
    page.keyboard.press("ArrowRight")
    eventually(lambda: in_kernel(page, "explorer.controls['iterations'].value") == 9)

    page.route("**/extensions/anywidget/**", lambda request: request.abort())
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.isReady")
    run_all(page)
    handle(explorer, "iterations").press("ArrowLeft")
    expect(words(explorer)).to_contain_text("After 7 steps")
    assert number_of(explorer, "iterations") == 7
    assert page.evaluate("window.explorerFrames") is None
    expect(page.locator(".jupyter-widgets-error-widget")).to_have_count(0)


def on_screen(explorer, panel, x, y):
    """Where a point of a panel's data is, in the wide or the stacked picture."""
    return explorer.evaluate(
        """(explorer, [x, y]) => {
            const drawings = explorer.querySelectorAll(".explorer-layer, .explorer-stacked > svg");
            const drawing = [...drawings].find(({viewBox: {baseVal: box}, clientWidth}) =>
                clientWidth && box.x <= x && x <= box.x + box.width);
            const {x: left, width} = drawing.viewBox.baseVal, box = drawing.getBoundingClientRect();
            return [box.left + (x - left) * box.width / width, box.top + y * box.width / width];
        }""",
        panel.place([x], [y])[0].tolist(),
    )


@pytest.mark.parametrize("width", [1280, WIDTH])
def test_the_start_follows_a_click_a_drag_and_the_arrow_keys(width, far, page):
    page.set_viewport_size({"width": width, "height": 1500})
    code = FIVE.format("learning_rate=0.05, iterations=1")
    explorer, chart = far(code, "1"), eval(code).picture.panels["map"]
    expect(explorer.locator(".explorer-stacked")).to_be_visible(visible=width == WIDTH)

    def start():
        return np.array([number_of(explorer, f"start {name}") for name in "mb"])

    page.mouse.click(*on_screen(explorer, chart, 3, 1))
    eventually(lambda: np.allclose(start(), [3, 1], atol=0.06))
    page.mouse.down()
    page.mouse.move(*on_screen(explorer, chart, 1, 2.5), steps=10)
    page.mouse.up()
    eventually(lambda: np.allclose(start(), [1, 2.5], atol=0.06))
    type_into(slider(explorer, "iterations"), "2")  # the kernel hears of this after the drag
    expect(words(explorer)).to_contain_text("After 2 steps")

    page.mouse.click(*on_screen(explorer, chart, 2.5, 0.5))
    eventually(lambda: np.allclose(start(), [2.5, 0.5], atol=0.06))
    m, b = start()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    eventually(lambda: start()[0] > m and start()[1] < b)
    run = helpers.descend([1, 2, 3, 4, 5], [5, 7, 9, 11, 13], 0.05, 2, start=tuple(start()))
    expect(words(explorer)).to_contain_text(f"m = {run.m:.4g}, b = {run.b:.4g},")
    assert page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex") == 0


def test_a_click_on_the_curve_chooses_which_minimum_is_found(far, page):
    explorer, chart = far(CURVE), eval(CURVE).picture.panels["curve"]
    expect(words(explorer)).to_contain_text("a local minimum")
    page.mouse.click(*on_screen(explorer, chart, -0.5, 0))
    expect(words(explorer)).to_contain_text("the global minimum")
    assert number_of(explorer, "start") == pytest.approx(-0.5, abs=0.02)
