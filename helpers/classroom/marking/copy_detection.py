"""Note pairs of students whose answers are more alike than chance would make them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import Any

from helpers.classroom.homework.catalogue import ASSIGNMENTS, title_of
from helpers.classroom.homework.forms import in_words, spelled_alike
from helpers.classroom.homework.question import Question
from helpers.classroom.marking.student import Student, few
from helpers.classroom.outline import wording_of
from helpers.classroom.paper import Key

# A class of 300 has 45,000 pairs, so a coincidence of one in 2**16 is to be expected in it.
BITS_OF_A_COPY, MOST_BITS_OF_AN_ANSWER = 19, 14
FEWEST_WORDS, FEWEST_WORDS_IF_CHANGED = 8, 12  # fewer can be the same by chance
SHARE_OF_WORDS = 0.75  # that a changed copy keeps, in the same order
FEWEST_OWN_PHRASES = 4  # runs of three words, shared by the pair and not by the class
LARGEST_GROUP = 50  # of students who are compared pair by pair for one answer

Pair = tuple[Student, Student]
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def note_copies(students: list[Student]) -> None:
    for key, questions in ASSIGNMENTS.items():
        authors = [student for student in students if key in student.papers]
        found = list(_same_answers(key, authors))
        for question in questions.values():
            if question.kind == "written" and authors:
                found += _same_writing(question, authors)
        others: dict[tuple[Student, str], set[str]] = defaultdict(set)
        for (first, second), words in found:
            others[first, words].add(second.name)
            others[second, words].add(first.name)
        for (student, words), names in others.items():
            student.notes.append(f"{words} in {title_of(key)} as {few(sorted(names))}.")


def _same_answers(key: Key, authors: list[Student]) -> Iterator[tuple[Pair, str]]:
    """Each student has their own problems, so the same answer to two of them is a coincidence."""
    judged = [name for name, question in ASSIGNMENTS[key].items() if question.kind == "judged"]
    bits: dict[Pair, list[float]] = defaultdict(list)
    for name in judged:
        tasks = {student: student.papers[key].answers[name] for student in authors}
        givers = defaultdict(list)
        for student, task in tasks.items():
            if task.answer is not None:
                givers[in_words(task.answer)].append(student)
        for group in givers.values():
            is_common_mistake = len(group) > _few_of(authors) and all(
                tasks[student].mistakes for student in group
            )
            if is_common_mistake:
                continue
            surprise = min(_surprise(tasks[group[0]].answer), MOST_BITS_OF_AN_ANSWER)
            right_for = {
                spelled_alike(one.papers[key].id) for one in group if not tasks[one].mistakes
            }
            if len(right_for) > 1:  # the question has few answers, and this is a usual one
                surprise = min(surprise, math.log2(len(authors) / (len(right_for) - 1)))
            for first, second in combinations(group[:LARGEST_GROUP], 2):
                is_right_for_both = not (tasks[first].mistakes or tasks[second].mistakes)
                is_one_problem = first.papers[key].ids & second.papers[key].ids
                bits[first, second].append(
                    0 if is_right_for_both and not is_one_problem else surprise
                )
    for pair, shared in bits.items():
        if sum(shared) >= BITS_OF_A_COPY:
            given = [[one.papers[key].answers[name].answer for name in judged] for one in pair]
            is_exact = given[0] == given[1]
            yield pair, f"Gave {'' if is_exact else 'nearly '}the same answers"


def _surprise(answer: Any) -> float:
    """Roughly how many bits of luck it takes for two students to give this answer apart."""
    if isinstance(answer, dict):
        is_one_guess_for_all = len(set(answer.values())) == 1
        return 1 if is_one_guess_for_all else sum(map(_surprise, answer.values()))
    if isinstance(answer, str):
        return 1.2
    digits = f"{abs(answer):.5e}".partition("e")[0].replace(".", "").rstrip("0")
    return 2 if digits in ("", "1", "5") else 2 + 3.3 * len(digits)  # 0.01 is anyone's guess


def _same_writing(question: Question, authors: list[Student]) -> Iterator[tuple[Pair, str]]:
    texts = {}
    for student in authors:
        answer = student.papers[question.homework].answers[question.name].answer
        if answer and len(words := _words(answer)) >= FEWEST_WORDS:
            texts[student] = words
    quoted = _phrases(_words(wording_of(question, authors[0].problems)))
    writers: dict[tuple[str, ...], list[Student]] = defaultdict(list)
    for student, words in texts.items():
        writers[words].append(student)
    # Each different text counts once, so that a ring of copies does not make a phrase common.
    users = defaultdict(list)
    for words, group in writers.items():
        phrases = _phrases(words) - quoted
        for phrase in phrases:
            users[phrase].append(group)
        if len(phrases) >= FEWEST_OWN_PHRASES:
            yield from ((pair, "Wrote the same words") for pair in _pairs_within(group))
    shared = Counter(
        (first[0], second[0])
        for groups in users.values()
        if len(groups) <= min(_few_of(authors), LARGEST_GROUP)
        for first, second in combinations(groups, 2)
    )
    for (first, second), count in shared.items():
        one, other = texts[first], texts[second]
        shorter = min(len(one), len(other))
        if count >= max(FEWEST_OWN_PHRASES, shorter // 4):
            blocks = SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
            kept = sum(block.size for block in blocks)
            if kept >= max(FEWEST_WORDS_IF_CHANGED, SHARE_OF_WORDS * shorter):
                for pair in ((a, b) for a in writers[one] for b in writers[other]):
                    yield pair, "Wrote nearly the same words"


def _pairs_within(group: list[Student]) -> Iterator[Pair]:
    """In a large group, everyone is paired with its first few."""
    for place, student in enumerate(group):
        yield from ((other, student) for other in group[: min(place, LARGEST_GROUP)])


def _few_of(authors: list[Student]) -> int:
    """More students than this do not copy from one another: they share a source or a habit."""
    return max(4, len(authors) // 10)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def _phrases(words: tuple[str, ...]) -> set[tuple[str, ...]]:
    return set(zip(words, words[1:], words[2:], strict=False))
