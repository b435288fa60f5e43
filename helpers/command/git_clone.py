"""The instructor's clone, as git sees it. Only `push` changes it, or reaches another machine."""

import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from helpers.command.pasted_addresses import EXAMPLE, CannotPublish, Repository, read_repository


@dataclass(frozen=True)
class Fork:
    folder: Path

    @classmethod
    def around(cls, here: Path) -> "Fork":
        top = cls(here).ask("rev-parse", "--show-toplevel")
        if not top or not Path(top, "helpers", "__init__.py").is_file():
            raise CannotPublish("Run this in a git clone of your fork of the course.")
        return cls(Path(top))

    def ask(self, *question: str) -> str:
        """Git's answer, or "" if it has none."""
        try:
            answer = subprocess.run(["git", *question], cwd=self.folder, capture_output=True)
        except FileNotFoundError:
            return ""
        return "" if answer.returncode else answer.stdout.decode(errors="replace").rstrip("\n")

    def origin(self) -> Repository:
        # Git can be set to rewrite addresses, so either the written or the used one may be public.
        addresses = self.ask("config", "remote.origin.url"), self.ask("remote", "get-url", "origin")
        for address in addresses:
            with suppress(CannotPublish):
                return read_repository(address)
        raise CannotPublish(
            "This folder has no git remote called origin on GitHub or GitLab. "
            f"Add your fork's address to the command, such as {EXAMPLE}."
        )

    def branches(self) -> list[str]:
        return self.ask("branch", "--format=%(refname:lstrip=2)").splitlines()

    def files(self, *options: str) -> list[str]:
        return [name for name in self.ask("ls-files", "-z", *options).split("\0") if name]

    def uncommitted(self, apart_from: str) -> list[str]:
        changed = self.ask("diff", "HEAD", "--name-only", "-z", "--", f":(exclude){apart_from}")
        return [name for name in changed.split("\0") if name]

    def push(self, folder: str, branch: str) -> None:
        """Commit `folder` alone, and push the branch. Git talks to the instructor itself."""
        self._run("add", "--", folder)
        if self.ask("diff", "--cached", "--name-only", "--", folder):
            self._run("commit", "--quiet", "--message", "Publish the lessons", "--", folder)
        self._run("push", "origin", f"refs/heads/{branch}")

    def _run(self, *command: str) -> None:
        # Its output goes to stderr, since stdout is kept for the links.
        if subprocess.run(["git", *command], cwd=self.folder, stdout=2).returncode:
            raise CannotPublish(
                f"git {command[0]} failed, for the reason above, so nothing was published. "
                "Mend that, and run this command again."
            )
