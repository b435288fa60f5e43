import pytest

from helpers.explore.own_data_form.uploads import keep


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "lesson").mkdir()
    monkeypatch.chdir(tmp_path / "lesson")
    return tmp_path / "lesson"


def test_nothing_is_overwritten_or_saved_twice(folder):
    (folder / "mine-2.csv").mkdir()
    (folder / "mine-3.csv").symlink_to(folder / "elsewhere")
    names = [keep("mine.csv", content) for content in (b"1", b"2", b"1", b"2")]
    assert names == ["mine.csv", "mine-4.csv"] * 2
    assert (folder / "mine.csv").read_bytes() == b"1"
    assert not (folder / "elsewhere").exists()


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("Größe (2).CSV", "Größe (2).CSV"),
        ("../up.csv", "up.csv"),
        ("C:\\temp\\up.csv", "up.csv"),
        ("numpy.py", "numpy.py.txt"),
        (".bashrc", "bashrc.txt"),
        ("..", "upload.txt"),
        ("nul.csv", "_nul.csv"),
        ('<b>"a\n\0.csv', "_b__a__.csv"),
        ("é" * 300 + ".csv", "é" * 75 + ".csv"),
    ],
)
def test_a_name_is_only_text(name, saved, folder):
    assert keep(name, b"1") == saved
    assert [file for file in folder.parent.rglob("*") if file.is_file()] == [folder / saved]
