"""Right and wrong answers to every exercise. They share no code with the catalogue."""

from tests.exercises.answers import costs, descents, further, stopping, tables, tapes

ANSWERS = {
    name: answers
    for module in (costs, descents, stopping, tables, further, tapes)
    for name, answers in module.ANSWERS.items()
}
NEED_TENSORFLOW = set(tapes.ANSWERS)
