"""Homework 1's written questions. Its notebook has their text."""

from helpers.classroom.homework.catalogue import define_question

define_question(
    1,
    "why_faster",
    title="Ten times the rate",
    method="A good answer says that the friend is roughly right while ten times the rate is still "
    "well under the limit, because each step then does the work of about ten. Close to the limit, "
    "the run zig-zags and gains less. Past the limit, it diverges and never finishes.",
    taught_in="04 · The learning rate: Why there is an edge",
)
define_question(
    1,
    "why_flat",
    title="Why did it stall?",
    method="A good answer compares the run's line with the best line, found another way. It "
    "notices that the run's x values are very large or very small, which makes the valley long "
    "and narrow. The steep direction keeps the rate low, so along the floor each step changes the "
    "cost too little for the stop test to notice.",
    taught_in="05 · Test scores: A flat cost is not a minimum",
)
