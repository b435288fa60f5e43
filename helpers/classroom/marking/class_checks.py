"""Find what shows only beside the rest of the class: missing work, shared IDs and odd codes."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from helpers.classroom.homework.catalogue import ASSIGNMENTS, title_of
from helpers.classroom.homework.forms import spelled_alike
from helpers.classroom.marking.student import MOST_NAMED, Marking, Student, few


def check_what_was_set(marking: Marking) -> None:
    """What most students worked in was set. One who hands in a whole folder has much else."""
    workers = [student for student in marking.students if student.marked_from]
    papers = Counter(key for student in workers for key in student.papers)
    titles = Counter(title for one in workers for title in {f.title for f in one.marked_from})
    by_most = [key for key in ASSIGNMENTS if 2 * papers[key] > len(workers)]
    commonest = max(ASSIGNMENTS, key=lambda key: papers[key])
    has_main_lesson = 2 * max(titles.values(), default=0) > len(workers)
    marking.was_set = by_most or ([commonest] if papers and not has_main_lesson else [])
    for student in marking.students:
        worked_in = {file.title for file in student.marked_from}
        untouched = [f for f in student.owner.files if f.saved and f.title not in worked_in]
        due = [file for file in untouched if 2 * titles[file.title] >= max(len(workers), 1)]
        blank = due or ([] if worked_in else untouched)
        if blank:
            was_run = any(file.saved and file.saved.has_outputs for file in blank)
            how = "" if was_run else ", saved without outputs"
            student.notes.append(
                f"Nothing was attempted in {few(f.path.name for f in blank)}{how}."
            )
        handed_in = {paper.key for file in blank for paper in file.papers} | set(student.papers)
        missing = [title_of(key) for key in marking.was_set if key not in handed_in]
        if not marking.was_set:
            present = worked_in | {file.title for file in blank}
            missing = [t for t in titles if 2 * titles[t] > len(workers) and t not in present]
        if missing and worked_in:
            lessons = [file.title for file in student.marked_from if not file.papers]
            sent = few([*map(title_of, student.papers), *dict.fromkeys(lessons)])
            student.notes.append(f"Handed in {sent}, but not {few(missing)}, as the class did.")


def check_ids(students: list[Student]) -> None:
    sharing = defaultdict(list)
    ids = {student: _ids(student) for student in students}
    for student, own in ids.items():
        for one in own:
            sharing[one].append(student)
    for student, own in ids.items():
        others = {s for one in own for s in sharing[one][: MOST_NAMED + 2] if s is not student}
        alike = defaultdict(list)
        for other in sorted(others, key=lambda other: other.name):
            alike[_how_id_is_shared(student, other)].append(other.name)
        student.notes += [words.format(few(names)) for words, names in alike.items()]
        used = {spelled_alike(paper.id) for paper in student.papers.values()} - {""}
        if len(used) > 1:
            student.notes.append(f"Used two IDs: {few(sorted(used))}.")


def _how_id_is_shared(student: Student, other: Student) -> str:
    """A note for `student`, with a gap for the other's name."""
    own, others = spelled_alike(student.id), spelled_alike(other.id)
    if own == others:
        return "Has the same ID as {}."
    if others in _ids(student):
        return "Ran the homework with the ID of {}."
    if own in _ids(other):
        return "{} ran the homework with this student's ID."
    return "Ran the homework with the same wrong ID as {}."


def _ids(student: Student) -> set[str]:
    used = [paper.id for paper in student.papers.values()]
    return set(map(spelled_alike, [student.id, *used])) - {""} if student.papers else set()


def check_class_codes(students: list[Student], given: Sequence[str]) -> None:
    """An answer made with another code, such as last term's, is for other problems."""
    for key in ASSIGNMENTS:
        papers = {one: one.papers[key] for one in students if key in one.papers}
        codes = Counter(spelled_alike(p.class_code) for p in papers.values() if p.class_code)
        commonest = [code for code in codes if codes[code] == max(codes.values())]
        accepted = list(map(spelled_alike, given)) or (commonest if len(commonest) == 1 else [])
        for paper in papers.values():
            code = spelled_alike(paper.class_code)
            if not code or code in accepted:
                continue
            if given:
                paper.doubt(f"it has the class code {code}, and not {' or '.join(accepted)}")
            else:
                others = few(other for other in commonest if other != code)
                paper.doubt(
                    f"it has the class code {code}, where others have {others} "
                    "(--class-code says which codes to accept)"
                )
