"""A student works in JupyterLab, and what it saves is marked."""

import shutil

from playwright.sync_api import expect

from helpers.classroom.outline import outline
from tests.classroom import playing
from tools.lab import command, run_all


def type_cell(page, holding, code, run=True):
    """Replace the code of the cell that holds some text, and press Ctrl + Enter."""
    page.evaluate(
        """async holding => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const holds = cell => cell.model.sharedModel.getSource().includes(holding);
            const index = notebook.widgets.findIndex(c => c.model.type === "code" && holds(c));
            notebook.activeCellIndex = index;
            await notebook.scrollToItem(index, "center");
        }""",
        holding,
    )
    cell = page.locator(".jp-Cell.jp-mod-active").filter(visible=True)
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    if run:
        page.keyboard.press("ControlOrMeta+Enter")
    return cell.locator(".jp-OutputArea")


def test_homework_saved_by_jupyterlab_is_marked_and_its_report_stays_text(lab, page, tmp_path):
    notebooks = lab.folder / "notebooks"
    shutil.copy(notebooks / "homework_1.ipynb", notebooks / "mine.ipynb")
    lab.open(page, "mine.ipynb")
    right, markup = playing.right_answers("ab12"), "<img src=x onerror=alert(1)> costs $1 or $2"
    start = f"import helpers\n{playing.start_line('AB 12')}"
    expect(type_cell(page, "helpers.homework(", start)).to_contain_text("Homework 1 for AB12")
    for name, answer in {"rate": right["rate"], "one_step": 5.0, "why_flat": markup}.items():
        receipt = type_cell(page, f'answer("{name}"', playing.answer_line(name, answer))
        expect(receipt).to_contain_text("Recorded for AB12")
    expect(receipt).to_contain_text(markup)
    type_cell(page, 'answer("curves"', playing.answer_line("curves", right["curves"]), run=False)
    command(page, "docmanager:save")
    summary = type_cell(page, "homework.summary(", "homework.summary()")
    expect(summary).to_contain_text("1 answer would get no mark")
    expect(summary).to_contain_text("curves: the cell was not run")

    saved = (notebooks / "mine.ipynb").read_bytes()
    (notebooks / "mine.ipynb").unlink()
    marked = playing.mark(tmp_path, {"Zoë_7_assignsubmission_file/mine.ipynb": saved})
    row = marked.rows["Zoë"]
    marks = [row[f"homework 1 {name}"] for name in ("rate", "one_step", "curves", "arrived")]
    assert marks == ["1", "0", "", ""]
    assert row["to look at"].startswith("No mark for curves:")

    with lab.new_page() as report:
        asked = []
        report.on("request", lambda request: asked.append(request.url))
        report.goto(next(marked.folder.glob("report*.html")).as_uri())
        expect(report.get_by_role("cell", name=markup)).to_be_visible()
        assert asked == [report.url]


def test_progress_links_to_the_next_exercise(lab, page):
    folder = lab.folder / "notebooks" / "begun"
    folder.mkdir()
    (folder / "00_start_here.ipynb").write_bytes(bytes(playing.lesson(playing.WRONG_PREDICT)))
    run_all(lab.open(page, lab.write("so_far.ipynb", "import helpers\nhelpers.progress('begun')")))
    expect(page.locator(".jp-OutputArea")).to_contain_text("✗ predict")
    page.get_by_role("link", name="predict, in 00").click()
    heading = outline().tasks["check", "predict"].place.heading
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()
