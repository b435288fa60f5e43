import base64
import datetime
import re
from xml.etree import ElementTree

import ipywidgets as widgets
import pytest

import helpers
from tests.explore.looking import backdrop, control, frame, parts, words


@pytest.fixture
def explorer():
    return helpers.explore.own_data(x="flipper_length_mm", y="body_mass_g")


def upload(explorer, text, name="mine.csv"):
    content = memoryview(text.encode())
    file = {"name": name, "type": "", "size": len(content), "content": content}
    control(explorer, "Upload").value = [file | {"last_modified": datetime.datetime.now()}]


def report(explorer):
    return parts(explorer, widgets.HTML)[0].value


def test_it_starts_on_the_penguins_and_says_what_it_left_out(explorer):
    assert "Best line: m = 49.6856, b = -5,780.83" in words(explorer)
    assert "Using 342 rows. Left out 2" in report(explorer)
    assert "10 MB" in report(explorer)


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
    assert "the decimal mark set to comma for 1.5" in report(explorer)
    control(explorer, "decimal mark").value = ","
    assert "Best line: m = 1.5," in words(explorer)
    control(explorer, "decimal mark").value = "."
    assert "Best line: m = 1,500," in words(explorer)
    upload(explorer, ambiguous, "next.csv")
    assert "Could not use next.csv" in report(explorer)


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
