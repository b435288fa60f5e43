"""A lesson as Colab needs it: it arrives there alone, on a machine that lacks the course."""

import re
from copy import deepcopy
from urllib.parse import quote, unquote, urljoin

from helpers.command.copying import Notebook, stamped
from helpers.command.links import Link
from helpers.command.pasted_addresses import Repository

# Without --no-deps, pip would replace Colab's ipywidgets and Matplotlib, and add JupyterLab.
FIRST_CELL = """\
# Run this cell first, each time that you connect. It installs the course.
# To keep your work, choose File > Save a copy in Drive.
%pip install --quiet --no-deps python-calamine git+{address}@{branch}"""
MENUS = {
    "Run ▸ Run All Above Selected Cell": "Runtime ▸ Run before",
    "Run ▸ Run All Cells": "Runtime ▸ Run all",
    "Run ▸ Run Selected Cell and All Below": "Runtime ▸ Run cell and below",
}
ALONE = "# On Colab, each notebook is alone, so this cannot see your saved work.\n"
_RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)([^)\s#]+)(#[^)\s]*)?(?=\))")
_CODE_OR_LINK = re.compile(rf"(?s:```.*?```)|`[^`\n]*`|{_RELATIVE_LINK.pattern}")


def for_colab(lesson: Notebook, repository: Repository, branch: str, link: Link) -> Notebook:
    """Add the cell that installs the course, and give every link its full address."""
    folder = f"{repository.address}/raw/{quote(branch)}/notebooks/"

    def in_full(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        name = unquote(found[1]).removeprefix("./")
        is_lesson = name.endswith(".ipynb") and "/" not in name
        return link(name) if is_lesson else urljoin(folder, found[0])

    notebook = deepcopy(lesson)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            source = _CODE_OR_LINK.sub(in_full, source)
            for ours, theirs in MENUS.items():
                source = source.replace(ours, theirs)
        elif "helpers.progress()" in source:
            source = ALONE + source
        cell["source"] = source.splitlines(keepends=True)
    install = FIRST_CELL.format(address=repository.address, branch=branch)
    first: Notebook = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    identity = {"id": "install-the-course"} if notebook["nbformat_minor"] >= 5 else {}
    notebook["cells"].insert(0, first | identity | {"source": install.splitlines(keepends=True)})
    return stamped(notebook)
