import base64
import datetime
import html
import re
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

import helpers
from tests import lessons
from tests.explore.looking import backdrop, control, frame, parts, words
from tests.tables.test_workbook import saved


@pytest.fixture
def explorer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return helpers.explore.own_data(x="flipper_length_mm", y="body_mass_g")


def upload(explorer, text, name="mine.csv"):
    content = memoryview(text.encode())
    file = {"name": name, "type": "", "size": len(content), "content": content}
    control(explorer, "Upload").value = [file | {"last_modified": datetime.datetime.now()}]


def report(explorer):
    return "".join(part.value for part in parts(explorer, widgets.HTML)[:2])


def click(explorer, meaning):
    control(explorer, meaning).click()


def test_it_starts_on_the_penguins_and_says_what_it_left_out(explorer):
    assert "Best line: m = 49.6856, b = -5,780.83" in words(explorer)
    assert "Using 342 rows. Left out 2" in report(explorer)


def test_the_descent_ends_on_the_best_line_in_the_users_units(explorer):
    explorer.set(rate=0.5, iterations=1)
    assert "m = 49.69, b = -5,781" in words(explorer).splitlines()[0]


def test_an_upload_is_read_with_its_notes(explorer):
    upload(explorer, "My export\n\na;b\n1;2,5\n2;4,5\n4;8,5\n")
    assert "Best line: m = 2, b = 0.5" in words(explorer)
    assert "My export" in report(explorer)
    assert control(explorer, "x").options == ("a", "b")


def test_a_named_file_can_be_tried_again_once_it_exists(explorer, tmp_path):
    file = tmp_path / "late.csv"
    control(explorer, "or file name").value = str(file)
    assert "no file called" in report(explorer)
    file.write_text("a,b\n1,4\n2,7\n4,13\n")
    control(explorer, "or file name").value = f'"{file}"'
    assert "m = 3, b = 1" in words(explorer)
    assert "no file called" not in report(explorer)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        ("a,b\n1,2\n2,oops\n3,4\n5,6\n", "oops"),
        ("a,b\n1,2\n1,3\n1,4\n", "constant"),
        ("day,b\n2024-01-01,2\n2024-01-02,3\n2024-01-05,4\n", "dates"),
    ],
)
def test_a_failed_file_leaves_the_previous_one(explorer, text, cause):
    before = backdrop(explorer), frame(explorer)
    upload(explorer, text)
    assert re.search(f"Could not use mine.csv.*{cause}", report(explorer))
    assert "penguins.csv" in report(explorer)
    assert (backdrop(explorer), frame(explorer)) == before
    control(explorer, "x").value = "bill_depth_mm"
    assert "Best line: m = -191.6" in words(explorer)


def test_choosing_dates_says_how_to_convert_them(explorer):
    upload(explorer, "day,a,b\n2024-01-01,1,2\n2024-01-02,2,4\n2024-01-05,4,8\n")
    control(explorer, "x").value = "day"
    assert "pd.to_datetime" in report(explorer)
    assert "m = 2," in words(explorer)


def test_the_decimal_mark_settles_one_ambiguous_file_only(explorer):
    ambiguous = "a;b\n1;1,500\n2;3,000\n4;6,000\n"
    upload(explorer, ambiguous)
    assert "could mean 1500 or 1.5" in report(explorer)
    click(explorer, "It means 1.5")
    assert control(explorer, "decimal mark").value == "comma: 1,5"
    assert "Best line: m = 1.5," in words(explorer)
    control(explorer, "decimal mark").value = "point: 1.5"
    assert "Best line: m = 1,500," in words(explorer)
    upload(explorer, ambiguous, "next.csv")
    assert "A question about next.csv" in report(explorer)
    assert control(explorer, "decimal mark").value == "as in the file"


def test_a_prediction_outside_the_data_is_flagged(explorer):
    explorer.set(new_x=200)
    assert words(explorer).endswith("predicts 4,156.")
    explorer.set(new_x=50)
    assert "outside the data" in words(explorer)


@pytest.mark.parametrize("name", ["salary($) and cost($)", "$\\bad{$", "<b>x</b> & y", "体重"])
def test_names_and_cells_stay_text(explorer, name):
    upload(explorer, f"{name},y,note\n1,2,<i>a</i>\n2,4,$b$\n4,9,c\n", "<u>.csv")
    svg = base64.b64decode(re.search('base64,([^"]+)', backdrop(explorer))[1])
    assert name in [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert not re.search("<i>|<u>|<b>x", report(explorer))
    assert "&lt;i&gt;a" in report(explorer)
    assert "mathjax_ignore" in report(explorer)


def test_the_first_choice_of_x_passes_over_row_numbers_and_constants(explorer):
    upload(explorer, "row,same,a,b\n1,7,1,3\n2,7,5,11\n3,7,2,5\n4,7,9,19\n")
    assert (control(explorer, "x").value, control(explorer, "y").value) == ("a", "b")


DOUBTFUL = "hours,pay\n10,150\n20,300\n30,450\n60,900\n"


def test_a_question_about_rows_is_answered_with_a_click_and_can_be_asked_again(explorer):
    upload(explorer, DOUBTFUL)
    with pytest.raises(ValueError, match="Settle this .* row 5"):
        explorer.chosen()
    click(explorer, "Leave out what is in doubt")
    assert explorer.chosen()[0]["pay"].tolist() == [150, 300, 450]
    assert control(explorer, "data rows").value == "2-4"
    control(explorer, "data rows").value = ""
    click(explorer, "Keep it all as data")
    assert explorer.chosen()[0]["pay"].tolist() == [150, 300, 450, 900]


def test_typed_rows_bring_back_a_total_or_are_refused(explorer):
    upload(explorer, "n,a,b\nA,1,4\nB,2,7\nC,4,13\nTotal,7,24\n")
    assert len(explorer.chosen()[0]) == 3
    control(explorer, "data rows").value = "all"
    assert "rows must list" in report(explorer)
    control(explorer, "data rows").value = "2-"
    assert len(explorer.chosen()[0]) == 4


def test_the_miss_is_also_given_for_a_row_left_out():
    marks = helpers.load("test_scores")
    x, y = marks["math"], marks["cs"]
    misses = [y[n] - np.polyval(np.polyfit(x.drop(n), y.drop(n), 1), x[n]) for n in marks.index]
    expected = f"5.62 on these rows, and {np.sqrt(np.mean(np.square(misses))):.3g} on a row left"
    assert expected in words(helpers.explore.own_data(marks, x="math", y="cs"))
    assert "too few to test" in words(helpers.explore.own_data(marks[:2], x="math", y="cs"))


def test_a_named_file_asks_too_and_keeps_the_columns_asked_for(explorer, tmp_path):
    (tmp_path / "pay.csv").write_text(DOUBTFUL)
    explorer = helpers.explore.own_data("pay.csv", x="pay", y="hours")
    click(explorer, "Keep it all as data")
    assert explorer.chosen()[1:] == ("pay", "hours")


def test_the_code_that_it_shows_opens_the_upload_again(explorer):
    upload(explorer, DOUBTFUL.replace("pay", 'a "b\\'), "../it's mine.csv")
    click(explorer, "Leave out what is in doubt")
    variables = {"helpers": helpers}
    exec(html.unescape(re.search("<code>(.*)</code>", report(explorer))[1]), variables)
    assert words(variables["explorer"]) == words(explorer)
    assert len(variables["explorer"].chosen()[0]) == 3


def test_an_upload_that_cannot_be_saved_is_still_used(explorer, tmp_path):
    tmp_path.rmdir()
    upload(explorer, "a,b\n1,4\n2,7\n4,13\n")
    assert "could not be saved" in report(explorer)
    assert explorer.chosen()[1:] == ("a", "b")


def test_a_nearly_empty_last_column_is_passed_over(explorer):
    upload(explorer, "a,b,note\n1,4,\n2,7,5\n4,13,\n8,25,\n")
    assert "Best line: m = 3, b = 1, with a typical miss of 0 " in words(explorer)


def test_a_mistyped_column_lists_the_names_without_a_traceback():
    with pytest.raises(ValueError) as error:
        helpers.explore.own_data(x="flipper")
    (line,) = error.value._render_traceback_()
    assert re.search("no column 'flipper'.*'flipper_length_mm'", line)


@pytest.mark.parametrize("level", [0, 1013, -4e6, 1e-3])
@pytest.mark.parametrize("noise", [1e-4, 0.02, 50])
def test_a_prediction_is_rounded_by_far_less_than_the_miss(level, noise):
    x = np.arange(9.0)
    y = level + 0.137 * x + noise * np.cos(2 * x)
    explorer = helpers.explore.own_data(pd.DataFrame({"x": x, "y": y}), x="x", y="y")
    explorer.set(new_x=3.3)
    shown = float(re.search(r"predicts (\S+)\.$", words(explorer))[1].replace(",", ""))
    assert abs(shown - np.polyval(np.polyfit(x, y, 1), 3.3)) < noise / 50


def test_one_upload_serves_the_whole_lesson(tmp_path):
    cells = lessons.sources("11_your_own_data", "code")
    use = "from tests.explore.test_file_explorer import upload\n"
    use += 'upload(explorer, "a,b\\n1,4\\n2,\\n4,13\\n5,16\\n9,28")'
    variables, _ = lessons.run_cells([*cells[:2], use, *cells[2:]], tmp_path)
    assert (variables["model"].m, variables["model"].b) == pytest.approx((3, 1))
    assert variables["x"].tolist() == [1, 4, 5, 9]


def test_what_the_lesson_says_of_the_penguins():
    birds = helpers.load("penguins").dropna(subset="body_mass_g")
    clouds = [cloud for _, cloud in birds.groupby(birds["species"] == "Gentoo")]
    slopes = [np.polyfit(c["bill_depth_mm"], c["body_mass_g"], 1)[0] for c in [birds, *clouds]]
    assert np.sign(slopes).tolist() == [-1, 1, 1]
    x, y = birds["flipper_length_mm"], birds["body_mass_g"]
    thirds = (y - np.polyval(np.polyfit(x, y, 1), x)).groupby(pd.cut(x, 3), observed=True).mean()
    assert np.sign(thirds).tolist() == [1, -1, 1]


def next_day():
    return helpers.explore.own_data(x="flipper_length_mm", y="body_mass_g")


def test_it_carries_on_with_the_file_the_answers_and_the_columns(explorer, capsys):
    upload(explorer, DOUBTFUL)
    with pytest.raises(ValueError, match="Settle this .* row 5"):
        next_day().chosen()
    click(explorer, "Leave out what is in doubt")
    control(explorer, "x").value, control(explorer, "y").value = "pay", "hours"
    table, *names = next_day().chosen()
    assert (table["pay"].tolist(), names) == ([150, 300, 450], ["pay", "hours"])
    assert capsys.readouterr().out == "Using mine.csv, with 'pay' as x and 'hours' as y.\n"
    assert helpers.explore.own_data(x="bill_depth_mm").data_name == "penguins.csv"
    click(next_day(), "Back to the penguins")
    assert next_day().chosen()[1:] == ("flipper_length_mm", "body_mass_g")


def test_a_remembered_file_that_is_edited_or_gone_is_not_passed_over(explorer, tmp_path):
    upload(explorer, DOUBTFUL)
    click(explorer, "Leave out what is in doubt")
    (tmp_path / "mine.csv").write_text(DOUBTFUL.replace("60,900", "45,600"))
    assert len(next_day().chosen()[0]) == 4
    for spoil in (lambda file: file.write_text(""), lambda file: file.unlink()):
        spoil(tmp_path / "mine.csv")
        with pytest.raises(ValueError, match="Settle this .*mine.csv"):
            next_day().chosen()


def test_after_a_refusal_what_is_still_shown_is_handed_on(explorer, capsys):
    upload(explorer, "a,b\n1,4\n2,7\n4,13\n")
    upload(explorer, "Dear Ann", "letter.txt")
    assert "Still showing mine.csv" in report(explorer)
    assert explorer.chosen()[1:] == next_day().chosen()[1:] == ("a", "b")
    assert "Could not use letter.txt" in capsys.readouterr().out


def test_another_sheet_is_a_click_away(explorer, tmp_path):
    sheets = [["about"], ["this"]], [["a", "b"], [1, 4], [3, 10]], [["c", "d"], [1, 5], [3, 15]]
    (tmp_path / "book.xlsx").write_bytes(saved(*sheets))
    control(explorer, "or file name").value = "book.xlsx"
    assert control(explorer, "sheet").value == "Page 2"
    control(explorer, "sheet").value = "Page 1"
    assert "choose another sheet" in report(explorer)
    control(explorer, "sheet").value = "Page 3"
    assert "Data: book.xlsx, sheet 'Page 3'. Best line: m = 5," in words(next_day())


@pytest.mark.parametrize("names", [["a", "a", "b"], [1, "1", 2], [("a", 1), ("a", 1), ("b", 1)]])
def test_a_table_with_a_repeated_name(names):
    table = pd.DataFrame([[1, 5, 2], [3, 4, 6], [4, 9, 8]], columns=pd.Index(names))
    explorer = helpers.explore.own_data(table)
    assert list(explorer.chosen()[0])[1] == f"{names[0]}_2"
    assert "Best line: m = 2," in words(explorer)
    assert "no name of its own" in report(explorer)
