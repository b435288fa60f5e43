"""Lesson 17: the softmax and sampling."""

from tests.exercises.student import Answers

ROWS = "axis=1, keepdims=True"


def softmax(shifted=f"scores - scores.max({ROWS})", total=f"positive.sum({ROWS})"):
    return f"positive = np.exp({shifted})\nreturn positive / {total}"


def dart(update="total += p[i]", result="i"):
    return f"""
        total = 0
        for i in range(len(p)):
            {update}
            if dart < total:
                return {result}
    """


ANSWERS = {
    "softmax": Answers(
        right=[
            softmax(),
            softmax("scores - np.max(scores, axis=1)[:, None]", "positive.sum(-1)[:, None]"),
            f"return np.exp(scores - np.logaddexp.reduce(scores, {ROWS}))",
            "return [[1 / np.exp(row - score).sum() for score in row] for row in scores]",
        ],
        mistaken={
            "overflow": [softmax("scores - 0"), softmax(f"scores + scores.max({ROWS})")],
            "one_shift_for_all": [softmax("scores - scores.max()"), softmax("scores - 1000")],
            "shift_not_largest": [
                softmax(f"scores - scores.mean({ROWS})"),
                softmax(f"scores - scores.min({ROWS})"),
            ],
            "differences_changed": [
                softmax(f"scores / scores.max({ROWS})"),
                softmax("np.clip(scores, -500, 500)"),
            ],
            "wrong_axis": [
                softmax(total="positive.sum(axis=0)"),
                softmax("scores - scores.max(axis=0)"),
                softmax("scores - scores.max(axis=0)", "positive.sum(axis=0)"),
            ],
            "shifted_too_late": [
                f"e = np.exp(scores)\ne -= e.max({ROWS})\nreturn e / e.sum({ROWS})"
            ],
            "one_total_for_all": [softmax(total="positive.sum()")],
            "no_total": [softmax(total="1")],
        },
        unknown=[softmax(total=f"(positive.sum({ROWS}) + 0.001)"), softmax("scores / 10")],
    ),
    "intercept_gradient": Answers(
        right=[
            "return (p - Y).mean(axis=0)",
            "return (p - Y).sum(axis=0, keepdims=True) / len(Y)",
            "return np.ones(len(Y)) @ (p - Y) / len(Y)",
            "return sum(row - answer for row, answer in zip(p, Y)) / len(p)",
        ],
        mistaken={
            "summed_over_answers": ["return (p - Y).mean(axis=1)", "return np.sum(p - Y) / len(Y)"],
            "paths_not_added": ["return (p - Y) / len(Y)"],
            "sum_not_mean": ["return (p - Y).sum(axis=0)"],
            "wrong_count": ["return ((p - Y) / len(Y)).mean(axis=0)"],
            "sign_flipped": ["return (Y - p).mean(axis=0)"],
            "extra_two": ["return -2 * (Y - p).mean(axis=0)"],
        },
        unknown=["return p.mean(axis=0)", "return (p - Y)[0]"],
    ),
    "dart_hit": Answers(
        right=[
            dart(),
            "return np.searchsorted(np.cumsum(p), dart)",
            "return np.sum(np.cumsum(p) <= dart)",
            "for i, share in enumerate(p):\n    dart -= share\n    if dart < 0:\n        return i",
        ],
        mistaken={
            "no_running_total": [
                dart("total = p[i]"),
                "return np.sum(p < dart)",
                "return next((i for i in range(len(p)) if dart < p[i]), len(p) - 1)",
            ],
            "likeliest": ["return np.argmax(p)"],
            "off_by_one": [dart(result="i + 1")],
            "probability_returned": [dart(result="p[i]"), dart(result="total")],
            "nearest_end": ["return np.abs(np.cumsum(p) - dart).argmin()"],
            "last_not_first": ["return np.where(np.cumsum(p) > dart)[0][-1]"],
            "equal_stretches": ["return int(dart * len(p))"],
        },
        unknown=["return np.sum(np.cumsum(p) > dart)", "return np.argmin(p)"],
    ),
}
