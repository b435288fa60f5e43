"""The published lessons under Colab's versions. Classic Notebook stands in for Colab's own page."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from playwright.sync_api import expect

from helpers.command.publishing import publish
from helpers.explore.engine.widget_versions import LIVE_WIDGET
from helpers.locations import COURSE, NOTEBOOKS
from tests.forks import keep_git_local, make_fork
from tools.lab import PATIENCE, find_browser, layer_gap, open_browser, serving, slider, type_into

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Colab's machines run Linux.")

HERE = Path(__file__).parent
PYTHON = COURSE / ".colab/bin/python"  # kept from one run to the next
NAMES = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
PROJECT = [
    "helpers",
    "tools",
    "notebooks",
    "data",
    "lectern",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]


def packages():
    command = ["uv", "pip", "list", "--format=json", "--python", PYTHON]
    return {one["name"]: one["version"] for one in json.loads(subprocess.check_output(command))}


@pytest.fixture(scope="module")
def colabs_packages(missing, tensorflow_installed):
    if not shutil.which("uv"):
        missing("Colab's versions are installed with uv, which was not found.")
    make = ["uv", "venv", "--allow-existing", "--python", sys.executable, PYTHON.parents[1]]
    fill = ["uv", "pip", "install", "--exact", "--python", PYTHON, "-r", HERE / "requirements.txt"]
    for command in (make, fill):
        if (done := subprocess.run(command, cwd=COURSE, capture_output=True, text=True)).returncode:
            missing(f"Colab's versions could not be installed.\n{done.stderr}")
    return packages()


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("fork")
    with pytest.MonkeyPatch.context() as patch:
        keep_git_local(scratch, patch)
        patch.delenv("PYTHONPATH", raising=False)
        fork = make_fork(scratch, *PROJECT)
        publish("", None, True, fork)
        yield fork / "published/colab"


@pytest.fixture(scope="module")
def kernel(colabs_packages, published, tmp_path_factory):
    """A kernel in an empty folder, that has run a lesson's first cell."""
    specs, empty = tmp_path_factory.mktemp("kernels"), tmp_path_factory.mktemp("content")
    spec = {"argv": [str(PYTHON), "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (specs / "colab").mkdir()
    (specs / "colab/kernel.json").write_text(json.dumps(spec | {"env": {"IPYTHONDIR": str(specs)}}))
    finder = KernelSpecManager(kernel_dirs=[str(specs)])
    manager = KernelManager(kernel_name="colab", kernel_spec_manager=finder)
    manager.start_kernel(cwd=empty)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(PATIENCE)
        said = printed(run(client, code_of(published / NAMES[0])[0]))
        assert "gradient-descent-course" in packages(), said
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run(kernel, code):
    outputs = []

    def keep(message):
        if message["msg_type"] in ("stream", "display_data", "execute_result", "error"):
            outputs.append(message["content"])

    kernel.execute_interactive(code, output_hook=keep, timeout=5 * PATIENCE, allow_stdin=False)
    errors = [line for output in outputs for line in output.get("traceback", [])]
    assert not errors, "\n".join([code, *errors])
    return outputs


def printed(outputs, stream="stdout"):
    return "".join(output["text"] for output in outputs if output.get("name") == stream)


def code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def code_of(path):
    return [cell.source for cell in code_cells(path)]


def test_the_first_cell_adds_the_course_and_replaces_nothing(colabs_packages, kernel, published):
    now = packages()
    assert colabs_packages.items() <= now.items()
    assert now.keys() - colabs_packages.keys() == {"gradient-descent-course", "python-calamine"}
    assert len({code_of(published / name)[0] for name in NAMES}) == 1
    where = printed(run(kernel, "import helpers; print(helpers.__file__)"))
    assert where.startswith(str(PYTHON.parents[1]))


# Colab's PyTorch is a GPU build of several GB, so requirements.txt leaves it out.
@pytest.mark.parametrize("name", [name for name in NAMES if "pytorch" not in name])
def test_a_notebook_prints_the_same_and_its_controls_and_exercises_work(kernel, published, name):
    run(kernel, "%reset -f")
    cells = code_of(published / name)[1:]
    live = 0
    for code, stored in zip(cells, code_cells(NOTEBOOKS / name), strict=True):
        outputs = run(kernel, code.replace('id="", class_code=""', 'id="s1", class_code="c"'))
        assert "Warning" not in printed(outputs, "stderr")
        if not name.startswith(("homework", "project")):  # stored with no student ID
            assert printed(outputs) == printed(stored.outputs)
        live += sum(LIVE_WIDGET in output.get("data", {}) for output in outputs)
    assert live >= sum("helpers.explore." in code for code in cells)

    for exercise in re.findall(r'^helpers\.check\("(\w+)"', "\n".join(cells), re.MULTILINE):
        solution = printed(run(kernel, f"print(helpers.solution({exercise!r}).code)"))
        run(kernel, solution)
        function = re.findall(r"^def (\w+)", solution, re.MULTILINE)[-1]
        verdict = printed(run(kernel, f"print(helpers.check({exercise!r}, {function}))"))
        assert verdict.startswith("✓"), verdict
    assert int(printed(run(kernel, (HERE / "every_control.py").read_text()))) >= live


def test_running_a_cell_again_closes_its_old_explorer(kernel):
    def widgets_after_a_run():
        content = {"code": "import helpers; helpers.explore.slope([1, 2], [1, 3])", "silent": False}
        about = {"colab": {"cell_id": "one"}}
        kernel.shell_channel.send(kernel.session.msg("execute_request", content, metadata=about))
        return int(printed(run(kernel, "import ipywidgets; print(len(ipywidgets.Widget.widgets))")))

    assert widgets_after_a_run() == widgets_after_a_run() > 0


@pytest.fixture(scope="module")
def explorers(kernel, missing, tmp_path_factory):
    """A descent and a file's explorer, live in classic Notebook."""
    if find_browser() is None:
        missing("The browser tests need Chromium or Chrome, and neither was found.")
    folder = tmp_path_factory.mktemp("classic")
    lines = ["descent([1, 2, 3, 4, 5], [5, 7, 9, 11, 13])", "own_data()"]
    cells = [nbformat.v4.new_code_cell(f"import helpers\nhelpers.explore.{x}") for x in lines]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "alone.ipynb")
    command = [str(PYTHON), "-m", "notebook", "--ip=127.0.0.1"]
    with serving(command, folder, cwd=folder) as (address, token), open_browser() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 500)
        page.goto(f"{address}/notebooks/alone.ipynb?token={token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        page.wait_for_function("Jupyter.notebook.kernel.info_reply.status")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        expect(page.locator(".explorer .explorer-words")).to_have_count(2)
        yield page.locator(".explorer").all()


def test_typing_and_dragging(explorers):
    explorer = explorers[0]
    words, rate = explorer.locator(".explorer-words"), slider(explorer, "learning rate")
    type_into(rate, "0.08")
    expect(words).to_contain_text("100 steps at learning rate 0.08:")
    expect(words).to_contain_text("cost = 0.003901")
    expect(rate.locator("input")).to_have_value("")
    type_into(rate, "5")
    expect(explorer.get_by_role("alert")).to_contain_text("“5” was not used.")

    track, mouse = rate.locator(".ui-slider"), explorer.page.mouse
    assert track.evaluate("track => getComputedStyle(track, '::after').content") == '"limit"'
    rate.locator(".ui-slider-handle").hover()
    box = track.bounding_box()
    mouse.down()
    mouse.move(box["x"] + box["width"] + 5, box["y"], steps=20)
    mouse.up()
    expect(words).to_contain_text("Diverging")
    assert layer_gap(explorer) <= 0.5


def test_play_steps_through_the_run_until_a_control_moves(explorers):
    explorer = explorers[0]
    words, play = explorer.locator(".explorer-words"), explorer.locator(".widget-play button").first
    type_into(slider(explorer, "learning rate"), "0.02")
    expect(words).to_contain_text("After 100 steps at learning rate 0.02:")
    play.click()
    expect(words).to_contain_text(re.compile(r"After \d\d? steps"))
    type_into(slider(explorer, "iterations"), "500")
    expect(play).not_to_have_class(re.compile("mod-active"))
    expect(words).to_contain_text("After 500 steps")


def test_an_upload_a_corrected_one_of_the_same_name_and_a_workbook(explorers, tmp_path):
    explorer, file = explorers[1], tmp_path / "mine.csv"

    def upload(file):
        with explorer.page.expect_file_chooser() as chooser:
            explorer.locator(".widget-upload").click()
        chooser.value.set_files(file)

    for rows, line in [("1,5\n2,7\n4,11", "m = 2, b = 3,"), ("1,4\n2,7\n4,13", "m = 3, b = 1,")]:
        file.write_text(f"x,y\n{rows}\n")
        upload(file)
        expect(explorer.locator(".explorer-words")).to_contain_text(line)
    upload(COURSE / "tests/tables/three_rows.xls")
    expect(explorer.locator(".explorer-report")).to_contain_text("three_rows.xls")
    expect(explorer).not_to_contain_text("Could not use")
