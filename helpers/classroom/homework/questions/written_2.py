"""Homework 2's written questions. Its notebook has their text."""

from helpers.classroom.homework.catalogue import define_question

define_question(
    2,
    "why_scale",
    title="Three large flats",
    method="A good answer says that the three flats' own mean gives them an average z of 0, so "
    "they are priced like ordinary flats, which is far too low. The line only holds for z made "
    "with the mean and spread of the thirty flats that it was fitted to. The friend should use "
    "those two numbers, or use the converted m and b on the areas themselves.",
    taught_in="06 · Feature scaling: New data",
)
define_question(
    2,
    "why_differ",
    title="Two runs, two costs",
    method="A good answer gives two causes, such as the noise of small batches, two different "
    "local minima, or runs that were stopped too early. It also gives an experiment that "
    "separates them. For example, carry on from both ends with the whole data in every step. If "
    "the two costs meet, the cause was noise or too few steps. If they settle apart, the runs are "
    "in different valleys.",
    taught_in="09 · Local minima: What went wrong?",
)
