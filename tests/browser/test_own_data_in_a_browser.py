"""Lesson 11 in JupyterLab, with a file of the student's own."""

import pytest
from playwright.sync_api import expect

from tests.tables.test_workbook import saved
from tools.lab import bring_into_view, command, run_all, slider, type_into


@pytest.fixture(autouse=True)
def nothing_remembered(lab):
    (lab.folder / "notebooks" / ".own_data.json").unlink(missing_ok=True)


def upload(explorer, file, text):
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    with explorer.page.expect_file_chooser() as chooser:
        explorer.locator(".widget-upload").click()
    chooser.value.set_files(file)


def test_one_upload_and_its_answers_serve_the_whole_lesson(lab, page, tmp_path):
    mine = lab.folder / "notebooks" / "pay.csv"
    mine.write_text("not to be overwritten")
    run_all(lab.open(page, "11_your_own_data.ipynb"))
    explorer = page.locator(".explorer")
    bring_into_view(explorer)
    words, mark = explorer.locator(".explorer-words"), explorer.get_by_label("decimal mark")

    upload(explorer, tmp_path / "pay.csv", "hours;pay\n10;1.500\n20;3.000\n30;4.500\n60;9.000\n")
    expect(explorer.get_by_role("alert")).to_contain_text("row 5 ('60, 9.000')")
    explorer.get_by_role("button", name="Keep it all as data").click()
    explorer.get_by_role("button", name="It means 1500").click()
    expect(words).to_contain_text("Best line: m = 150,")
    expect(mark).to_have_value("comma: 1,5")
    assert mine.read_text() == "not to be overwritten"

    type_into(slider(explorer, "predict at x ="), "85,5")
    expect(words).to_contain_text("At x = 85.5 it predicts 12,825")
    type_into(slider(explorer, "predict at x ="), "1,250")
    expect(explorer).to_contain_text("was read as 1250. If you meant 1.25")

    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex += 1")
    command(page, "notebook:run-all-below")
    outputs = "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"
    page.wait_for_function(f"{outputs}.includes('hours = 60: predicted pay = 9,000')")

    bring_into_view(explorer)
    upload(explorer, tmp_path / "next.csv", "a,b,note\n1,4,\n2,7,5\n4,13,\n8,25,\n")
    expect(words).to_contain_text("Best line: m = 3, b = 1,")
    expect(mark).to_have_value("as in the file")
    expect(explorer.get_by_label("x", exact=True).locator("option")).to_have_text(
        ["a", "b", "note"]
    )

    explorer.get_by_label("or file name").click()
    page.keyboard.type("pay-2.csv\n")
    expect(explorer.get_by_role("alert").first).to_contain_text("A question about pay-2.csv")


def test_the_next_day_carries_on_with_the_same_sheet_and_columns(lab, page, tmp_path):
    run_all(lab.open(page, "11_your_own_data.ipynb"))
    explorer = page.locator(".explorer")
    bring_into_view(explorer)
    flats = [["area", "rent", "floor"], [30, 400, 2], [45, 550, 1], [50, 600, 7], [80, 900, 4]]
    book = saved([["Survey of", 2020]], [["a", "b"], [1, 4], [3, 9], [8, 2]], flats)
    upload(explorer, tmp_path / "flats.xlsx", book)
    expect(explorer).to_contain_text("Data: flats.xlsx, sheet 'Page 2'")
    explorer.get_by_label("sheet", exact=True).select_option(label="Page 3")
    explorer.get_by_label("y", exact=True).select_option(label="rent")
    expect(explorer).to_contain_text("sheet 'Page 3'. Best line: m = 10, b = 100")

    notebook = "jupyterapp.shell.currentWidget"
    command(page, "docmanager:save")
    page.evaluate(f"{notebook}.sessionContext.restartKernel()")
    command(page, "notebook:clear-all-cell-outputs")
    page.evaluate(f"{notebook}.content.activeCellIndex = {notebook}.content.widgets.length - 1")
    command(page, "notebook:run-all-above")
    outputs = f"JSON.stringify({notebook}.model.toJSON())"
    page.wait_for_function(f"{outputs}.includes('area = 80: predicted rent = 900')")
    assert "rent from area, in flats.xlsx, sheet 'Page 3'" in page.evaluate(outputs)

    bring_into_view(explorer)
    upload(explorer, tmp_path / "letter.txt", "Dear Ann")
    expect(explorer).to_contain_text("Still showing flats.xlsx")
    page.evaluate(f"{notebook}.content.activeCellIndex += 1")
    command(page, "notebook:run-all-below")
    page.wait_for_function(f"/Could not use letter.txt.*Using flats.xlsx/.test({outputs})")
