"""Homework 3's written questions. Its notebook has their text."""

from helpers.classroom.homework.catalogue import define_question

define_question(
    3,
    "why_test",
    title="Which cost to report?",
    method="A good answer says that the setting was chosen because its cost was the lowest of "
    "twenty on those very points, so some of its lead may be luck. Its cost on new points is "
    "likely to be somewhat higher. The honest figure comes from a test set that had no part in "
    "training or choosing, and that is used once.",
    taught_in="12 · Held-out data: The final word",
)
define_question(
    3,
    "why_not_zeros",
    title="A check at zero",
    method="A good answer follows the backward pass at w = 0. With v at 0, nothing gets back to m "
    "or b. With hidden at 0, dv is 0 too, and so are the slopes of the charge. A formula that "
    "leaves out a factor or a term can give the same zeros, since 0 times anything is 0. The "
    "friend should check at random parameters, and at more than one place.",
    taught_in="16 · A neural network: Where to start",
)
