"""Settings shared by the tests and by nbval, which runs the notebooks as tests."""

import importlib.util
import os

import pytest

HOW_TO_INSTALL = {
    "tensorflow": "run with `uv run --all-extras pytest`, on Python 3.14 or earlier.",
    "torch": "run `uv pip install torch --torch-backend cpu`.",
}
NOTEBOOK_NEEDS = {"10_tensorflow.ipynb": "tensorflow", "19_pytorch.ipynb": "torch"}

# Two test processes would otherwise each start a thread for every core.
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")

collect_ignore = ["tests/course/first_edition", "tests/course/second_edition"]


def skip_outside_ci(reason):
    """A student may lack a large tool. Under CI, its absence must not hide a test."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def need(package):
    if importlib.util.find_spec(package) is None:
        skip_outside_ci(f"{package} is not installed: {HOW_TO_INSTALL[package]}")


@pytest.fixture(scope="session")
def tensorflow_installed():
    need("tensorflow")


@pytest.fixture(scope="session")
def tensorflow(tensorflow_installed):
    return importlib.import_module("tensorflow")


@pytest.fixture(scope="session")
def torch_installed():
    need("torch")


@pytest.fixture(scope="session")
def torch(torch_installed):
    return importlib.import_module("torch")


@pytest.fixture(scope="session")
def missing():
    """Call this with a reason when something that a test needs is not on the machine."""
    return skip_outside_ci


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """Share the whole suite between two cores, a file at a time. `-n 0` keeps it on one."""
    whole_suite = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    undecided = config.getoption("numprocesses", 0) is None and not config.option.usepdb
    if whole_suite and undecided and not hasattr(config, "workerinput"):
        config.option.numprocesses = 2
    if config.getoption("numprocesses", 0):
        config.option.dist = "loadfile"  # a notebook's cells need one kernel, and their order


def pytest_configure(config):
    # In pyproject.toml, this path would be taken from the folder that pytest is run in.
    config.option.nbval_sanitize_with = str(config.rootpath / "tests" / "nbval.cfg")


def pytest_collectstart(collector):
    # An SVG differs between Matplotlib releases. The text beneath it is still compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


def pytest_runtest_setup(item):
    if item.path.name in NOTEBOOK_NEEDS:
        need(NOTEBOOK_NEEDS[item.path.name])
