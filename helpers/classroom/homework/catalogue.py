"""Every question, by its homework, and the function that defines one."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from numpy.random import RandomState

from helpers.classroom.homework import forms
from helpers.classroom.homework.question import PROJECT, AssignmentKey, Kind, Question, Words
from helpers.records import NAME

# Each assignment's questions by name, in the order in which they were defined.
ASSIGNMENTS: dict[AssignmentKey, dict[str, Question]] = {}
HOMEWORK_METHODS = ("answer", "show", "summary")


def title_of(key: AssignmentKey) -> str:
    """Such as "homework 1" or "project"."""
    return PROJECT if key == PROJECT else f"homework {key}"


def start_name(key: AssignmentKey) -> str:
    """The name of an assignment's notebook, and of the record that holds the student's ID."""
    return title_of(key).replace(" ", "_")


def find_question(name: str) -> Question | None:
    return next((found[name] for found in ASSIGNMENTS.values() if name in found), None)


def define_question(
    homework: int | str,
    name: str,
    text: Words = "",
    *,
    title: str = "",
    deal: Callable[[RandomState], Any] | None = None,
    show: Callable[[Any], object] | None = None,
    tools: Mapping[str, Callable[..., Any]] | None = None,
    parts: Sequence[str] = (),
    choices: Sequence[str] = (),
    solve: Callable[[Any], Any] | None = None,
    tolerance: float = 0.01,
    mistakes: Mapping[str, Callable[[Any], Any]] | None = None,
    judge: Callable[[Any, Any], list[str]] | None = None,
    parts_go_together: bool = False,
    method: Words = "",
    taught_in: str = "",
    out_of: int | None = None,
    gather: Literal["figures", "picture"] | None = None,
) -> None:
    """Add a question to a homework. With `solve` it is marked for you, and without it by you.

    Call it in a module in helpers/own/. docs/questions.md has examples.

    Parameters
    ----------
    homework : int or "project"
        The homework's number. A new number makes a new homework.
    name : str
        One word, such as "next_step", that no other question has.
    text : str, or function of the problem
        The question, in Markdown.
    title : str, optional
        Its heading. By default, its name.
    deal : function of a NumPy RandomState, optional
        Returns one student's problem, such as a dict of numbers. It must take all its random
        numbers from its argument, and must not change once students have begun.
    show : function of the problem, optional
        Prints or draws more of the problem, beneath the text.
    tools : dict of functions, optional
        ``{"data": function}`` lets a student call ``homework.data()``. The function receives the
        problem, and then the student's own arguments.
    parts : list of str, optional
        The answer is a dict with these keys. Every part must be right for the mark.
    choices : list of str, optional
        The answer, or each part of it, is one of these. Otherwise it is a number.
    solve : function of the problem, optional
        Returns a right answer.
    tolerance : float, optional
        The share by which a number may miss the right one. The default is one per cent.
    mistakes : dict, optional
        ``{"what went wrong": function}``, where the function solves the problem in that wrong way.
    judge : function of the problem and an answer, optional
        For a problem with many right answers. It returns a list of sentences that say what is
        wrong, or [] if the answer is right.
    parts_go_together : bool, optional
        True if no part is right or wrong alone. The feedback then ticks none of them.
    method : str, or function of the problem, optional
        Plain text for the student's feedback: the working, or what a good answer says.
    taught_in : str, optional
        The section to reread, such as "04 · The learning rate: Four kinds of run".
    out_of : int, optional
        The most marks that a written answer can get. Without it, it is worth what you choose.
    gather : "figures" or "picture", optional
        The answer is a student's own results, or a figure with its caption. It is shown to the
        instructor, and has no mark of its own.
    """
    caller = inspect.currentframe()
    kind: Kind = gather or ("judged" if solve is not None else "written")
    question = Question(
        homework=homework,
        name=name,
        kind=kind,
        title=title or str(name).replace("_", " ").capitalize(),
        text=text,
        deal=deal,
        show=show,
        tools={} if tools is None else tools,
        parts=parts,
        choices=choices,
        solve=solve,
        tolerance=tolerance,
        known_mistakes={} if mistakes is None else mistakes,
        judge=judge,
        parts_go_together=parts_go_together,
        method=method,
        taught_in=taught_in,
        out_of=(0 if gather else 1) if out_of is None else out_of,
        has_maximum=kind == "judged" or out_of is not None,
        module=caller.f_back.f_globals.get("__name__", "") if caller and caller.f_back else "",
    )
    _check_types(question)
    _check_combination(question, has_out_of=out_of is not None)
    _check_names_are_free(question)
    ASSIGNMENTS.setdefault(homework, {})[name] = question


def _check_types(question: Question) -> None:
    """The functions are not called here, so that `import helpers` stays quick."""
    if question.homework != PROJECT and not _is_count(question.homework):
        raise TypeError('The homework comes first: its number, such as 4, or "project".')
    if not isinstance(question.name, str) or not re.fullmatch(NAME, question.name):
        raise TypeError('The question\'s name comes second: one word, such as "next_step".')
    if question.kind not in ("judged", "written", "figures", "picture"):
        raise ValueError('gather is "figures" or "picture".')
    for argument in ("deal", "show", "solve", "judge"):
        if not (getattr(question, argument) is None or callable(getattr(question, argument))):
            raise TypeError(f"{argument} is a function, with no brackets after its name.")
    for argument, words in {"text": question.text, "method": question.method}.items():
        if not (isinstance(words, str) or callable(words)):
            raise TypeError(f"{argument} is text, or a function of the problem that returns text.")
    if not isinstance(question.title, str) or not isinstance(question.taught_in, str):
        raise TypeError("title and taught_in are text.")
    for argument, names in {"parts": question.parts, "choices": question.choices}.items():
        if not isinstance(names, list | tuple) or not all(isinstance(one, str) for one in names):
            raise TypeError(f'{argument} is a list of words in quotes, such as ["up", "down"].')
        if len(set(map(forms.spelled_alike, names) if argument == "choices" else names)) < len(
            names
        ):
            raise ValueError(f"Two of the {argument} are the same.")
    for argument, named in {"tools": question.tools, "mistakes": question.known_mistakes}.items():
        if not isinstance(named, Mapping) or not all(
            isinstance(key, str) and callable(value) for key, value in named.items()
        ):
            raise TypeError(f"{argument} is a dict, with text for keys and functions for values.")
    if not isinstance(question.tolerance, int | float) or not 0 <= question.tolerance < 1:
        raise ValueError("tolerance is a share of the right answer: 0.01 is one per cent.")


def _check_combination(question: Question, has_out_of: bool) -> None:
    """Refuse an argument that would otherwise be ignored without a word."""
    if question.kind in ("figures", "picture") and question.solve:
        raise ValueError("What is gathered is not marked, so leave out either gather or solve.")
    needs_solve = {
        "judge": question.judge,
        "mistakes": question.known_mistakes,
        "choices": question.choices,
        "parts": question.parts and question.kind != "figures",
    }
    for argument, is_given in needs_solve.items():
        if is_given and not question.solve:
            raise ValueError(f"With {argument}, also give solve, which returns a right answer.")
    if question.judge and question.known_mistakes:
        raise ValueError("judge names the mistakes itself, so leave out either judge or mistakes.")
    if has_out_of and (question.kind != "written" or not _is_count(question.out_of)):
        raise ValueError("out_of is a whole number of marks, and only a written question takes it.")


def _check_names_are_free(question: Question) -> None:
    taken = find_question(question.name)
    # An instructor who is trying a question in a notebook runs its cell again and again.
    if taken and (taken.module != "__main__" or taken.homework != question.homework):
        raise ValueError(
            f"There is already a question called {question.name!r}, in {title_of(taken.homework)}. "
            "An answer is recorded by its question's name, so choose another."
        )
    others = [one for one in ASSIGNMENTS.get(question.homework, {}).values() if one is not taken]
    in_use = {*HOMEWORK_METHODS, *(tool for other in others for tool in other.tools)}
    for tool in question.tools:
        if tool in in_use or not tool.isidentifier() or tool.startswith("_"):
            raise ValueError(
                f"A tool cannot be called {tool!r}. Its name is one word, and none of these: "
                f"{', '.join(sorted(in_use))}."
            )


def _is_count(value: object) -> bool:
    return type(value) is int and value > 0
