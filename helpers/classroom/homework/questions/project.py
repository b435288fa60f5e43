"""The final project: the figures and pictures that it gathers, and its rubric.

Each of the six stages ends with a written answer, whose `method` is that stage's row of the rubric.
"""

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.question import PROJECT

MARKS_FOR_A_STAGE = 4
RUBRIC = {
    "how_split": [
        "The rows are shuffled, or split in a way that suits the data, and the report says why.",
        "The report says what each of the three parts is for.",
        "No row is in two parts, or the shared rows are explained.",
        "Any scaling uses numbers from the training rows alone, or fixed numbers.",
    ],
    "why_baseline": [
        "The baseline's guess is chosen from the training rows.",
        "The baseline is scored on the held-out rows.",
        "The cost of giving every class the same probability is worked out.",
        "The report says what a model must beat before it is worth having.",
    ],
    "how_trained": [
        "The model, its gradient and the loop are the student's own code.",
        "The gradient passes a check by nudging.",
        "The report gives the start, the learning rate and the number of steps.",
        "The model is compared with the baseline, on the held-out rows.",
    ],
    "diagnosis": [
        "The picture has both costs against the step, with labelled axes and a legend.",
        "The report says whether the descent has settled, and how the picture shows it.",
        "The report says whether the model is overfitting, and how the picture shows it.",
        "The change that is proposed follows from that diagnosis.",
    ],
    "why_chosen": [
        "At least three settings or models are compared, and those that lost are shown too.",
        "The choice rests on the held-out rows, and never on the test rows.",
        "The comparison is fair: the rows are the same, and each run has had time to settle.",
        "The report says whether the winner's lead could be luck.",
    ],
    "conclusion": [
        "The test rows are used once, after the choice, or the report owns up to more.",
        "The test result is given as a count too, beside the baseline's and the held-out result.",
        "The picture shows the model's mistakes, and the report says what they have in common.",
        "The report names data on which this result should not be trusted.",
    ],
}


def define_stage(name: str, title: str, taught_in: str) -> None:
    points = "\n".join(f"- {point}" for point in RUBRIC[name])
    define_question(
        PROJECT,
        name,
        title=title,
        method=f"One mark for each of these:\n{points}",
        taught_in=taught_in,
        out_of=MARKS_FOR_A_STAGE,
    )


def define_figures(name: str, title: str, *parts: str) -> None:
    define_question(PROJECT, name, title=title, gather="figures", parts=parts)


def define_picture(name: str, title: str) -> None:
    define_question(PROJECT, name, title=title, gather="picture")


define_figures("split_sizes", "Rows in each part", "training", "held_out", "test", "shared")
define_stage("how_split", "Split", "")

define_figures("baseline_figures", "The baseline", "held_out_accuracy", "guessing_cost")
define_stage("why_baseline", "Baseline", "")

define_figures(
    "first_model", "The first model", "training_cost", "held_out_cost", "held_out_accuracy"
)
define_stage("how_trained", "Train", "")

define_picture("cost_curves", "Training and held-out costs")
define_stage("diagnosis", "Diagnose", "")

define_picture("comparison", "What was compared")
define_figures(
    "chosen_model", "The chosen model", "models_tried", "held_out_cost", "held_out_accuracy"
)
define_stage("why_chosen", "Choose", "")

define_figures("test_figures", "The test", "accuracy", "rows_wrong", "baseline_accuracy")
define_picture("test_mistakes", "The model's mistakes")
define_stage("conclusion", "Test once", "")
