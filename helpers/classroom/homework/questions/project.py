"""The final project: the figures and pictures that it gathers, and its rubric.

Each of the six stages ends with a written answer, whose `method` is that stage's row of the rubric.
"""

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.question import PROJECT

MARKS_FOR_A_STAGE = 4
RUBRIC = {
    "how_split": [
        "The rows are shuffled, or split in a way that suits the data, and the report says why.",
        "The report says what each of the three sets is for.",
        "No row is in two sets, or the shared rows are explained.",
        "Any scaling uses numbers from the training set alone, or fixed numbers.",
    ],
    "why_baseline": [
        "The baseline's guess is chosen from the training set.",
        "The baseline is scored on the validation set.",
        "The cost of giving every answer the same probability is worked out.",
        "The report says what a model must beat before it is worth having.",
    ],
    "how_trained": [
        "The model, its gradient and the loop are written from scratch, with NumPy.",
        "The gradient passes a check by nudging.",
        "The report gives the start, the learning rate and the number of steps.",
        "The model is compared with the baseline, on the validation set.",
    ],
    "diagnosis": [
        "The picture has both costs against the step, with labelled axes and a legend.",
        "The report says whether the descent has settled, and how the picture shows it.",
        "The report says whether the model is overfitting, and how the picture shows it.",
        "The change that is proposed follows from that diagnosis.",
    ],
    "why_chosen": [
        "At least three settings or models are compared, and those that lost are shown too.",
        "The choice rests on the validation set, and never on the test set.",
        "The comparison is fair: the rows are the same, and each run has had time to settle.",
        "The report says whether the winner's lead could be luck.",
    ],
    "conclusion": [
        "The test set is used once, after the choice, or the report owns up to more.",
        "The test accuracy is compared with the baseline's, and with the validation accuracy.",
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


define_figures("split_sizes", "Rows in each set", "training", "validation", "test", "shared")
define_stage("how_split", "Split", "12 · Held-out data: Leaks")

define_figures("baseline_figures", "The baseline", "validation_accuracy", "guessing_cost")
define_stage("why_baseline", "Baseline", "13 · Classification: Is it any good?")

define_figures(
    "first_model", "The first model", "training_cost", "validation_cost", "validation_accuracy"
)
define_stage("how_trained", "Train", "17 · A tiny language model: The gradient")

define_picture("cost_curves", "Training and validation costs")
define_stage("diagnosis", "Diagnose", "12 · Held-out data: Two ways to fail")

define_picture("comparison", "What was compared")
define_figures(
    "chosen_model", "The chosen model", "models_tried", "validation_cost", "validation_accuracy"
)
define_stage("why_chosen", "Choose", "12 · Held-out data: Who chooses what")

define_figures("test_figures", "The test", "accuracy", "rows_wrong", "baseline_accuracy")
define_picture("test_mistakes", "The model's mistakes")
define_stage("conclusion", "Test once", "12 · Held-out data: The final word")
