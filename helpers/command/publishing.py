"""--publish and --links: from an instructor's fork to links that open its lessons."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from helpers.command import editions, links
from helpers.command.colab import for_colab
from helpers.command.copying import Notebook, as_bytes, read_lesson, student_copies
from helpers.command.editions import FOR_COLAB, PUBLISHED
from helpers.command.git_clone import Fork
from helpers.command.pasted_addresses import (
    GITHUB,
    CannotPublish,
    Repository,
    read_hub,
    read_repository,
)
from helpers.command.selection import loose_ends
from helpers.files import write_whole
from helpers.locations import NOTEBOOKS

OWN = "helpers/own"


@dataclass(frozen=True)
class Publication:
    links: str  # Markdown, to paste
    remarks: list[str]  # for the instructor


def binder_links(address: str, here: Path) -> Publication:
    """Binder needs no copies, because it runs the file postBuild, which makes them in place."""
    fork = Fork(here)
    repository = read_repository(address) if address else fork.origin()
    link = links.on_binder(repository, repository.branch(fork.branches()) or "HEAD", "notebooks")
    names = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
    return Publication(links.binder_list(names, link), ["For Colab and a hub too, use --publish."])


def publish(address: str, hub: str | None, push: bool, here: Path) -> Publication:
    """Write the students' copies into the fork, push them if asked, and give their links."""
    fork = Fork.around(here)
    repository = read_repository(address) if address else fork.origin()
    branch = _branch(fork, repository)
    services = _services(repository, branch, hub)
    if push:
        _check_ready_to_push(fork, repository)

    paths = _known_notebooks(fork)
    lessons = student_copies(paths)
    _check_imports(fork, lessons)
    changed = {
        second_name: lesson
        for name, lesson in lessons.items()
        if (second_name := editions.new_edition(fork, name, lesson))
    }
    copies = {f"{PUBLISHED}/{name}": lesson for name, lesson in (lessons | changed).items()}
    if link := services.get("Colab"):
        for name, lesson in lessons.items():
            copies[f"{FOR_COLAB}/{name}"] = for_colab(lesson, repository, branch, link)
    _write(fork.folder, copies)
    withdrawn = editions.withdraw_copies(fork.folder, kept=lessons)
    if push:
        fork.push(PUBLISHED, branch)

    remarks = [
        *loose_ends({path.name: read_lesson(path) for path in paths}),
        *withdrawn,
        *_left_out(fork, services),
        *(_news(name, services) for name in changed),
    ]
    if push:
        remarks.append(
            f"Pushed {branch} to {repository.address}. If that is public, the links work now."
        )
    else:
        remarks.append(
            f"Wrote the students' copies in {fork.folder / PUBLISHED}. Nothing has been sent: "
            f"the links work once you commit that folder, and push it to {repository.address}."
            + (" Adding --push does both." if _is_origin(fork, repository) else "")
        )
    return Publication(links.link_table(list(lessons), services), remarks)


def _branch(fork: Fork, repository: Repository) -> str:
    branch = fork.ask("branch", "--show-current")
    if not re.fullmatch(r"\w[\w./-]*", branch):  # it goes into a command, in Colab's first cell
        raise CannotPublish(
            "Switch to the branch to publish. Its name may have only letters, digits and . _ - /"
        )
    if repository.branch(fork.branches()) not in (None, branch):
        raise CannotPublish(
            f"That address is of another branch than {branch}, which this clone is on. "
            "Switch to it, or leave out /tree or /blob and all that follows."
        )
    return branch


def _services(repository: Repository, branch: str, hub: str | None) -> dict[str, links.Link]:
    services = {"Binder": links.on_binder(repository, branch, PUBLISHED)}
    if repository.host == GITHUB:
        services["Colab"] = links.on_colab(repository, branch, FOR_COLAB)
    if hub is not None:
        services["Hub"] = links.on_hub(read_hub(hub), repository, branch, PUBLISHED)
    return services


def _is_origin(fork: Fork, repository: Repository) -> bool:
    try:
        return fork.origin().address.lower() == repository.address.lower()
    except CannotPublish:
        return False


def _unsent(fork: Fork) -> list[str]:
    """The instructor's own modules that git has not been given."""
    return fork.files("--others", "--exclude-standard", "--", f"{OWN}/*.py")


def _check_ready_to_push(fork: Fork, repository: Repository) -> None:
    if not _is_origin(fork, repository):
        raise CannotPublish(
            "--push sends to this clone's origin, which is not the address that you gave. "
            "Leave out --push, and push it yourself."
        )
    if waiting := [*fork.uncommitted(apart_from=PUBLISHED), *_unsent(fork)]:
        raise CannotPublish(
            "Commit your own changes first, so that the links lead to the course as you have it:"
            + "".join(f"\n  {name}" for name in waiting)
        )


def _known_notebooks(fork: Fork) -> list[Path]:
    """Only notebooks that git has been given. Another may be a draft, or an exam's answers."""
    names = _notebooks_among(fork.files())
    paths = [path for name in names if (path := fork.folder / "notebooks" / name).exists()]
    if not paths:
        raise CannotPublish("Git knows of no lesson in notebooks/.")
    return paths


def _check_imports(fork: Fork, lessons: dict[str, Notebook]) -> None:
    """A module beside the notebooks cannot follow them: on Colab, each arrives alone."""
    for module in (fork.folder / "notebooks").glob("*.py"):
        imports = re.compile(rf"^ *(import|from) +{re.escape(module.stem)}\b", re.MULTILINE)
        for name, lesson in lessons.items():
            if any(imports.search("".join(cell["source"])) for cell in lesson["cells"]):
                raise CannotPublish(
                    f"{name} imports notebooks/{module.name}, which a link would not bring. Move "
                    f"it into {OWN}/. If it only defines exercises, delete the line that imports "
                    f"it. Otherwise, write: from helpers.own import {module.stem}"
                )


def _notebooks_among(files: list[str]) -> list[str]:
    paths = map(PurePosixPath, files)
    return sorted(p.name for p in paths if p.suffix == ".ipynb" and str(p.parent) == "notebooks")


def _write(folder: Path, copies: dict[str, Notebook]) -> None:
    editions.refuse_to_replace_work([folder / name for name in copies])
    if not (rule := folder / PUBLISHED / ".gitattributes").exists():
        write_whole(rule, editions.NEVER_MERGE)
    for name, notebook in copies.items():
        write_whole(folder / name, as_bytes(notebook))


def _left_out(fork: Fork, services: dict[str, links.Link]) -> list[str]:
    unknown = _notebooks_among(fork.files("--others", "--exclude-standard"))
    remarks = [f"Left out notebooks/{name}, until you add it with git." for name in unknown]
    remarks += [f"Left out {name}, until you add it with git." for name in _unsent(fork)]
    if "Hub" in services and len(fork.files("--", OWN)) > 1:
        remarks.append(f"After each change in {OWN}/, install your fork on the hub again.")
    if "Colab" not in services:
        remarks.append("There are no Colab links, because Colab opens only what is on GitHub.")
    if "Hub" not in services:
        remarks.append("For links to a JupyterHub too, add --hub and its address.")
    return remarks


def _news(name: str, services: dict[str, links.Link]) -> str:
    link = f": {services['Hub'](name)}" if "Hub" in services else "."
    return (
        f"Students on a hub who have begun this lesson keep their copy. Send them to {name}{link}"
    )
