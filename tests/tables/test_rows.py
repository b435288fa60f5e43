"""Which rows are data: what is certain is read, and what is doubtful is asked, either way."""

import numpy as np
import pytest

from helpers.tables.messages import Question
from helpers.tables.reader import read_content, read_table
from tests.tables.reading import answers, read

PUPILS = "name,hours,score\nAnn,1,50\nBo,2,60\nCy,6,85\nDi,7,90\n"
BARE = "hours,score\n1,50\n2,60\n6,85\n7,90\n"
SCORES = [50, 60, 85, 90]


@pytest.mark.parametrize(
    "text",
    [
        PUPILS + "East Total,16,285\n",
        PUPILS + "Total,16,285\nSource: BEA,,\n",
        BARE + "Yhteensä,285\n",
        PUPILS.replace("Cy", "A total,3,110\nCy") + "B total,13,175\nGrand total,16,285\n",
    ],
)
def test_a_row_that_adds_up_and_is_labelled_as_no_data_is_is_left_out(text):
    reading = read_content(text.encode())
    assert reading.table["score"].tolist() == SCORES
    assert "a total of other rows" in reading.notes[-1]
    assert len(read(text, rows="2-")[0]["score"]) > 4


@pytest.mark.parametrize(
    ("text", "extra"),
    [
        (PUPILS + "\nAverage,4,71.25\nMax,7,90\nMin,1,50\n", [71.25, 90, 50]),
        (PUPILS + "\nGemiddelde,4,71.25\n", [71.25]),
        (PUPILS + "\nStatistics,,\nn,4,4\nsd,2.94,19.31\n", [4, 19.31]),
        (PUPILS + "Promedio,4,71.25\nTarget,5,80\n", [71.25, 80]),
        (PUPILS + "Source: BEA,,2024\n", [2024]),
        (PUPILS + ",16,285\n", [285]),
        (BARE + "\n16,285\n", [285]),
        (BARE + "\nAverage,71.25\n", [71.25]),
        (PUPILS + "Durchschnitt,4,71.25\n", [71.25]),
        (PUPILS + "平均,4,71\n", [71]),
        (PUPILS + "Toplam,16,285\nSource: BEA,,\n", [285]),
        (PUPILS + "Klasse,16,71.25\n", [71.25]),
        (PUPILS + "Max,7,90\nMin,1,50\n", [90, 50]),
        (PUPILS + "Mediaan,4,72.5\n", [72.5]),
        (PUPILS + "Sum,3,66\n", [66]),
        (PUPILS + "School,400,9000\n", [9000]),
        (PUPILS + "\nslope,,6.54\n", [6.54]),
        (BARE + "16,285\n4,71.25\n", [285, 71.25]),
        (BARE + "\nslope,6.54\nfit,0.99\n", [6.54, 0.99]),
    ],
)
def test_a_doubtful_last_row_is_quoted_and_can_go_either_way(text, extra):
    without, kept = answers(text, match=rf"row \d \('.*{extra[0]}'\).* or a summary")
    assert (without["score"], kept["score"]) == (SCORES, SCORES + extra)


@pytest.mark.parametrize(
    ("text", "parts", "everything"),
    [
        ("x,y\n10,150\n20,300\n30,450\n60,900\n", [10, 20, 30], [10, 20, 30, 60]),
        ("x,y\n61,900\n11,100\n20,350\n30,450\n", [11, 20, 30], [61, 11, 20, 30]),
        ("n,x,y\nUS,61,900\nA,11,100\nB,20,350\nC,30,450\n", [11, 20, 30], [61, 11, 20, 30]),
        (
            "n,x,y\nA,11,100\nB,20,350\nOst,31,450\nC,5,10\nD,7,22\nWest,12,32\nAlle,43,482\n",
            [11, 20, 5, 7],
            [11, 20, 31, 5, 7, 12, 43],
        ),
    ],
)
def test_a_sum_anywhere_is_asked_about(text, parts, everything):
    assert [table["x"] for table in answers(text, "or a summary")] == [parts, everything]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n1,2.5\n2,5\n3,7.5\n",
        "x,y\n1,50\n2,60\n3,70\n6,85\n",
        PUPILS + "Suma,7,90\n",
        PUPILS + "Max,7,90\n",
        PUPILS + "\nEd,3,66\n",
        PUPILS + "Total Recall,3,66\n",
        PUPILS + "Ed,,\n",
        "name,score\nAnn,absent\nBo,absent\nCy,3\nDi,4\n",
        "name,x,y\nAnn,absent,absent\nBo,1,2\nCy,3,9\n",
        "kind,x\ntotal,1\ntotal,5\ntotal,2\n",
        "x,rating\n1,good\n5,poor\n2,average\n",
        "name,x\n"
        + "".join(f"P{n},{50 + 7 * n % 31}\n" for n in range(20))
        + "\nCy,absent\nA,3\nB,44\nC,71\n",
    ],
)
def test_data_that_resembles_a_summary_or_a_header_is_kept(text):
    table = read_content(text.encode()).table
    names, *rows = filter(None, text.splitlines())
    assert (",".join(table), len(table)) == (names, len(rows))


def test_ordinary_tables_lose_no_row_and_are_seldom_asked_about():
    rng, asked = np.random.default_rng(0), 0
    for _ in range(200):
        count = rng.choice([4, 6, 12, 30])
        rows = [f"P{n},{rng.integers(1, 11)},{rng.integers(35, 100)}" for n in range(count)]
        rows.insert(rng.integers(1, 4 * count), "")
        try:
            assert len(read("\n".join(["name,x,y", *rows]))[0]["x"]) == count
        except Question:
            asked += 1
    assert asked <= 4


@pytest.mark.parametrize(
    "text",
    [
        "x,y,,,\n1,2,,slope,intercept\n2,4,,2.1,0.3\n3,7,,,\n",
        "x,y\n1,2,,slope,intercept\n2,4,,2.1,0.3\n3,7\n",
        "x;y\nJahre;Euro\n1;2\n2;4\n3;7\n",
        "x;y\nyears;dollars\n1;2\n2;4\n3;7\n",
        "Author,Ann\nPlace,Rome\nx,y\n1,2\n2,4\n3,7\n",
        "Results, spring\nx,y\n1,2\n2,4\n3,7\n",
        "Growth data\nx y\n1 2\n2 4\n3 7\n",
        "# About 3 rows\n#\n# x     y\n  1     2\n  2     4\n  3     7\n",
        "# x,y\n1,2\n# a pause\n2,4\n3,7\n",
        "x,y\n1,2,estimated\n2,4\n3,7\n",
        "x y\n1 2\n\nx y\n2 4\n3 7\n\nDivide by 100 to get degrees.\n",
        "x,y,,,,,\n1,2,,slope,intercept,r,n\n2,4,,2.1,0.3,0.9,3\n3,7,,,,,\n",
        '"x,y"\n"1,2"\n"2,4"\n"3,7"\n',
        '"""x"";y",\n"1;2",\n"2;4",\n"3;7",\n',
    ],
)
def test_the_table_is_found_among_other_things(text):
    columns, _ = read(text)
    assert (columns["x"], columns["y"]) == ([1, 2, 3], [2, 4, 7])


def test_units_under_a_capitalised_name_are_not_taken_for_the_names():
    assert list(read("Age,salary\nyears,dollars\n25,3000\n35,4100\n")[0]) == ["Age", "salary"]
    units, data = answers("Name;Alter;Gehalt\nText;Jahre;Euro\nA;25;30\nB;35;41\n", "heading")
    assert (units["Alter"], data["Alter"]) == ([25, 35], ["Jahre", "25", "35"])


def test_comments_are_not_names():
    columns, _ = read("# There are 3 rows of data\n#\n1 2.0\n2 4.1\n3 6.0\n")
    assert columns == {"column_1": [1, 2, 3], "column_2": [2, 4.1, 6]}


def test_a_weather_station():
    columns, notes = read(
        "Seaside\nLocation 5078E 1767N, 25m amsl\nA * marks an estimate, and --- a gap.\n"
        "   yyyy  mm   tmax     sun\n"
        "              degC   hours\n"
        "   1948   1    8.9     ---\n"
        "   1948   2    7.9*    ***\n"
        "   2023   3   14.2    72.9#\n"
        "   2023   4   15.4   172.9#  Provisional\n"
        "Site closed\n"
    )
    assert list(columns) == ["yyyy", "mm", "tmax", "sun"]
    assert columns["tmax"] == [8.9, 7.9, 14.2, 15.4]
    assert columns["sun"] == [None, None, 72.9, 172.9]
    assert "Provisional" in notes


def test_official_figures_under_a_header_of_years():
    columns, _ = read(
        '"Source","Indicators",\n\n"Updated","2024-06-28",\n\n"Land","Code","1960","1961",\n'
        '"Aruba","ABW","546","558",\n"Chad","TCD","","3028",\n"Peru","PER","1017","(D)",\n'
    )
    assert (columns["1960"], columns["1961"]) == ([546, None, 1017], [558, 3028, None])


@pytest.mark.parametrize("first", ["dose,10,20", "1,2,3", "2019,2020,2021", ",0,1"])
def test_a_first_row_that_may_be_names(first):
    named, unnamed = answers(
        f"{first}\n1.5,5,6\n2,7,9\n", "row 1 .* data, or the names of the columns"
    )
    assert named[first.split(",")[1]] == [5, 7]
    assert unnamed["column_2"][1:] == [5, 7]


@pytest.mark.parametrize("more", ["", ",7"])
def test_two_tables(more):
    text = f"x,y\n1,2\n3,5\n\na,b{more and ',c'}\n10,20{more}\n30,70{more}\n5,3{more}\n"
    upper, lower, *_ = answers(text, "row 5 .* another table")
    assert (upper, lower["b"]) == ({"x": [1, 3], "y": [2, 5]}, [20, 70, 3])


@pytest.mark.parametrize("row", ["5;6", "5 6", "5,6,7", "Lee, Ann,7"])
def test_a_row_that_does_not_fit_is_never_dropped_unasked(row):
    assert answers(f"x,y\n1,2\n{row}\n3,5\n4,4\n", "row 3") == [{"x": [1, 3, 4], "y": [2, 5, 4]}]


def test_one_answer_settles_two_doubts_about_rows():
    text = "dose,10,20\n1,50,3\n2,60,5\n6,85,9\n9,195,17\n"
    sizes = [len(next(iter(table.values()))) for table in answers(text, "names.*summary")]
    assert sizes == [3, 5]


def test_a_code_for_a_missing_value():
    gap, number = answers("x,y\n1,315.7\n2,-99.99\n3,317.5\n", "row 3 .*-99.99")
    assert (gap["y"], number["y"]) == ([315.7, 317.5], [315.7, -99.99, 317.5])
    assert read("x,y\n1,-80\n2,-99\n")[0]["y"] == [-80, -99]


@pytest.mark.parametrize(("rows", "scores"), [("2-", SCORES), ("3, 5-99", [60, 90])])
def test_choosing_rows(rows, scores):
    assert read(PUPILS, rows=rows)[0]["score"] == scores


@pytest.mark.parametrize("rows", ["", "two", "5-2", "9-12", 3, [2, 3]])
def test_a_wrong_choice_of_rows(rows):
    with pytest.raises(ValueError, match="^rows"):
        read(PUPILS, rows=rows)


def test_a_notebook_shows_a_question_without_a_traceback(tmp_path):
    (tmp_path / "mine.csv").write_text(BARE + "16,285\n")
    with pytest.raises(ValueError) as error:
        read_table(tmp_path / "mine.csv")
    assert error.value._render_traceback_()[1:] == [
        'Leave out what is in doubt: read the file with rows="2-5".',
        'Keep it all as data: read the file with rows="2-6".',
    ]


@pytest.mark.parametrize(
    "text",
    [
        "n,x,y\nA,1,2\nB,2,4\nC,3,6\nD,4,8\n",
        "n,x,y\nA,1,2\nB,2,4\nC,3,6\n",
        "n,x,y\nA,10,5\nB,20,7\nC,30,12\nD,15,9\nE,8,4\n",
        "day,x,y\n2024-01-01,2,5\n2024-01-02,4,1\n2024-01-03,3,3\n2024-01-04,9,9\n2024-01-05,1,7\n",
        "year,x,y\n2018,2,5\n2019,4,1\n2020,3,3\n2021,1,2\n2022,10,11\n2023,1,7\n",
        "x,y\n" + "".join(f"{n},{2**n}\n" for n in range(14)),
    ],
)
def test_a_row_that_adds_up_by_chance_is_data(text):
    columns, notes = read(text)
    assert (len(columns["x"]), notes) == (text.count("\n") - 1, "")


@pytest.mark.parametrize("rule", ["__________", "___,___,___", "=====,,", "- - - -", "───,───,───"])
def test_a_ruled_line_is_not_a_row(rule):
    columns, notes = read(f"{PUPILS}{rule}\n")
    assert columns["score"] == SCORES
    assert notes.startswith("Left out row 6")
