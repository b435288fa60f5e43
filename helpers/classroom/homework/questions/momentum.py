"""Homework 2: find a rate and a momentum for a very narrow valley."""

from helpers.classroom.homework.catalogue import define_question
from helpers.classroom.homework.questions.rate import Valley, draw_run

GOOD_MOMENTUM = 0.8


class NarrowValley(Valley):
    """No rate meets its goal without momentum."""

    steps, narrowness = 60, 200.0
    to_match = 1.25, 0.74


def solve(valley: Valley) -> dict[str, float]:
    return {"learning_rate": valley.share_of_limit(1.5), "momentum": GOOD_MOMENTUM}


def method(valley: Valley) -> str:
    plain, rate = valley.share_of_limit(0.97), solve(valley)["learning_rate"]
    return (
        f"First find the limit with no momentum. Yours is {valley.limit:.3g}. Even just under it, "
        f"at {plain:g}, plain descent ends at a cost of {valley.costs(plain)[-1]:.2g}, because it "
        "crawls along the valley's floor.\n"
        f"Now add momentum. A momentum of {GOOD_MOMENTUM} builds up speed along the floor, and it "
        f"also multiplies the limit by {1 + GOOD_MOMENTUM}, to "
        f"{(1 + GOOD_MOMENTUM) * valley.limit:.3g}. So the rate can go up too. At {rate:g}, the "
        f"cost ends at {valley.costs(rate, GOOD_MOMENTUM)[-1]:.2g}, and your goal was "
        f"{valley.goal:g}. Many other pairs meet it as well. With too much momentum, the run is "
        "still swinging to and fro when its steps run out."
    )


define_question(
    2,
    "momentum",
    title="Beat a narrow valley",
    deal=NarrowValley,
    tools={"try_run": draw_run},
    parts=["learning_rate", "momentum"],
    parts_go_together=True,
    solve=solve,
    judge=lambda valley, answer: valley.judge(answer["learning_rate"], answer["momentum"]),
    method=method,
    taught_in="08 · SGD and momentum: Momentum",
)
