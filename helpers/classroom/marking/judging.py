"""Turn each student's files into marks, and into notes on whatever a person should look at."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

from helpers.classroom.homework.catalogue import title_of
from helpers.classroom.homework.forms import spelled_alike
from helpers.classroom.marking.class_checks import check_class_codes, check_ids, check_what_was_set
from helpers.classroom.marking.class_list import ClassList, read_class_list
from helpers.classroom.marking.copy_detection import note_copies
from helpers.classroom.marking.earlier_gradebooks import History
from helpers.classroom.marking.folders import ids_in, ids_of_others
from helpers.classroom.marking.hand_ins import HandIn, Refused, read_hand_ins
from helpers.classroom.marking.owners import distinct_names, find_owners
from helpers.classroom.marking.spreadsheets import id_key
from helpers.classroom.marking.student import Marking, Student, few
from helpers.classroom.marking.typed_marks import correct_ids
from helpers.classroom.paper import Key, Paper
from helpers.classroom.saved import keep_better


def mark(
    source: Path,
    tell: Callable[[int, int], None] = lambda done, of: None,
    class_list: Path | None = None,
    class_codes: Sequence[str] = (),
    history: History | None = None,
) -> Marking:
    """Mark a folder or a zip. `tell` hears how many of how many files have been read."""
    files = read_hand_ins(source, tell)
    if not any(file.is_work for file in files):
        raise Refused(f"There are no notebooks in {source}.")
    if class_list and source.is_dir():
        place = class_list.resolve()
        for file in files:
            if source.resolve() / file.path == place:
                file.skipped = "is the class list"
    owners, set_aside = find_owners(files, source.resolve().name)
    students = [Student(*named) for named in zip(distinct_names(owners), owners, strict=True)]
    others_ids = ids_of_others([owner.ids for owner in owners])
    for student in students:
        _take_papers(student, others_ids)
    correct_ids(history or History(), students)
    listed = ClassList(read_class_list(class_list, ids_in(files))) if class_list else None
    if listed:
        listed.identify(students)
    students = _with_strays_joined(students)
    for student in students:
        _note_bad_files(student)
        _take_exercises(student)
    marking = Marking(students, set_aside)
    check_what_was_set(marking)
    if listed:
        _add_absent(marking, listed.check(students))
    check_ids(students)
    check_class_codes(students, class_codes)
    for student in students:
        for paper in student.papers.values():
            _judge(student, paper)
    note_copies(students)
    return marking


def _with_strays_joined(students: list[Student]) -> list[Student]:
    """Files with no ID in them go to the student whose ID the instructor typed in their row."""
    strays = [s for s in students if s.corrected_id and not (s.typed_id or s.papers or s.label)]
    rows = [student for student in students if student not in strays]
    for stray in strays:
        holders = [student for student in rows if id_key(student.id) == id_key(stray.id)]
        if len(holders) == 1:
            holders[0].owner.files += stray.owner.files
        else:
            rows.append(stray)
    return sorted(rows, key=students.index) if strays else rows


def _add_absent(marking: Marking, absent: list[Student]) -> None:
    names = Counter(student.name for student in [*marking.students, *absent])
    for student in absent:
        if names[student.name] > 1:
            student.name += f" ({student.listed_id or 'class list'})"
    marking.students += absent
    marking.students.sort(key=lambda student: student.name.casefold())


def _note_bad_files(student: Student) -> None:
    files = student.owner.files
    student.notes += [f"Not marked: {f.path.name} {f.problem}." for f in files if f.problem]
    if not any(file.is_work for file in files):
        names = few(file.path.name for file in files)
        student.notes.append(f"Handed in no notebook{f', only {names}' if names else ''}.")


def _take_papers(student: Student, others_ids: set[str]) -> None:
    copies: dict[Key, list[tuple[HandIn, Paper]]] = defaultdict(list)
    for file in student.owner.files:
        for paper in file.papers:
            if paper.is_begun:
                copies[paper.key].append((file, paper))
    for key, every in copies.items():
        # A friend's notebook may lie beside the student's own.
        own = [one for one in every if spelled_alike(one[1].typed_id) not in others_ids] or every
        times = [file.label.time if file.label else "" for file, _ in own]
        last = [one for one, time in zip(own, times, strict=True) if time == max(times)]
        contenders = last if all(times) else own
        file, paper = max(contenders, key=lambda one: one[1].last_run)
        student.papers[key] = paper
        student.marked_from.append(file)
        if len(paper.ids) > 1:
            student.disputed.add(key)
        ids = sorted({spelled_alike(other.typed_id) for _, other in contenders} - {""})
        if len(ids) > 1:
            student.dispute(key, f"the copies have different IDs ({few(ids)})")
        if len(every) > 1:
            which = "handed in" if len(contenders) < len(own) else "run"
            which = f"was {which} last" if len(own) > 1 else "does not have another student's ID"
            student.notes.append(
                f"Handed in {len(every)} times: {title_of(key)} "
                f"({few(one.path.name for one, _ in every)}). "
                f"The one that {which} counts: {file.path.name}."
            )


def _take_exercises(student: Student) -> None:
    copies = defaultdict(list)
    for file in student.owner.files:
        checks = [task for task in file.saved.work if task.kind == "check"] if file.saved else []
        if any(task.state != "untried" for task in checks):
            copies[file.title].append(file.path.name)
            student.marked_from += [] if file in student.marked_from else [file]
            for task in checks:
                keep_better(student.exercises, task.name, task)
    student.notes += [
        f"Handed in {len(names)} times: {title} ({few(names)}). "
        "The better try at each exercise counts."
        for title, names in copies.items()
        if len(names) > 1
    ]


def _judge(student: Student, paper: Paper) -> None:
    """Deal the student's problems again, and find the mistakes in each recorded answer."""
    for name, task in paper.answers.items() if paper.id else ():
        question = paper.questions[name]
        try:
            problem = question.problem(paper.id, paper.class_code)
            if question.kind == "judged" and task.answer is not None:
                task.mistakes = {words: words for words in question.mistakes(problem, task.answer)}
        except Exception as error:  # an instructor's own question can fail for one ID
            task.state, task.remark = "doubtful", f"the question's own code failed: {error!r}"
            continue
        student.problems[name] = problem
        if question.kind == "judged" and task.state == "answered":
            task.state = "wrong" if task.mistakes else "right"
