import shlex
import subprocess
import sys
from urllib.parse import parse_qs, unquote, urlsplit

import mistune
import nbformat
import pytest
from bs4 import BeautifulSoup

from helpers.command import launch, links
from helpers.command.pasted_addresses import CannotPublish, read_hub, read_repository
from helpers.command.publishing import binder_links
from helpers.locations import COURSE, NOTEBOOKS
from tests.forks import git


@pytest.mark.parametrize(
    "address, name",
    [
        ("https://github.com/owner/my.course", "gh/owner/my.course/HEAD"),
        ("https://user:s3cret@github.com/owner/course.git\n", "gh/owner/course/HEAD"),
        ("https://user:s3cret/@x#?@www.github.com/owner/course/", "gh/owner/course/HEAD"),
        ("git@github.com:123/course.git", "gh/123/course/HEAD"),
        ("ssh://git@ssh.github.com:443/owner/course.git", "gh/owner/course/HEAD"),
        ("GitHub.com/first.last/course", "gh/first.last/course/HEAD"),
        ("first.last/course", "gh/first.last/course/HEAD"),
        (" <https://github.com/o/c#readme> ", "gh/o/c/HEAD"),
        ("https://github.com/o/c?tab=readme-ov-file&by=s3cret@x.org#top", "gh/o/c/HEAD"),
        ("https://github.com/o/c/pull/3", "gh/o/c/HEAD"),
        ("https://github.com/tree/blob", "gh/tree/blob/HEAD"),
        ("https://github.com/o/c/tree/main", "gh/o/c/main"),
        ("https://github.com/o/c/blob/main/README.md?plain=1#L3", "gh/o/c/main"),
        ("https://github.com/o/c/tree/spring/notebooks", "gh/o/c/spring"),
        ("https://github.com/o/c/tree/a%29%20%3Cb%3E", "gh/o/c/a%29%20%3Cb%3E"),
        ("git@gitlab.com:group/team/course.git", "gl/group%2Fteam%2Fcourse/HEAD"),
        ("https://gitlab.com/g/t/c/-/tree/main?ref_type=heads", "gl/g%2Ft%2Fc/main"),
        ("https://gitlab.com/g/c/blob/master/README.md", "gl/g%2Fc/master"),
        ("https://gitlab.com/g/c/-/merge_requests", "gl/g%2Fc/HEAD"),
        ("git@gitlab.example.edu:g/c.git", "git/https%3A%2F%2Fgitlab.example.edu%2Fg%2Fc.git/HEAD"),
    ],
)
def test_an_address_as_it_is_pasted(address, name, tmp_path):
    text = binder_links(address, tmp_path).links
    link = f"https://mybinder.org/v2/{name}?urlpath=lab/tree/notebooks/00_start_here.ipynb"
    assert text.splitlines()[0].endswith(f"badge_logo.svg)]({link})")
    assert text.count("\n- [") == len(list(NOTEBOOKS.glob("*.ipynb")))
    assert "s3cret" not in text


@pytest.mark.parametrize(
    "address",
    [
        "https://s3cret@example.org/a/b",
        "example.org/a/s3cret",
        "https://s3cret@github.com/a",
        "https://gitlab.com/s3cret/-/tree/main",
        "a/b)<s3cret>x",
        "a/b;s3cret",
        "../s3cret",
        " ",
    ],
)
def test_a_refused_address_is_not_repeated(address):
    with pytest.raises(CannotPublish, match="not the address") as refusal:
        read_repository(address)
    assert "s3cret" not in str(refusal.value)


def test_a_slash_in_a_branch_is_settled_by_the_clone_or_refused():
    repository = read_repository("github.com/o/c/tree/term/spring/notebooks")
    assert repository.branch(["main", "term/spring"]) == "term/spring"
    with pytest.raises(CannotPublish, match="where its branch's name ends"):
        repository.branch(["main"])


@pytest.mark.parametrize(
    "pasted, hub",
    [
        ("hub.example.edu", "https://hub.example.edu"),
        ("https://hub.example.edu/hub/login?next=%2Fhub%2F", "https://hub.example.edu"),
        ("http://a:s3cret@example.edu:8000/jh/user/a/lab?token=x", "http://example.edu:8000/jh"),
        ("https://example.edu/a b)/", "https://example.edu/a%20b%29"),
    ],
)
def test_a_hub_as_it_is_pasted(pasted, hub):
    assert read_hub(pasted) == hub


@pytest.mark.parametrize("pasted", ["", "javascript://x", "my hub", "https://[", "hub.edu:port"])
def test_what_is_not_a_hub(pasted):
    with pytest.raises(CannotPublish, match="not the address of a hub"):
        read_hub(pasted)


def test_a_notebooks_name_stays_text():
    name, repository = "_Q&A_ [1] (a|b) <i>#$x$ 5%.ipynb", read_repository("o/c")
    services = {
        "Binder": links.on_binder(repository, "main", "in"),
        "Hub": links.on_hub("https://hub.example.edu", repository, "main", "in"),
        "Colab": links.on_colab(repository, "main", "in"),
    }
    table = BeautifulSoup(mistune.html(links.link_table([name], services)), "html.parser")
    assert table.td.get_text() + ".ipynb" == name
    binder, hub, colab = (urlsplit(link["href"]) for link in table.select("a"))
    assert unquote(parse_qs(binder.query)["urlpath"][0]) == f"lab/tree/in/{name}"
    assert unquote(parse_qs(hub.query)["urlpath"][0]) == f"lab/tree/c/in/{name}"
    assert unquote(colab.path) == f"/github/o/c/blob/main/in/{name}"


def test_links_for_the_git_remote_write_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["course", "--links"])
    git(tmp_path, "init", "--quiet")
    with pytest.raises(SystemExit, match="no git remote"):
        launch.main()
    git(tmp_path, "remote", "add", "origin", "https://t@github.com/a/b.git")
    launch.main()
    assert "/v2/gh/a/b/HEAD" in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == [".git"]


def test_binder_clears_the_outputs_as_it_builds(tmp_path):
    lesson = tmp_path / "notebooks/00_start_here.ipynb"
    lesson.parent.mkdir()
    lesson.write_bytes((NOTEBOOKS / lesson.name).read_bytes())
    command = shlex.split((COURSE / "postBuild").read_text().splitlines()[-1])
    subprocess.run([sys.executable, *command[1:]], cwd=tmp_path, check=True)
    assert not any(cell.get("outputs") for cell in nbformat.read(lesson, as_version=4).cells)
