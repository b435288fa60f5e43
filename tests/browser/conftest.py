import pytest
from playwright.sync_api import expect

from tools.lab import PATIENCE, find_browser, run_all, running_lab

expect.set_options(timeout=PATIENCE * 500)


@pytest.fixture(scope="package")
def lab(tmp_path_factory, missing):
    if find_browser() is None:
        missing("The browser tests need Chromium or Chrome, and neither was found.")
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def page(lab):
    """A window the size of a slide."""
    page = lab.new_page(1280, 720)
    yield page
    lab.close(page)


@pytest.fixture
def explore(lab, page, request):
    """Run one line that makes an explorer, and return that explorer."""

    def explore(line):
        name = lab.write(f"{request.node.originalname}.ipynb", f"import helpers\n{line}")
        run_all(lab.open(page, name))
        explorer = page.locator(".explorer")
        expect(explorer.locator(".explorer-words")).to_be_visible()
        return explorer

    return explore
