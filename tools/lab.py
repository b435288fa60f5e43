"""A real JupyterLab in a real browser, for the browser tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PATIENCE = 120  # seconds
# A theme that follows the browser. The rest is as a student has it.
SETTINGS = {
    "apputils-extension/themes": '{"adaptive-theme": true}',
}


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@dataclass
class Lab:
    browser: Browser
    folder: Path
    address: str
    token: str

    def new_page(self, width: int = 1280, height: int = 900, dark: bool = False) -> Page:
        page = self.browser.new_page(
            viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light"
        )
        page.set_default_timeout(PATIENCE * 1000)
        return page

    def open(self, page: Page, name: str) -> Page:
        """Open a notebook alone, in a workspace of its own, and wait for its kernel."""
        workspace = f"{self.address}/lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/notebooks/{name}?token={self.token}")
        page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        _wait_until_idle(page)
        return page

    def write(self, name: str, *cells: str) -> str:
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(
            cells=list(map(nbformat.v4.new_code_cell, cells)), metadata={"kernelspec": kernel}
        )
        nbformat.write(notebook, self.folder / "notebooks" / name)
        return name

    def close(self, page: Page) -> None:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()
        # jupyterlab-deck remembers that it was presenting, and the next page would open as slides.
        shutil.rmtree(self.folder.parent / "settings" / "@deathbeds", ignore_errors=True)


@contextmanager
def running_lab(scratch: Path) -> Iterator[Lab]:
    """Start the course's own command on a folder in `scratch`, apart from the user's settings."""
    for name, text in SETTINGS.items():
        file = scratch / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    folder = scratch / "course"
    command = [sys.executable, "-c", "from helpers.command.launch import main; main()", str(folder)]
    options = ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with serving([*command, *options], scratch) as (address, token), open_browser() as browser:
        yield Lab(browser, folder, address, token)


@contextmanager
def serving(
    command: list[str], scratch: Path, cwd: Path | None = None
) -> Iterator[tuple[str, str]]:
    """Start a Jupyter server that keeps its settings in `scratch`. Give its address and token."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    token = secrets.token_hex(16)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
    environment = {name: str(scratch / name) for name in private} | {
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTER_TOKEN": token,
    }
    log = scratch / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, f"--port={port}", "--no-browser", "--allow-root"],
            cwd=cwd,
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        ) as server,
    ):
        try:
            _wait_for_server(server, log)
            yield f"http://127.0.0.1:{port}", token
        finally:
            server.terminate()


@contextmanager
def open_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_browser(), args=["--disable-gpu", "--disable-quic"]
        )


def command(page: Page, name: str) -> None:
    """Do what a menu item does."""
    page.evaluate("window.done = false")
    page.evaluate("name => { jupyterapp.commands.execute(name).then(() => done = true) }", name)
    page.wait_for_function("done")


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")
    _wait_until_idle(page)
    page.wait_for_function("!document.body.innerText.includes('Loading widget')")


def wait_for_script(explorer: Locator) -> None:
    """Wait until the script that keeps this explorer's frames in the page is running."""
    explorer.page.wait_for_function(
        """explorer => [...(window.explorerFrames?.explorers ?? [])].some(
            name => explorer.querySelector(`.${name}-picture`))""",
        arg=explorer.element_handle(),
    )


def bring_into_view(part: Locator) -> None:
    """Go to the cell that holds `part`. JupyterLab does not lay out cells that are out of view."""
    part.page.wait_for_function(
        """part => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const index = notebook.widgets.findIndex(cell => cell.node.contains(part));
            const top = part.getBoundingClientRect().top;
            const arrived = notebook.activeCellIndex === index && top > 0 && top < innerHeight;
            if (!arrived) {
                notebook.activeCellIndex = index;
                notebook.scrollToItem(index, "center").catch(() => {});
            }
            return arrived && part.checkVisibility({contentVisibilityAuto: true});
        }""",
        arg=part.element_handle(),
        polling=300,
    )


def slider(scope: Page | Locator, name: str) -> Locator:
    return scope.locator(f".number-box:has(label:text-is('{name}'))")


def type_into(control: Locator, text: str) -> None:
    """Click the number and type, a key at a time, as the lessons tell a student to."""
    control.locator("input").click()
    control.page.keyboard.type(f"{text}\n")


def layer_gap(explorer: Locator) -> float:
    """How many pixels the marks lie off their backdrop, at the worst edge. Infinite if hidden.

    Each redraw replaces a layer, so both are found and measured in one turn of the browser.
    """
    return explorer.evaluate(
        """explorer => {
            const layers = [...explorer.querySelectorAll(".explorer-layer")];
            const [backdrop, marks] = layers.map(layer => layer.getBoundingClientRect());
            const gaps = ["left", "top", "right", "bottom"].map(e => marks[e] - backdrop[e]);
            return backdrop.width ? Math.max(...gaps.map(Math.abs)) : Infinity;
        }"""
    )


def _wait_until_idle(page: Page) -> None:
    kernel = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'")


def _wait_for_server(server: "subprocess.Popen[bytes]", log: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while "is running at" not in log.read_text(errors="replace"):
        if server.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"Jupyter did not start:\n{log.read_text(errors='replace')}")
        time.sleep(0.1)
