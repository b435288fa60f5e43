"""What a homework notebook uses: it shows a student their problems, and records their answers."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display

from helpers.classroom.homework import forms, questions
from helpers.maths.inputs import Array, as_number, as_positive
from helpers.plots.output import show
from helpers.plots.style import DATA, FAINT, INK, LINE, MINIMUM, PATH
from helpers.records import new_record

NO_ID = "Type your ID and your class's code in the first cell, and run every cell again."


@dataclass(frozen=True, repr=False)
class Receipt:
    """Says whether something was recorded, and never whether it is right."""

    heading: str
    text: str
    colour: str
    record: str = ""

    def __repr__(self) -> str:
        return f"{self.heading} {self.text}"

    def _repr_html_(self) -> str:
        return (
            f'{self.record}<div class="mathjax_ignore tex2jax_ignore" style="border-left:6px solid '
            f'{self.colour};padding:6px 12px;max-width:60em;white-space:pre-wrap">'
            f"<b>{escape(self.heading)}</b> {escape(self.text)}</div>"
        )


class Homework:
    """One student's problems. `helpers.homework` makes it."""

    def __init__(self, number: int, student_id: str, class_code: str) -> None:
        self._number, self._id, self._class = number, student_id, class_code
        self._questions = questions.HOMEWORK[number]
        self._recorded: set[str] = set()

    def __repr__(self) -> str:
        return f"Homework {self._number}, for {self._id or 'nobody yet'}"

    def answer(self, name: str, value: Any) -> None:
        """Record your answer to a question in this cell's output. Run it again to change it."""
        display(self._receipt(self._known(name), value))

    def summary(self) -> Receipt:
        """Say which questions have been answered since the first cell was run."""
        if missing := [name for name in self._questions if name not in self._recorded]:
            return Receipt("○ Still to answer:", f"{', '.join(missing)}.", FAINT)
        words = f"They are for {self._id}. Save this notebook, and hand in the file."
        return Receipt(f"✎ All {len(self._questions)} answers are recorded.", words, DATA)

    def try_run(self, learning_rate: float, momentum: float = 0.0) -> float:
        """Descend your hidden valley, draw the cost at each step, and return the last cost."""
        valley = self._deal(questions.Rate)
        rate = as_positive(learning_rate, "learning_rate")
        momentum = as_number(momentum, "momentum")
        if momentum and not isinstance(valley, questions.Momentum):
            raise ValueError("This problem is to be solved with no momentum.")
        if not 0 <= momentum < 1:
            raise ValueError("The momentum must be at least 0, and less than 1.")
        costs = valley.costs(rate, momentum)
        ending = f"After {valley.steps} steps the cost is {costs[-1]:.4g}"
        if costs[-1] > 1e100:
            ending = f"After {valley.steps} steps the cost has blown up"
        plt.figure(figsize=(8, 3))
        plt.semilogy(costs, ".-", color=PATH, label="your run")
        plt.axhline(valley.goal, color=MINIMUM, linestyle="--", label=f"goal: under {valley.goal}")
        plt.ylim(min(valley.goal, costs.min() + 1e-30) / 3, min(costs.max(), costs[0] * 1e6) * 3)
        plt.gca().set(xlabel="step", ylabel="cost (log scale)", title=ending)
        plt.legend(loc="center left", bbox_to_anchor=(1, 0.5))
        show(f"The cost from {costs[0]:.4g}. {ending}, and the goal is under {valley.goal}.")
        return float(costs[-1])

    def show_steps(self) -> None:
        """Print two steps of descent on your parabola."""
        parabola = self._deal(questions.OneStep)
        print(f"The minimum is at W = {parabola.minimum}. The learning rate is {parabola.rate}.")
        for step, place in enumerate(parabola.path):
            print(f"step {step}:  W = {place:.4f}")

    def show_curves(self) -> None:
        """Draw your six faulty runs."""
        question, told = self._deal(questions.EarlyFaults), []
        figure, panels = plt.subplots(2, 3, figsize=(9.5, 5.5), layout="constrained")
        for letter, ax in zip(questions.LETTERS, panels.flat, strict=True):
            case = question.case(letter)
            ax.plot(case.costs, color=PATH, label="the run")
            ax.plot(case.costs_at_a_tenth, "--", color=INK, label="at a tenth of its rate")
            ax.axhline(case.lowest, color=MINIMUM, linestyle=":", label="lowest possible")
            ax.set(title=letter, yscale="log")
            ax.tick_params(which="minor", labelleft=False)
            told.append(
                f"{letter}, every ten steps: {_listed(case.costs[::10])}; at a tenth of the rate: "
                f"{_listed(case.costs_at_a_tenth[::10])}; lowest possible: {case.lowest:.3g}."
            )
        figure.supxlabel("step", size="medium")
        figure.supylabel("cost (log scale)", size="medium")
        figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)
        show(f"The costs of six runs. {' '.join(told)}")

    def stopped_runs(self) -> dict[str, questions.StoppedRun]:
        """Your six stopped runs, by letter. Each has `x`, `y`, `m`, `b` and `cost`."""
        question = self._deal(questions.Arrived)
        return {letter: question.run(letter) for letter in questions.LETTERS}

    def flats(self) -> pd.DataFrame:
        """Your table of flats: `area` in square feet, and `rent` in dollars a month."""
        flats = self._deal(questions.Line)
        return pd.DataFrame({"area": flats.x, "rent": flats.y})

    def landscape(self) -> tuple[Callable[[Any], Any], Callable[[Any], Any]]:
        """Your cost with many valleys, and its slope: two functions of w."""
        valleys = self._deal(questions.Deepest)
        # A method would show its object, and so the answer, to a student who inspects it.
        return (lambda w: valleys.cost(w)), (lambda w: valleys.slope(w))

    def _deal(self, kind: type[questions.Question]) -> Any:
        """The first question of that kind."""
        for name, question in self._questions.items():
            if issubclass(question, kind):
                if not self._id:
                    display(Receipt("! This is a sample, and not your problem.", NO_ID, LINE))
                return questions.deal(self._number, name, self._id, self._class)
        raise ValueError(f"Homework {self._number} has no question that uses this.")

    def _known(self, name: str) -> str:
        if name not in list(self._questions):
            raise ValueError(f"The question's name comes first: {', '.join(self._questions)}.")
        return name

    def _receipt(self, name: str, value: Any) -> Receipt:
        self._recorded.discard(name)
        parts = value.values() if isinstance(value, Mapping) else [value]
        if all(part is ... or (isinstance(part, str) and not part.strip(" \n.")) for part in parts):
            record = new_record("answer", name, verdict="untried")
            return Receipt(
                "○ Not answered yet.", "Put in your answer, and run the cell.", FAINT, record
            )
        try:
            if not self._id:
                raise forms.WrongForm(NO_ID)
            answer = self._questions[name].form(value)
        except forms.WrongForm as error:
            record = self._record("answer", name, verdict="refused")
            return Receipt("! Not recorded.", str(error), LINE, record)
        self._recorded.add(name)
        record = self._record("answer", name, verdict="answered", answer=answer)
        return Receipt(f"✎ Recorded for {self._id}:", forms.in_words(answer), DATA, record)

    def _record(self, kind: str, name: str, **facts: Any) -> str:
        who = {"student_id": self._id, "class_code": self._class}
        return new_record(kind, name, None, **facts, **who, time=time.time())

    def _greeting(self) -> Receipt:
        if not self._id:
            words = (
                "Type your ID and your class's code between the quotes, and run this cell again."
            )
            return Receipt("! Nothing can be recorded yet.", words, LINE)
        words = "Check both. If you change either, your problems change, and you must start again."
        heading = f"Homework {self._number} for {self._id}, in class {self._class}."
        record = self._record("start", f"homework_{self._number}", verdict="answered")
        return Receipt(heading, words, DATA, record)


def homework(number: int, student_id: str, class_code: str) -> Homework:
    """Start a homework, with problems of your own.

    Parameters
    ----------
    number : int
        1 or 2.
    student_id, class_code : str
        As your instructor gave them. Capitals and spaces make no difference.
    """
    if number not in questions.HOMEWORK:
        raise ValueError(f"The homework's number comes first: one of {list(questions.HOMEWORK)}.")
    if not all(isinstance(typed, str | int) for typed in (student_id, class_code)):
        raise TypeError('Put your ID and the class\'s code in quotes, such as "0012345".')
    who = [forms.without_spaces(str(typed)) for typed in (student_id, class_code)]
    if max(map(len, who)) > forms.LONGEST_ID:
        raise ValueError(f"An ID or a class's code has at most {forms.LONGEST_ID} characters.")
    started = Homework(int(number), *(who if all(who) else ["", ""]))
    display(started._greeting())
    return started


def _listed(costs: Array) -> str:
    return ", ".join(f"{cost:.3g}" for cost in costs)
