"""Read the command line. By default, copy the lessons and start JupyterLab on them."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path

from helpers.classroom.marking.hand_ins import Refused
from helpers.classroom.progress import progress
from helpers.command import marks, resuming
from helpers.command.copying import DamagedLesson, copy_missing, read_lesson
from helpers.command.pasted_addresses import CannotPublish
from helpers.command.publishing import Publication, binder_links, publish
from helpers.command.selection import missing_prerequisites
from helpers.locations import NOTEBOOKS
from helpers.tables.reader import MAX_BYTES

NAME = "gradient-descent-course"


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may not fit the output's encoding
        sys.stdout.reconfigure(errors="replace")
    options, for_jupyter = parse(sys.argv[1:])
    try:
        if options.links is not None:
            announce(binder_links(options.links, Path.cwd()))
        elif options.publish is not None:
            announce(publish(options.publish, options.hub, options.push, Path.cwd()))
        elif options.handouts:
            from helpers.command.handouts import write_handouts  # nbconvert is slow to load

            print(write_handouts(NOTEBOOKS, Path("handouts")))
        elif options.mark is not None:
            print(marks.run(options))
        else:
            open_course(resuming.find_folder(options.folder, Path.cwd()), for_jupyter)
    except (CannotPublish, DamagedLesson, Refused) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Could not finish. {error.strerror}: {error.filename or Path.cwd()}")


def announce(publication: Publication) -> None:
    """Only the links go to stdout, so that `> links.md` saves them alone."""
    print(publication.links, flush=True)
    print("", *publication.remarks, sep="\n", file=sys.stderr)


def open_course(folder: Path, for_jupyter: list[str]) -> None:
    try:
        copied = copy_missing(folder)
    except OSError as error:
        sys.exit(f"Could not copy the lessons into {folder}: {error.strerror}.")
    print(f"Your copy of the course is in {folder} (new files: {len(copied)}).", flush=True)
    if any(path.suffix == ".ipynb" for path in copied):  # and not again at every start
        notebooks = {path.name: read_lesson(path) for path in NOTEBOOKS.glob("*.ipynb")}
        for warning in missing_prerequisites(notebooks):
            print(warning, flush=True)
    print(progress(folder / "notebooks"), flush=True)
    lessons = list(resuming.copied_lessons(folder))
    if news := resuming.news_of_editions(lessons):
        print(news, flush=True)
    if in_hand := resuming.lesson_in_hand(lessons):
        print(
            f"Opening {in_hand.name}, where you were working. Click the cell that you had reached, "
            "and choose Run > Run All Above Selected Cell.",
            flush=True,
        )
    first = min((path.name for path in NOTEBOOKS.glob("*.ipynb")), default="")
    start_jupyterlab(folder, in_hand.name if in_hand else first, for_jupyter)


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Return our own options, and the rest, which are JupyterLab's."""
    parser = argparse.ArgumentParser(
        prog=NAME,
        description="Copy the lessons into FOLDER and open them in JupyterLab. "
        "A file that is already there is never overwritten.",
        epilog="Other options, such as --no-browser or --port 8890, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        metavar="FOLDER",
        help="where your work is kept (default: the copy that you are in, or my-course)",
    )
    _add_options_for_instructors(parser)
    parser.add_argument("--version", action="version", version=f"{NAME} {version(NAME)}")
    options, rest = parser.parse_known_args(arguments)
    if rest:
        options, rest = parser.parse_known_args(_with_values_attached(arguments))
    if any(not argument.startswith("-") for argument in rest):
        parser.error("give one FOLDER. If its name has a space, put it in quotes.")
    if options.publish is None and (options.hub is not None or options.push):
        parser.error("--hub and --push go with --publish.")
    if (options.publish is not None or options.handouts) and (options.folder or rest):
        parser.error(
            "--publish and --handouts take no FOLDER, and none of JupyterLab's options. "
            "An address goes straight after --publish."
        )
    if problem := marks.misuse(options, has_other_arguments=bool(options.folder or rest)):
        parser.error(problem)
    return options, rest


def _add_options_for_instructors(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for instructors, in place of opening the lessons")
    jobs = group.add_mutually_exclusive_group()
    jobs.add_argument(
        "--publish",
        nargs="?",
        const="",
        metavar="REPOSITORY",
        help="write students' copies into published/, and print their links for Binder, Colab "
        "and a hub (default: for the git remote)",
    )
    group.add_argument("--hub", metavar="ADDRESS", help="with --publish: your JupyterHub")
    group.add_argument(
        "--push", action="store_true", help="with --publish: commit published/, and push the branch"
    )
    jobs.add_argument(
        "--links",
        nargs="?",
        const="",
        metavar="REPOSITORY",
        help="print links for Binder alone, and write nothing",
    )
    jobs.add_argument(
        "--handouts",
        action="store_true",
        help="write pages to print, with and without the answers, into handouts/",
    )
    marks.add_options(jobs, group)


def _with_values_attached(arguments: list[str]) -> list[str]:
    """Turn ``--port 8890`` into ``--port=8890``, so that 8890 is not taken for the folder."""
    from jupyterlab.labapp import LabApp  # slow to load, and the instructor's jobs do without it

    switches = {"h", "help", "help-all", "version", "push", "handouts"}
    for names in LabApp.flags:
        switches.update([names] if isinstance(names, str) else names)
    joined: list[str] = []
    for argument in arguments:
        last = joined[-1] if joined else ""
        wants_value = last.startswith("-") and "=" not in last and last.lstrip("-") not in switches
        if wants_value and not argument.startswith("-"):
            joined[-1] = f"{last}={argument}"
        else:
            joined.append(argument)
    return joined


def start_jupyterlab(folder: Path, lesson: str, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    ours = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/notebooks/{lesson}",
    }
    given = {option.partition("=")[0] for option in options}
    defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
    server = LabApp.initialize_server(argv=[*defaults, *options])
    # An upload in lesson 11 travels as one message. A file somewhat past the reader's limit
    # has to arrive too, to be refused with a reason.
    server.web_app.settings.setdefault("websocket_max_message_size", 4 * MAX_BYTES)
    server.start()
