import numpy as np
import pandas as pd
import pytest

from helpers.tables.column_choice import first_choice, number_columns, numbers_in
from helpers.tables.reader import read_content

TABLE = read_content(
    b"experience,score,age,day,salary($)\n"
    b",8,31,2024-01-30,50000\n"
    b"five,,forty,2024-01-31,45000\n"
    b"two,6.5,28,2024-02-02,60000\n"
).table


def test_numbers_come_as_a_float64_copy_with_nan_for_gaps():
    assert number_columns(TABLE) == ["score", "salary($)"]
    assert numbers_in(TABLE, "salary($)").dtype == np.float64
    numbers_in(TABLE, "score")[0] = 0
    np.testing.assert_array_equal(numbers_in(TABLE, "score"), [8, np.nan, 6.5])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("experience", "'experience' holds words such as 'five'"),
        ("age", "'age' has 'forty' among its numbers"),
        ("day", "'day' holds dates"),
        ("Score", "no column 'Score'.* 'score'"),
    ],
)
def test_a_column_without_numbers_says_why(name, message):
    with pytest.raises(ValueError, match=message):
        numbers_in(TABLE, name)


@pytest.mark.parametrize(
    ("cells", "converted"),
    [
        (["2024-01-30", "2024-02-02"], [0, 3]),
        (["20240130", "20240202"], [0, 3]),
        (["1/30/2024", "2/2/2024"], [0, 3]),
        (["30 Jan 2024", "2 Feb 2024"], [0, 3]),
        (["January 30, 2024", "February 2, 2024"], [0, 3]),
        (["2024-01-30T10:00:00Z", "2024-02-02T10:00:00Z"], [0, 3]),
        (["9:30", "14:15"], [9.5, 14.25]),
    ],
)
def test_the_advice_on_dates_works_when_pasted(cells, converted):
    table = read_content(f"when;y\n{cells[0]};1\n{cells[1]};2\n".encode()).table
    with pytest.raises(ValueError, match="'when' holds (dates|times)") as error:
        numbers_in(table, "when")
    exec(str(error.value).rpartition(": ")[2], {"pd": pd, "table": table})
    assert table.iloc[:, -1].tolist() == converted


def test_tables_from_elsewhere():
    table = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-01-30", "2024-02-02"]),
            "count": pd.array([1, None], dtype="Int64"),
            "digits": ["1", "2"],
        }
    )
    assert number_columns(table) == ["count"]
    np.testing.assert_array_equal(numbers_in(table, "count"), [1, np.nan])
    with pytest.raises(ValueError, match="holds dates"):
        numbers_in(table, "day")
    with pytest.raises(ValueError, match="pd.to_numeric"):
        numbers_in(table, "digits")


def test_a_refusal_starts_with_the_column_that_is_nearly_numbers():
    table = read_content(
        b"day,who,x,y\n2024-01-30,A,1,5\n2024-01-31,B,2,oops\n2024-02-01,C,4,7\n"
    ).table
    with pytest.raises(ValueError, match=r"columns of numbers\. Column 'y' has 'oops'"):
        first_choice(table, None, None)
