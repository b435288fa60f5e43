"""Binder links for a published copy of the course."""

import re
import subprocess

from helpers.locations import NOTEBOOKS

BINDER = "https://mybinder.org"
ADDRESS = re.compile(
    r"""
    (?: (?:[a-z+]+://)? (?:.*@)?                            # scheme, user and password
        (?:www\.|ssh\.)? (?P<host>github|gitlab)\.com
        (?::\d+(?=/.+/))? [:/]                              # port
    )?
    (?P<path> [\w-]+ (?:/[\w.-]+?)+? ) (?:\.git)? /?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def binder_links(repository: str | None) -> str:
    """Markdown for the badge and a link to each lesson. By default, for the git remote."""
    launch = f"{BINDER}/v2/{_binder_name(repository or _git_remote())}/HEAD"
    links = {
        lesson.stem: f"{launch}?urlpath=lab/tree/notebooks/{lesson.name}"
        for lesson in sorted(NOTEBOOKS.glob("*.ipynb"))
    }
    badge = f"[![Open on Binder]({BINDER}/badge_logo.svg)]({next(iter(links.values()))})"
    return "\n".join([badge, "", *(f"- [{name}]({link})" for name, link in links.items())])


def _binder_name(address: str) -> str:
    # An address may hold a password or a token, so no message repeats it.
    if found := ADDRESS.fullmatch(address.strip()):
        if (found["host"] or "").lower() == "gitlab":
            return f"gl/{found['path'].replace('/', '%2F')}"
        if found["path"].count("/") == 1:
            return f"gh/{found['path']}"
    raise ValueError(
        "That is not the address of a repository on github.com or gitlab.com. "
        "Give one such as: --links https://github.com/OWNER/REPOSITORY"
    )


def _git_remote() -> str:
    try:
        return subprocess.run(
            ["git", "remote", "get-url", "origin"], capture_output=True, text=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        raise ValueError(
            "This folder has no git remote called origin. "
            "Give the address: --links https://github.com/OWNER/REPOSITORY"
        ) from None
