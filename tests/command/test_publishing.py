"""From a fork to links, followed as each service follows them, and then through a term."""

import json
import re
import sys
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest
from nbgitpuller import GitPuller

from helpers.command import launch
from helpers.command.colab import for_colab
from helpers.command.pasted_addresses import read_repository
from helpers.locations import NOTEBOOKS
from tests.forks import ADDRESS, commit, git, keep_git_local, make_fork

FIRST, SECOND = "03_descent_on_m_and_b.ipynb", "04_learning_rate.ipynb"
LAST = "That is the end of this course."
HUB = "https://hub.example.edu"


@pytest.fixture
def fork(tmp_path, monkeypatch):
    keep_git_local(tmp_path, monkeypatch)
    lessons = f"notebooks/{FIRST}", f"notebooks/{SECOND}"
    fork = make_fork(tmp_path, "helpers/__init__.py", "data/README.md", *lessons)
    monkeypatch.chdir(fork / "notebooks")
    return fork


@pytest.fixture
def publish(fork, monkeypatch, capsys):
    def publish(*options):
        monkeypatch.setattr(sys, "argv", ["course", "--publish", *options])
        launch.main()
        return capsys.readouterr()

    return publish


def links_to(service, table):
    return re.findall(rf"\[{service}\]\((.*?)\)", table)


def on_the_host(fork, branch, path):
    notebook = nbformat.reads(git(fork.parent / "host", "show", f"{branch}:{path}"), as_version=4)
    nbformat.validate(notebook)
    return notebook


def follow_hub_link(link, home):
    """Do what the hub does, and return the notebook that it would open."""
    assert link.startswith(f"{HUB}/hub/user-redirect/git-pull?")
    fields = {name: value for name, (value,) in parse_qs(urlsplit(link).query).items()}
    folder = home / fields["repo"].split("/")[-1]
    list(GitPuller(fields["repo"], str(folder), branch=fields["branch"]).pull())
    return home / unquote(fields["urlpath"]).removeprefix("lab/tree/")


def next_of(notebook):
    return re.search(r"Next: \[.*?\]\((.*?)\)", notebook.cells[-1].source)[1]


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def read(path):
    return nbformat.read(path, as_version=4)


def add_cell(path, position, text):
    notebook = read(path)
    notebook.cells.insert(position, nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, path)


def work_in(path):
    """Save a lesson as a student does who has run it all, and added a note."""
    notebook, stored = read(path), {cell.id: cell for cell in read(NOTEBOOKS / SECOND).cells}
    notebook.cells = [stored.get(cell.id, cell) for cell in notebook.cells]
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own notes"))
    nbformat.write(notebook, path)
    return path.read_bytes()


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize("branch", ["main", "term/spring"])
def test_every_link_opens_a_lesson_with_no_outputs_and_next_works(fork, publish, tmp_path, branch):
    git(fork, "checkout", "--quiet", "-B", branch)
    table = publish("--hub", f"{HUB}/hub/home", "--push").out
    original = read(NOTEBOOKS / FIRST)

    start = re.escape("https://mybinder.org/v2/gh/ada.l/course/")
    ref, path = re.fullmatch(
        rf"{start}([^/]+)\?urlpath=lab/tree/(.*)", links_to("Binder", table)[0]
    ).groups()
    binder = on_the_host(fork, unquote(ref), path)
    assert on_the_host(fork, branch, Path(path).with_name(next_of(binder)).as_posix()).cells

    opened = follow_hub_link(links_to("Hub", table)[0], tmp_path / "student")
    hub = read(opened)
    assert opened.with_name(next_of(hub)).is_file()
    assert (opened.parent / "../data/README.md").is_file()
    assert sources(binder) == sources(hub)
    assert sources(hub)[1:] == sources(original)[1:]  # the opening names lessons that are not here

    first, second = links_to("Colab", table)
    start = re.escape("https://colab.research.google.com/github/ada.l/course/blob/")
    ref, path = re.fullmatch(rf"{start}([^/]+)/(.*)", first).groups()
    colab = on_the_host(fork, unquote(ref), path)
    assert next_of(colab) == second
    assert colab.cells[0].source.endswith(f"git+{ADDRESS}@{branch}")
    assert len(colab.cells) == len(original.cells) + 1
    assert "Run All Above" not in "".join(sources(colab))
    assert not any(cell.get("outputs") for copy in (binder, hub, colab) for cell in copy.cells)


def test_on_colab_no_link_is_relative_and_code_is_left_alone():
    text = "[a](./b%20c.ipynb#top) ![d](../docs/e.png) [f](#g) [h](https://i.org) `j[0](k)`"
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
    copy = for_colab(lesson, read_repository("o/c"), "main", lambda name: f"<{name}>")
    assert copy["cells"][1]["source"] == [
        "[a](<b c.ipynb>) ![d](https://github.com/o/c/raw/main/docs/e.png) "
        "[f](#g) [h](https://i.org) `j[0](k)`"
    ]


def test_nothing_is_committed_or_sent_unasked(fork, publish):
    before, commit_before = everything_in(fork), git(fork, "rev-parse", "HEAD")
    (fork.parent / "host").rename(fork.parent / "out of reach")
    said = publish()
    assert "Nothing has been sent" in said.err and "--hub" in said.err
    assert git(fork, "rev-parse", "HEAD") == commit_before
    assert git(fork, "status", "--porcelain") == "?? published/"
    assert before.items() <= everything_in(fork).items()


def test_publishing_again_changes_nothing(fork, publish):
    table = publish("--push").out
    published = git(fork, "rev-parse", "HEAD")
    assert publish("--push").out == table
    assert (git(fork, "rev-parse", "HEAD"), git(fork, "status", "--porcelain")) == (published, "")


def test_a_notebook_that_git_was_not_given_stays_private(fork, publish):
    (fork / "notebooks/exam_answers.ipynb").write_bytes((NOTEBOOKS / FIRST).read_bytes())
    assert "Left out notebooks/exam_answers.ipynb" in publish("--push").err
    assert "exam" not in git(fork.parent / "host", "ls-tree", "-r", "main")


def test_a_lesson_that_needs_a_module_beside_it_is_not_published_broken(fork, publish):
    (fork / "notebooks" / "our_exercises.py").touch()
    lesson = read(fork / "notebooks" / FIRST)
    lesson.cells.append(nbformat.v4.new_code_cell("import our_exercises"))
    nbformat.write(lesson, fork / "notebooks" / FIRST)
    with pytest.raises(SystemExit, match="helpers/own/"):
        publish()
    assert not (fork / "published").exists()


def test_gitlab_has_no_colab_links(fork, publish):
    said = publish("https://gitlab.com/g/t/c/-/tree/main", "--hub", HUB)
    assert "Colab" not in said.out and "only what is on GitHub" in said.err
    assert "/v2/gl/g%2Ft%2Fc/main?" in said.out and "repo=https://gitlab.com/g/t/c&" in said.out


@pytest.mark.parametrize("copy", ["published", "published/colab"])
def test_a_published_copy_that_the_instructor_edited_is_never_replaced(fork, publish, copy):
    publish()
    add_cell(fork / copy / SECOND, 3, "Mine")
    add_cell(fork / "notebooks" / FIRST, 3, "New")
    before = everything_in(fork)
    with pytest.raises(SystemExit, match=f"(?s)Nothing was written.*{SECOND}"):
        publish()
    assert everything_in(fork) == before


@pytest.mark.parametrize(
    "prepare, options, said",
    [
        (lambda f: add_cell(f / "notebooks" / FIRST, 1, "New"), ["--push"], "Commit your own"),
        (lambda f: (f / "notebooks" / FIRST).write_text("<<<<<<< HEAD"), [], "not a whole"),
        (lambda f: git(f, "checkout", "-qb", "a$(b)"), [], "only letters"),
        (lambda f: git(f, "checkout", "-q", "--detach"), [], "Switch to the branch"),
        (lambda f: git(f, "remote", "remove", "origin"), [], "no git remote"),
        (lambda f: (f / "helpers/__init__.py").unlink(), [], "clone of your fork"),
        (lambda f: None, [f"{ADDRESS}/tree/spring"], "another branch than main"),
        (lambda f: None, ["other/course", "--push"], "not the address that you gave"),
        (lambda f: None, ["--hub", "my hub"], "not the address of a hub"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(fork, publish, prepare, options, said):
    prepare(fork)
    with pytest.raises(SystemExit, match=said):
        publish(*options)
    assert not (fork / "published").exists()


def test_a_failed_push_gives_no_links_and_can_be_tried_again(fork, publish, capsys):
    away = (fork.parent / "host").rename(fork.parent / "out of reach")
    with pytest.raises(SystemExit, match="git push failed"):
        publish("--push")
    assert capsys.readouterr().out == ""
    away.rename(fork.parent / "host")
    publish("--push")
    assert on_the_host(fork, "main", f"published/{FIRST}").cells


def test_changes_reach_a_hub_and_nothing_is_lost(fork, publish, tmp_path):
    """A new cell at every position, then a second change, for students at different stages."""
    link = links_to("Hub", publish("--hub", HUB, "--push").out)[1]
    begun, waiting = (follow_hub_link(link, tmp_path / name) for name in ("begun", "waiting"))
    work = {begun: work_in(begun)}
    lesson = fork / "notebooks" / SECOND
    for positions in (range(len(read(lesson).cells), -1, -1), [5]):
        for position in positions:
            add_cell(lesson, position, f"New at {position} of {positions}")
        commit(fork)
        (news,) = re.findall(rf"{HUB}\S+", publish("--hub", HUB, "--push").err)

        edition = follow_hub_link(news, tmp_path / "begun")
        due = [re.sub("(?m)^Next: .*", LAST, source) for source in sources(read(lesson))]
        assert sources(read(edition)) == due
        assert {path: path.read_bytes() for path in work} == work
        work[edition] = work_in(edition)
        assert follow_hub_link(link, tmp_path / "waiting") == waiting
        assert sources(read(waiting)) == due
    assert [path.stem[16:] for path in work] == ["", "_edition_2", "_edition_3"]


def test_changes_that_no_student_has_seen_make_no_edition(fork, publish):
    publish()
    add_cell(fork / "notebooks" / FIRST, 2, "New")
    publish()
    commit(fork)
    notebook = json.loads((fork / "notebooks" / FIRST).read_bytes())
    notebook["metadata"]["widgets"] = {"state": "an answer"}  # the instructor ran it, and saved
    (fork / "notebooks" / FIRST).write_text(json.dumps(notebook))
    publish()
    assert git(fork, "status", "--porcelain", "published") == ""


def test_a_dropped_lesson_leaves_the_published_course_but_not_a_students_work(
    fork, publish, tmp_path
):
    first, second = links_to("Hub", publish("--hub", HUB, "--push").out)
    begun = follow_hub_link(first, tmp_path / "keen")
    notebook = read(begun)
    notebook.cells[1].source = "my own work"
    nbformat.write(notebook, begun)
    follow_hub_link(first, tmp_path / "idle")

    (fork / "notebooks" / FIRST).unlink()
    commit(fork)
    said = publish("--hub", HUB, "--push")
    assert links_to("Hub", said.out) == [second]
    assert f"Took {FIRST} out" in said.err
    assert FIRST not in git(fork.parent / "host", "ls-tree", "-r", "main")
    assert not follow_hub_link(second, tmp_path / "idle").with_name(FIRST).exists()
    follow_hub_link(second, tmp_path / "keen")
    assert read(begun).cells[1].source == "my own work"


def test_an_own_module_that_git_was_not_given_stops_the_push(fork, publish):
    (fork / "helpers/own").mkdir()
    (fork / "helpers/own/ours.py").touch()
    assert "Left out helpers/own/ours.py" in publish().err
    with pytest.raises(SystemExit, match="(?s)Commit your own.*helpers/own/ours.py"):
        publish("--push")


def test_push_is_recommended_only_where_it_would_work(fork, publish):
    assert "Adding --push" in publish(ADDRESS).err
    git(fork, "remote", "set-url", "origin", str(fork.parent / "host"))
    assert "--push" not in publish(ADDRESS).err
    with pytest.raises(SystemExit, match="push it yourself"):
        publish(ADDRESS, "--push")


def test_no_colab_copy_names_jupyterlabs_run_menu():
    for path in NOTEBOOKS.glob("*.ipynb"):
        copy = for_colab(json.loads(path.read_bytes()), read_repository(ADDRESS), "main", str)
        assert "Run ▸" not in json.dumps(copy, ensure_ascii=False), path.name
