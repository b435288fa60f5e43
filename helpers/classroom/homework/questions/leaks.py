"""Homework 3: find the leak in each of six described experiments."""

from dataclasses import dataclass

from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.six_cases import LETTERS, SixCases, truth_of

NO_LEAK = "no leak"


@dataclass(frozen=True)
class Subject:
    aim: str
    fair_features: tuple[str, str, str]
    giveaway: str  # a feature that is known only once the answer is


SUBJECTS = (
    Subject(
        "When a patient arrives, a hospital wants to predict whether they will need an operation",
        ("the patient's age", "their pulse on arrival", "the number of their earlier visits"),
        "the number of nights that they stayed",
    ),
    Subject(
        "Before it lends money, a bank wants to predict whether the loan will be repaid",
        ("the size of the loan", "the borrower's income", "their late payments on earlier loans"),
        "the number of reminders sent about this loan",
    ),
    Subject(
        "The day before a flight, an airline wants to predict whether it will land late",
        ("the distance", "the wind that is forecast", "the number of seats sold so far"),
        "the minutes that the plane waited to take off",
    ),
    Subject(
        "On the first day of a course, a college wants to predict who will drop out",
        ("the student's entry grade", "their journey time", "their hours of paid work"),
        "the number of the course's homeworks that they handed in",
    ),
    Subject(
        "When an order is placed, a shop wants to predict whether it will be sent back",
        ("the price", "the number of items", "the number of earlier orders that were sent back"),
        "the money refunded on this order",
    ),
    Subject(
        "Each May, a farm wants to predict which of its trees will give a poor crop that autumn",
        ("the tree's age", "its number of flowers", "the weight of its crop last year"),
        "the hours that it took to pick this year's crop",
    ),
)

# For each step of an experiment: ways to do it soundly, and ways that leak, each with the reason.
SOUND = {
    "shared rows": (
        "They shuffle the {rows:,} rows, and cut them into training, validation and test sets.",
        "They shuffle the rows into `X`. They train on `X[:{cut}]`, validate on "
        "`X[{cut}:{last}]` and test on `X[{last}:]`.",
        "They shuffle the rows and split them three ways. Few rows have the answer yes, so they "
        "then put three copies of each such training row into the training set.",
        "They join two files that have some cases in common, and remove the repeats. Then they "
        "shuffle the rows and split them three ways.",
    ),
    "scaling": (
        "They standardise all three sets with the means and spreads of the training set.",
        "They work out each feature's mean and spread from the training rows, and use those "
        "numbers on every row of the table.",
        "They standardise the training set, and keep its means and spreads for the other two sets.",
    ),
    "choosing": (
        "They try {tries} penalties, keep the one with the lowest validation cost, and report its "
        "test cost.",
        "They keep the weights from the step with the lowest validation cost, and report the test "
        "cost of those weights.",
        "They train from {tries} seeds, and pick one by its validation cost. Its test cost is a "
        "disappointment, but they report it.",
    ),
}
LEAKY = {
    "shared rows": (
        (
            "They shuffle the rows into `X`. They train on `X[:{last}]`, validate on "
            "`X[{cut}:{last}]` and test on `X[{last}:]`.",
            "The training slice, X[:{last}], holds every validation row.",
        ),
        (
            "Few rows have the answer yes, so they put in three copies of each. Then they "
            "shuffle the rows and split them three ways.",
            "The rows were copied before the split, so copies of one row land in different sets.",
        ),
        (
            "They join two files that have some cases in common, so as to have more rows. Then "
            "they shuffle the rows and split them three ways.",
            "A case that was in both files is now two rows, which can land in different sets.",
        ),
    ),
    "scaling": (
        (
            "They standardise all three sets with the means and spreads of the whole table.",
            "The whole table includes the held-out rows, so they helped to set the scaling.",
        ),
        (
            "They work out each feature's mean and spread from every row of the table, and use "
            "those numbers on all three sets.",
            "The means and spreads come from every row, and not from the training rows alone.",
        ),
    ),
    "choosing": (
        (
            "They try {tries} penalties, keep the one with the lowest test cost, and report that "
            "cost.",
            "The test set chose the penalty, so the winner's test cost flatters it.",
        ),
        (
            "They measure the test cost after every step, keep the weights from the step where it "
            "is lowest, and report that cost.",
            "The test set chose when to stop. That is the validation set's job.",
        ),
        (
            "They pick a model by its validation cost. Its test cost is a disappointment, so they "
            "try {tries} more seeds until it improves, and report the last test cost.",
            "They went on until the test cost looked good, so the test set chose the seed.",
        ),
    ),
}
LEAKS = ("feature", *LEAKY, NO_LEAK)


@dataclass(frozen=True)
class Experiment:
    story: str
    reason: str


class Experiments(SixCases):
    def __init__(self, random: RandomState) -> None:
        super().__init__(random, LEAKS)
        order = random.permutation(len(SUBJECTS))
        self.subjects = {letter: SUBJECTS[i] for letter, i in zip(LETTERS, order, strict=True)}

    def experiment(self, letter: str) -> Experiment:
        leak, subject, random = self.truth[letter], self.subjects[letter], self.random_for(letter)
        features = list(subject.fair_features)
        reason = (
            "Every feature is known in time, the sets share no rows, the scaling comes from the "
            "training set, and the test set chooses nothing."
        )
        if leak == "feature":
            features[random.randint(1, 3)] = subject.giveaway
            reason = f"When the prediction is needed, nobody yet knows {subject.giveaway}."
        steps = [f"The features are {features[0]}, {features[1]}, and {features[2]}."]
        for step, sound_ways in SOUND.items():
            if step == leak:
                words, reason = LEAKY[step][random.randint(len(LEAKY[step]))]
            else:
                words = sound_ways[random.randint(len(sound_ways))]
            steps.append(words)
        tenth = 100 * random.randint(2, 10)
        numbers = {"rows": 10 * tenth, "cut": 6 * tenth, "last": 8 * tenth}
        story = f"{subject.aim}. {' '.join(steps)}".format(**numbers, tries=random.randint(5, 13))
        return Experiment(story, reason.format(**numbers))


def text(experiments: Experiments) -> str:
    return "\n\n".join(
        f"**{letter}.** {experiments.experiment(letter).story}" for letter in LETTERS
    )


def method(experiments: Experiments) -> str:
    return "\n".join(
        f"{letter}, {leak}. {experiments.experiment(letter).reason}"
        for letter, leak in experiments.truth.items()
    )


define_question(
    3,
    "leaks",
    text,
    title="Find the leak",
    deal=Experiments,
    parts=LETTERS,
    choices=LEAKS,
    solve=truth_of,
    method=method,
    taught_in="12 · Held-out data: Leaks",
)
