"""Links that open a lesson on Binder, on Colab or on a JupyterHub."""

import re
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import quote, urlencode

from helpers.command.pasted_addresses import GITHUB, Repository

BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com"

Link = Callable[[str], str]  # from a notebook's file name to its address


def on_binder(repository: Repository, branch: str, folder: str) -> Link:
    source = {
        GITHUB: f"gh/{repository.path}",
        "gitlab.com": f"gl/{_one_part(repository.path)}",
    }.get(repository.host, f"git/{_one_part(repository.address + '.git')}")
    launch = f"{BINDER}/v2/{source}/{_one_part(branch)}"
    return lambda name: f"{launch}?{_query(urlpath=quote(f'lab/tree/{folder}/{name}'))}"


def on_colab(repository: Repository, branch: str, folder: str) -> Link:
    files = f"{COLAB}/github/{repository.path}/blob/{_one_part(branch)}/{folder}"
    return lambda name: f"{files}/{quote(name)}"


def on_hub(hub: str, repository: Repository, branch: str, folder: str) -> Link:
    """nbgitpuller copies the repository into a folder of the same name, and opens the lesson."""
    clone = repository.path.rpartition("/")[2]

    def link(name: str) -> str:
        page = quote(f"lab/tree/{clone}/{folder}/{name}")
        query = _query(repo=repository.address, branch=branch, urlpath=page)
        return f"{hub}/hub/user-redirect/git-pull?{query}"

    return link


def binder_list(names: Sequence[str], link: Link) -> str:
    """Markdown for a badge, and a link to each notebook."""
    badge = f"[![Open on Binder]({BINDER}/badge_logo.svg)]({link(names[0])})"
    return "\n".join([badge, "", *(f"- [{_label(name)}]({link(name)})" for name in names)])


def link_table(names: Sequence[str], services: Mapping[str, Link]) -> str:
    """Markdown with a row for each notebook, and a column for each service."""
    rows = [["Lesson", *services], ["---"] * (1 + len(services))]
    for name in names:
        rows.append([_label(name), *(f"[{on}]({link(name)})" for on, link in services.items())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _label(name: str) -> str:
    return re.sub(r"[^\w .,-]|\b_|_\b", r"\\\g<0>", name.removesuffix(".ipynb"))


def _one_part(text: str) -> str:
    return quote(text, safe="")


def _query(**fields: str) -> str:
    return urlencode(fields, safe="/:", quote_via=quote)
