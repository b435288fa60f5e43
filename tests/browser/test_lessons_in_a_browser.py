"""Each lesson, run in JupyterLab and then presented as slides."""

import pytest
from playwright.sync_api import expect

from helpers.command.copying import as_bytes, for_a_student
from helpers.locations import NOTEBOOKS
from tests import lessons
from tools.lab import bring_into_view, command, run_all, slider, type_into

ON_SLIDE = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const shown = notebook.widgets.filter(cell => cell.node.offsetHeight);
    const boxes = shown.map(cell => cell.node.getBoundingClientRect());
    return {
        active: notebook.activeCellIndex,
        cells: shown.map(cell => notebook.widgets.indexOf(cell)),
        top: boxes[0].top,
        bottom: boxes.at(-1).bottom,
        text: parseFloat(document.documentElement.style.getPropertyValue("--lectern")),
    };
}"""


def changes_picture(explorer, action):
    marks = explorer.locator(".explorer-layers .widget-html-content").last
    before = marks.inner_html()
    action()
    expect(marks).not_to_have_js_property("innerHTML", before)
    expect(explorer).not_to_contain_text("could not be drawn")


def use_every_control(explorer):
    for track in explorer.locator(".noUi-base").all():
        handle = track.locator(".noUi-handle")
        box, knob = track.bounding_box(), handle.bounding_box()
        share = 0.75 if knob["x"] - box["x"] < box["width"] / 2 else 0.25
        place = {"x": share * box["width"], "y": box["height"] / 2}
        changes_picture(explorer, lambda track=track, place=place: track.click(position=place))
    for button in explorer.locator(".widget-button, .widget-toggle-button:not(.mod-active)").all()[
        :2
    ]:
        changes_picture(explorer, button.click)
    for play in explorer.locator(".widget-play").all():
        changes_picture(explorer, play.locator("button").first.click)
        play.locator("button").nth(1).click()


@pytest.mark.parametrize("name", lessons.NAMES)
def test_a_lesson_runs_cleanly_follows_its_controls_and_fits_on_slides(name, lab, page, request):
    lessons.need_its_library(name, request)
    run_all(lab.open(page, f"{name}.ipynb"))
    expect(page.locator(".jp-Deck")).to_have_count(0)
    expect(page.locator(".explorer")).to_have_count(lessons.count_explorers(name))
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    expect(page.locator("mjx-merror")).to_have_count(0)
    for explorer in page.locator(".explorer").all():
        bring_into_view(explorer)
        use_every_control(explorer)

    present(page)
    page.evaluate("document.querySelectorAll('.jp-MarkdownCell details').forEach(d => d.open = 1)")
    for cells in lessons.slides(name):
        page.wait_for_function(f"({ON_SLIDE})().active === {cells[0]}")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
        slide = page.evaluate(ON_SLIDE)
        assert slide["cells"] == cells
        assert slide["top"] >= 0 and slide["bottom"] <= 720 and slide["text"] >= 20, slide
        for button in page.locator(".explorer button:visible").all()[:3]:
            button.click(trial=True)  # nothing lies over it
        page.keyboard.press("PageDown")


def present(page):
    bring_into_view(page.locator(".jp-Cell h1"))
    page.locator(".jp-Cell h1").click()
    command(page, "deck:start")
    page.wait_for_function(f"({ON_SLIDE})().text > 0")


def test_every_key_of_a_presenter_moves_one_slide_wherever_the_focus_is(lab, page):
    name = "04_learning_rate"
    run_all(lab.open(page, f"{name}.ipynb"))
    present(page)
    slides, sources = lessons.slides(name), [cell.source for cell in lessons.read(name).cells]

    def expect_slide(number):
        page.wait_for_function(f"({ON_SLIDE})().cells.join() === {slides[number]}.join()")

    def go_to(text):
        number = next(n for n, cells in enumerate(slides) if any(text in sources[i] for i in cells))
        page.evaluate(
            f"jupyterapp.shell.currentWidget.content.activeCellIndex = {slides[number][0]}"
        )
        expect_slide(number)
        return number

    for keys, numbers in [
        (["ArrowRight", "ArrowDown", "PageDown", "Space"], [1, 2, 3, 4]),
        (["ArrowLeft", "ArrowUp", "PageUp", "Shift+Space", "ArrowLeft"], [3, 2, 1, 0, 0]),
    ]:
        for key, number in zip(keys, numbers, strict=True):
            page.keyboard.press(key)
            expect_slide(number)
    page.keyboard.type("bdd")  # a clicker blanks the screen with b, which would add a cell
    assert page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == len(sources)
    assert "HeadingCollapsed" not in page.evaluate(
        "jupyterapp.shell.currentWidget.model.toString()"
    )
    page.locator(".jp-deck-mod-direction-forward").click()
    page.keyboard.press("ArrowDown")
    expect_slide(2)

    number = go_to("explore.descent")
    explorer = page.locator(".explorer:visible")
    type_into(slider(explorer, "iterations"), "7")
    expect(explorer).to_contain_text("After 7 steps")
    expect(slider(explorer, "iterations").locator("input")).to_have_value("")
    page.keyboard.press("PageDown")
    expect_slide(number + 1)
    page.keyboard.press("PageUp")
    slider(explorer, "iterations").locator(".noUi-handle").click()
    page.keyboard.press("PageUp")
    expect_slide(number - 1)
    page.keyboard.press("ArrowRight")
    expect(explorer).to_contain_text("After 7 steps")

    number = go_to("def my_rate_limit")
    page.locator(".cm-line:visible", has_text="return ...").click()
    for key in ["End", *["ArrowLeft"] * 3, "Shift+End"]:
        page.keyboard.press(key)
    page.keyboard.type("2 / curvature")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-OutputArea:visible")).to_contain_text("✓")
    expect_slide(number)
    page.keyboard.press("PageDown")
    expect_slide(number + 1)


def test_enter_opens_a_fold_and_leaving_the_slides_keeps_the_place(lab, page):
    name = "04_learning_rate"
    lab.open(page, f"{name}.ipynb")
    present(page)
    slides, cells = lessons.slides(name), lessons.read(name).cells
    *_, number = (n for n, slide in enumerate(slides) if "<details" in cells[slide[0]].source)
    for _ in range(number):
        page.keyboard.press("PageDown")
    fold = page.locator(".jp-deck-mod-onscreen details").first
    expect(fold).to_have_js_property("open", False)
    page.keyboard.press("Enter")
    expect(fold).to_have_js_property("open", True)
    fold.locator("p").first.dblclick()
    expect(page.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)
    page.keyboard.press("PageDown")
    page.wait_for_function(f"({ON_SLIDE})().active === {slides[number + 1][0]}")

    command(page, "deck:stop")
    expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
    assert page.evaluate(ON_SLIDE)["active"] == slides[number + 1][0]
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_lesson_opens_with_no_outputs_and_reopens_on_its_stills(lab, page):
    name = "02_cost_vs_w"
    (lab.folder / "notebooks" / "again.ipynb").write_bytes(
        as_bytes(for_a_student(NOTEBOOKS / f"{name}.ipynb"))
    )
    lab.open(page, "again.ipynb")
    expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
    run_all(page)
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(page, "again.ipynb")
    expect(page.get_by_text("A still picture")).to_have_count(lessons.count_explorers(name))
    expect(page.get_by_text("model not found")).to_have_count(0)
    assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
    for picture in page.locator(".jp-OutputArea img[alt]").all():
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
