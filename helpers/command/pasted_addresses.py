"""Read the address of a repository or of a hub, as a person pastes it.

An address may hold a password or a token. So no message repeats one, and no result keeps it.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import quote, unquote, urlsplit

from helpers.locations import COURSE

GITHUB = "github.com"
EXAMPLE = "https://github.com/OWNER/REPOSITORY"
_HOST = re.compile(
    r"""(?:[a-z+]+://)? (?:.*?@)??                          # scheme, user and password
        (?:www\.|ssh\.|altssh\.)? (github\.com|gitlab(?:\.[a-z\d-]+)+)
        (?::\d+(?=/.+/))? [:/]                              # port
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_NAME = re.compile(r"(?!\.+$)[\w.-]+", re.ASCII)
_VIEWS = ("tree", "blob", "edit", "raw", "commits")  # pages whose address goes on with a branch


class CannotPublish(ValueError):
    """Its text tells the instructor what to do."""


@dataclass(frozen=True)
class Repository:
    host: str
    path: str  # such as owner/course
    viewed: tuple[str, ...] = ()  # from the address of a page: a branch, then a folder or a file

    @property
    def address(self) -> str:
        return f"https://{self.host}/{self.path}"

    def branch(self, known: Collection[str] = ()) -> str | None:
        """The branch that the address names. A slash may be inside its name, or after it."""
        for end in range(len(self.viewed), 0, -1):
            if (name := "/".join(self.viewed[:end])) in {*known, "main", "master"}:
                return name
        if len(self.viewed) > 1 and self.viewed[1] not in {path.name for path in COURSE.iterdir()}:
            raise CannotPublish(
                "That address does not show where its branch's name ends. Run the command in a "
                "clone that has the branch, or leave out /tree or /blob and all that follows."
            )
        return self.viewed[0] if self.viewed else None


def read_repository(pasted: str) -> Repository:
    text = _unwrapped(pasted)
    found = _HOST.match(text)
    host = found[1].lower() if found else GITHUB
    path = re.split("[?#]", text[found.end() :] if found else text)[0]
    parts = [unquote(part) for part in path.rstrip("/").split("/")]
    # GitLab nests groups to any depth, and ends the project's name with /-/.
    length = 2 if host == GITHUB else len(list(takewhile(_is_not_a_page, parts)))
    names, page = parts[:length], [part for part in parts[length:] if part != "-"]
    is_view = bool(page) and page[0] in _VIEWS
    names[-1:] = [name.removesuffix(".git") for name in names[-1:]]
    if len(names) < 2 or not all(map(_NAME.fullmatch, names)) or (page and not (found or is_view)):
        raise CannotPublish(
            f"That is not the address of a repository on GitHub or GitLab, such as {EXAMPLE}."
        )
    return Repository(host, "/".join(names), tuple(page[1:]) if is_view else ())


def read_hub(pasted: str) -> str:
    """A JupyterHub's own address, from that of any of its pages."""
    text = _unwrapped(pasted)
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        server = f"{parts.hostname or ''}{f':{parts.port}' if parts.port else ''}"
    except ValueError:
        server = ""
    if not re.fullmatch(r"\w[\w.-]*(:\d+)?", server) or parts.scheme not in ("http", "https"):
        raise CannotPublish("That is not the address of a hub, such as https://hub.example.edu.")
    prefix = re.split(r"/(?:hub|user|user-redirect)(?:/|$)", parts.path)[0].rstrip("/")
    return f"{parts.scheme}://{server}{quote(unquote(prefix))}"


def _unwrapped(pasted: str) -> str:
    return pasted.strip().strip("<>\"'“”‘’")


def _is_not_a_page(part: str) -> bool:
    return part not in ("-", *_VIEWS)
