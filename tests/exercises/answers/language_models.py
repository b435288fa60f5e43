"""Lessons 17 to 19: the softmax, sampling, a backward pass through layers, and PyTorch."""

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


def batch_loop(step="W - learning_rate * gradient(W, X[rows], Y[rows])", start="[W]", end="path"):
    return f"""
        path, first = {start}, W
        for rows in batches:
            W = {step}
            path.append(W)
        return {end}
    """


AS_TENSORS = """
    X, answers = torch.tensor(X), torch.tensor(answers)
    M, V = torch.tensor(M, requires_grad=True), torch.tensor(V, requires_grad=True)"""
LOSS = "torch.nn.functional.cross_entropy(scores, answers)"
SQUASHED_TWICE = "torch.nn.functional.cross_entropy(scores.softmax(dim=1), answers)"


def autograd(scores="torch.tanh(X @ M) @ V", loss=LOSS, result="M.grad, V.grad"):
    return f"""{AS_TENSORS}
    scores = {scores}
    loss = {loss}
    loss.backward()
    return {result}
    """


def torch_loop(moved="[M, V]", loss=LOSS, order=("zero_grad", "backward", "step")):
    calls = "; ".join(f"{'loss' if it == 'backward' else 'optimizer'}.{it}()" for it in order)
    return f"""{AS_TENSORS}
    optimizer = torch.optim.SGD({moved}, lr=0.5)
    for _ in range(iterations):
        scores = torch.tanh(X @ M) @ V
        loss = {loss}
        {calls}
    return M.detach(), V.detach()
    """


def count(embedding="alphabet * width", inputs="length * width", biases="units + alphabet"):
    return f"return {embedding} + {inputs} * units + units * alphabet + {biases}"


def back_to_weights(inputs, slopes):
    return Answers(
        right=[
            f"return np.dot({inputs}.T, {slopes})",
            f"return ({slopes}.T @ {inputs}).T",
            f"return sum(np.outer(a, b) for a, b in zip({inputs}, {slopes}))",
        ],
        mistaken={
            "transposed": [f"return {slopes}.T @ {inputs}"],
            "divided_again": [f"return {inputs}.T @ {slopes} / len({inputs})"],
            "sign_flipped": [f"return -{inputs}.T @ {slopes}"],
        },
        unknown=[f"return {inputs}.T @ {slopes}**2"],
    )


ANSWERS = {
    "softmax_gradient": Answers(
        right=[
            "return X.T @ (p - Y) / len(X)",
            "return ((p - Y).T @ X).T / Y.shape[0]",
            "return np.mean([np.outer(x, miss) for x, miss in zip(X, p - Y)], axis=0)",
        ],
        mistaken={
            "transposed": ["return (p - Y).T @ X / len(Y)"],
            "features_left_out": ["return (p - Y) / len(Y)"],
            "sum_not_mean": ["return X.T @ (p - Y)"],
            "sign_flipped": ["return X.T @ (Y - p) / len(Y)"],
            "extra_two": ["return -2 * X.T @ (Y - p) / len(Y)"],
        },
        unknown=["return X.T @ (p - Y) / 4", "return X.T @ p / len(Y)"],
    ),
    "batch_training": Answers(
        right=[
            batch_loop(),
            batch_loop(end="np.array(path)"),
            """
            path = [W]
            for i in range(len(batches)):
                slopes = gradient(path[i], X[batches[i]], Y[batches[i]])
                path = path + [path[i] - slopes * learning_rate]
            return path
            """,
        ],
        mistaken={
            "whole_data": [batch_loop("W - learning_rate * gradient(W, X, Y)")],
            "one_batch": [
                batch_loop("W - learning_rate * gradient(W, X[batches[0]], Y[batches[0]])")
            ],
            "uphill": [batch_loop("W + learning_rate * gradient(W, X[rows], Y[rows])")],
            "rate_left_out": [batch_loop("W - gradient(W, X[rows], Y[rows])")],
            "slopes_from_the_start": [
                batch_loop("W - learning_rate * gradient(first, X[rows], Y[rows])")
            ],
            "start_left_out": [batch_loop(start="[]")],
            "kept_before_the_step": [batch_loop(end="[first] + path[:-1]")],
            "only_the_end": [batch_loop(end="W"), batch_loop(end="[first, W]")],
        },
        unknown=[batch_loop("W - 3 * gradient(W, X[rows], Y[rows])")],
    ),
    "back_to_scores": Answers(
        right=[
            "return (p - Y) / len(p)",
            "return -(Y - p) / Y.shape[0]",
            "n = len(Y)\nreturn p / n - Y / n",
        ],
        mistaken={
            "sum_not_mean": ["return p - Y"],
            "wrong_count": ["return (p - Y) / Y.size", "return (p - Y) / Y.shape[1]"],
            "sign_flipped": ["return (Y - p) / len(Y)"],
        },
        unknown=["return (p - Y) / 2", "return p - Y / len(Y)"],
    ),
    "back_to_v": back_to_weights("hidden", "d_scores"),
    "back_to_hidden": Answers(
        right=[
            "return np.dot(d_scores, V.T)",
            "return (V @ d_scores.T).T",
            "return np.array([V @ row for row in d_scores])",
        ],
        mistaken={
            "transposed": ["return V @ d_scores.T"],
            "divided_again": ["return d_scores @ V.T / len(d_scores)"],
            "paths_averaged": ["return (d_scores[:, None] * V).mean(axis=2)"],
        },
        unknown=["return d_scores @ V.T**2"],
    ),
    "back_to_line": Answers(
        right=[
            "return (1 - hidden * hidden) * d_hidden",
            "return d_hidden - d_hidden * hidden**2",
            "return d_hidden * (1 - hidden) * (1 + hidden)",
        ],
        mistaken={
            "bend_left_out": ["return d_hidden"],
            "local_slope_only": ["return 1 - hidden**2"],
            "bent_twice": ["return d_hidden * (1 - np.tanh(hidden) ** 2)"],
            "not_squared": [
                "return d_hidden * (1 - hidden)",
                "return d_hidden * (1 - hidden) ** 2",
            ],
            "value_for_slope": ["return d_hidden * hidden"],
            "swapped": ["return hidden * (1 - d_hidden**2)"],
            "brackets_left_out": ["return d_hidden * 1 - hidden**2"],
        },
        unknown=["return d_hidden * (1 + hidden**2)"],
    ),
    "back_to_m": back_to_weights("X", "d_line"),
    "torch_gradient": Answers(
        right=[
            autograd(),
            autograd("(X @ M).tanh() @ V", result="M.grad.numpy(), V.grad.numpy()"),
            autograd(loss="torch.nn.CrossEntropyLoss()(scores, answers)"),
        ],
        mistaken={
            "squashed_twice": [autograd(loss=SQUASHED_TWICE)],
            "bend_left_out": [autograd("X @ M @ V")],
            "sum_not_mean": [autograd(loss=f"{LOSS} * len(answers)")],
            "swapped": [autograd(result="V.grad, M.grad")],
        },
        unknown=[autograd("torch.sigmoid(X @ M) @ V")],
    ),
    "torch_loop": Answers(
        right=[
            torch_loop(),
            torch_loop("[V, M]"),
            torch_loop(order=["backward", "step", "zero_grad"]),
        ],
        mistaken={
            "weights_left_out": [torch_loop("[V]"), torch_loop("[M]")],
            "slopes_pile_up": [torch_loop(order=["backward", "step"])],
            "squashed_twice": [torch_loop(loss=SQUASHED_TWICE)],
            "never_moves": [torch_loop(order=["backward", "zero_grad", "step"])],
        },
        unknown=[torch_loop(order=["zero_grad", "backward", "step", "step"])],
    ),
    "parameter_count": Answers(
        right=[
            count(),
            "return alphabet * width + (length * width + 1) * units + (units + 1) * alphabet",
            "return (width + units + 1) * alphabet + units * (1 + width * length)",
        ],
        mistaken={
            "biases_left_out": [count(biases="0"), count(biases="units")],
            "bias_for_each_input": [count(biases="length * width + units")],
            "embedding_left_out": [count("0")],
            "embedding_for_each_place": [count("length * alphabet * width")],
            "embedding_with_bias": [count("(alphabet + 1) * width")],
            "one_letter_of_context": [count(inputs="width")],
        },
        unknown=[count(inputs="length * alphabet")],
    ),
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
            "no_exp": [
                f"shifted = scores - scores.max({ROWS})\nreturn shifted / shifted.sum({ROWS})"
            ],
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
