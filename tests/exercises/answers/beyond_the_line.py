"""Lessons 12 to 14: held-out data, classification and Adam."""

from tests.exercises.student import Answers


def split(learned=":count", scored="count:"):
    return f"""
        m, b = helpers.least_squares(x[{learned}], y[{learned}])
        return helpers.mse(x[{scored}], y[{scored}], m, b)
    """


def named_split(held="count:", fitted="train_x, train_y"):
    return f"""
        train_x, train_y = x[:count], y[:count]
        test_x, test_y = x[{held}], y[{held}]
        m, b = helpers.least_squares({fitted})
        misses = test_y - (m * test_x + b)
        return np.mean(misses**2)
    """


def waiting(
    steps="enumerate(held_costs)",
    test="c < lowest",
    reset="waited = 0",
    stop="waited >= patience",
    result="best",
):
    return f"""
        lowest, best, waited = math.inf, 0, 0
        for i, c in {steps}:
            if {test}:
                lowest, best = c, i
                {reset}
            else:
                waited += 1
            if {stop}:
                break
        return {result}
    """


def charged(slopes="2 * penalty * w", free=-1):
    return f"g = {slopes}\ng[{free}] = 0\nreturn g"


def logistic(p="helpers.sigmoid(m * x + b)", dm="np.mean(x * (p - y))", db="np.mean(p - y)"):
    return f"p = {p}\nreturn {dm}, {db}"


def training(
    count="iterations",
    at="m * x + b",
    step="m, b = m - learning_rate * dm, b - learning_rate * db",
    record="costs.append(helpers.cross_entropy(y, helpers.sigmoid(m * x + b)))",
    result="m, b, costs",
):
    return f"""
        m, b, costs = 0, 0, []
        for _ in range({count}):
            p = helpers.sigmoid({at})
            dm, db = x @ (p - y) / len(y), np.mean(p - y)
            {step}
            {record}
        return {result}
    """


def rmsprop(new="gradient * gradient", size="(s**0.5 + 1e-8)", result="w, s"):
    return f"""
        s = beta * squares + (1 - beta) * {new}
        w = w - learning_rate * gradient / {size}
        return {result}
    """


def adam(
    v="0.9 * velocity + (1 - 0.9) * gradient",
    s="0.999 * squares + (1 - 0.999) * gradient**2",
    v_hat="v / (1 - 0.9**t)",
    s_hat="s / (1 - 0.999**t)",
    step="v_hat / (np.sqrt(s_hat) + 1e-8)",
    kept="v, s",
):
    return f"""
        v = {v}
        s = {s}
        v_hat = {v_hat}
        s_hat = {s_hat}
        return w - learning_rate * {step}, {kept}
    """


BOTH_TERMS = "y * np.log(p) + (1 - y) * np.log(1 - p)"
GIVEN = "np.where(y == 1, p, 1 - p)"

ANSWERS = {
    "held_out_cost": Answers(
        right=[
            split(),
            split("0:count", "count : len(x)"),
            "line = np.polyfit(list(x)[:count], list(y)[:count], 1)\n"
            "return np.mean((y - np.polyval(line, x))[count:] ** 2)",
            "model = helpers.fit(x[:count], y[:count])\n"
            "return helpers.mse(x[count:], y[count:], model.m, model.b)",
        ],
        mistaken={
            "trained_on_held_out": [split(learned="count:")],
            "scored_on_training": [split(scored=":count"), named_split(held="0:count")],
            "scored_on_all": [split(scored=":")],
            "off_by_one": [split(learned=": count - 1"), split(scored="count + 1 :")],
            "trained_on_all": [split(":", ":count"), split(":", ":"), named_split(fitted="x, y")],
            "sets_overlap": [
                split(learned=": count + 1"),
                split(scored="count - 1 :"),
                split(learned=":-count"),
                split("count:", "count - 1 :"),
                named_split(held="-count:"),
                named_split(held="len(x) - count :"),
                named_split(held=": len(x) - count"),
            ],
            "sets_swapped": [split("count:", ":count")],
            "counted_from_the_end": [split(":-count", "-count:")],
        },
        unknown=[split(learned="1:count"), split(scored="count:-1")],
    ),
    "stopping_step": Answers(
        right=[
            waiting(),
            waiting(stop="i - best == patience"),
            """
            for i in range(len(held_costs)):
                if all(held_costs[i + 1 : i + 1 + patience] >= held_costs[i]):
                    return np.argmin(held_costs[: i + 1])
            """,
            """
            seen = []
            for cost in held_costs:
                seen.append(cost)
                if len(seen) - 1 - seen.index(min(seen)) >= patience:
                    break
            return seen.index(min(seen))
            """,
        ],
        mistaken={
            "never_gives_up": ["return np.argmin(held_costs)", waiting(stop="False")],
            "no_patience": [waiting(stop="waited")],
            "off_by_one": [waiting(stop="waited > patience")],
            "count_not_reset": [waiting(reset="pass")],
            "compared_with_last": [waiting(test="i == 0 or c < held_costs[i - 1]")],
            "level_counts": [waiting(test="c <= lowest")],
            "cost_returned": [waiting(result="lowest")],
            "last_step_returned": [waiting(result="i")],
            "counts_from_one": [waiting(result="best + 1")],
            "first_cost_skipped": [waiting(steps="list(enumerate(held_costs))[1:]")],
        },
        unknown=[
            waiting(result="i - patience"),
            waiting(stop="waited >= 2"),
            waiting(stop="waited >= math.factorial(patience)"),
        ],
    ),
    "penalty_gradient": Answers(
        right=[
            charged(),
            "return np.append(w[:-1] * penalty * 2, 0)",
            "return [2 * penalty * each for each in w[:-1]] + [0]",
            charged("penalty * ((w + 0.001) ** 2 - (w - 0.001) ** 2) / 0.002"),
        ],
        mistaken={
            "intercept_charged": ["return 2 * penalty * w"],
            "intercept_dropped": ["return 2 * penalty * w[:-1]"],
            "first_is_free": [charged(free=0)],
            "intercept_kept": ["g = w.copy()\ng[:-1] *= 2 * penalty\nreturn g"],
            "missing_two": [charged("penalty * w")],
            "missing_penalty": [charged("2 * w")],
            "sign_flipped": [charged("-2 * penalty * w")],
            "sign_lost": [charged("2 * penalty * abs(w)")],
            "still_squared": [charged("penalty * w**2")],
            "weights_combined": ["return 2 * penalty * sum(w[:-1])"],
            "divided_by_count": [charged("2 * penalty * w / len(w)")],
            "estimated": [charged("penalty * ((w + 0.001) ** 2 - w**2) / 0.001")],
        },
        unknown=[charged("2 * penalty + w"), charged("penalty * np.sign(w)")],
    ),
    "sigmoid": Answers(
        right=[
            "odds = np.exp(z)\nreturn odds / (odds + 1)",
            "return 1 / (1 + np.e**-z)",
            "return 1 - 1 / (np.exp(z) + 1)",
            "return (1 + np.tanh(z / 2)) / 2",
            "return np.exp(-np.logaddexp(0, -z))",
            "return 1 / (1 + np.exp(-np.clip(z, -500, 500)))",
            "e = np.exp(-abs(z))\nreturn np.where(z >= 0, 1, e) / (1 + e)",
            "return [1 / (1 + math.exp(-score)) for score in z]",
        ],
        mistaken={
            "lost_minus": ["return 1 / (1 + np.exp(z))"],
            "odds_returned": ["return np.exp(z)"],
            "missing_brackets": [
                "return 1 / 1 + np.exp(-z)",
                "odds = np.exp(z)\nreturn odds / odds + 1",
            ],
            "no_exponential": ["return z / (z + 1)", "return 1 / (1 - z)"],
            "minus_for_plus": ["return 1 / (1 - np.exp(-z))"],
            "one_over_odds": ["odds = np.exp(z)\nreturn (odds - 1) / odds"],
            "shared_total": ["return np.exp(z) / np.sum(np.exp(z))"],
        },
        unknown=["return 1 / (1 + 2.718**-z)", "return np.exp(z) / 5"],
    ),
    "cross_entropy": Answers(
        right=[
            f"return -np.log({GIVEN}).mean()",
            f"return -np.mean({BOTH_TERMS})",
            f"p = np.clip(p, 1e-7, 1 - 1e-7)\nreturn -np.sum({BOTH_TERMS}) / len(y)",
            "return -np.mean(y * np.log(p + 1e-7) + (1 - y) * np.log(1 - p + 1e-7))",
            "return np.mean(np.where(y, -np.log(p), -np.log1p(-p)))",
            "return -(y @ np.log(p) + (1 - y) @ np.log(1 - p)) / y.size",
            "return sum(-math.log(q if a else 1 - q) for a, q in zip(y, p)) / len(y)",
        ],
        mistaken={
            "lost_minus": [f"return np.mean({BOTH_TERMS})"],
            "minus_on_one_term": [f"return np.mean(-{BOTH_TERMS})"],
            "one_term_only": ["return -np.mean(y * np.log(p))"],
            "answers_ignored": ["return np.mean(-np.log(p))"],
            "kinds_swapped": ["return -np.log(np.where(y == 1, 1 - p, p)).mean()"],
            "sum_not_mean": [f"return -np.sum({BOTH_TERMS})"],
            "no_mean": [f"return -np.log({GIVEN})"],
            "other_base": [f"return -np.log{base}({GIVEN}).mean()" for base in (2, 10)],
            "no_logarithm": [f"return np.mean(1 - {GIVEN})"],
            "log_of_mean": [f"return -np.log({GIVEN}.mean())"],
            "one_minus_log": ["return -np.mean(y * np.log(p) + (1 - y) * (1 - np.log(p)))"],
            "log_of_zero": [
                "return -np.mean(p * np.log(y) + (1 - p) * np.log(1 - y))",
                "return -np.mean(np.log(np.where(y == 1, p, 0)))",
            ],
            "squashed_twice": [f"p = helpers.sigmoid(p)\nreturn -np.mean({BOTH_TERMS})"],
        },
        unknown=["return np.mean((y - p) ** 2)", f"return -np.log({GIVEN} + 0.001).mean()"],
    ),
    "logistic_gradient": Answers(
        right=[
            logistic(),
            logistic("np.exp(m * x + b) / (np.exp(m * x + b) + 1)", dm="-x @ (y - p) / len(x)"),
            logistic(db="np.where(y == 1, p - 1, p).mean()"),
            """
            slopes = [0, 0]
            for length, answer in zip(x, y):
                miss = 1 / (1 + math.exp(-m * length - b)) - answer
                slopes = [slopes[0] + miss * length / len(x), slopes[1] + miss / len(x)]
            return slopes
            """,
        ],
        mistaken={
            "no_sigmoid": [logistic("m * x + b")],
            "answer_for_probability": [logistic("1 * (m * x + b > 0)")],
            "lost_minus": [logistic("1 / (1 + np.exp(m * x + b))")],
            "missing_intercept": [logistic("helpers.sigmoid(m * x)")],
            "extra_two": [logistic(dm="-2 * np.mean(x * (y - p))", db="-2 * np.mean(y - p)")],
            "sign_flipped": [
                logistic(dm="np.mean(x * (y - p))", db="np.mean(y - p)"),
                logistic(db="np.mean(y - p)"),
            ],
            "sum_not_mean": [logistic(dm="x @ (p - y)", db="sum(p - y)")],
            "missing_x": [logistic(dm="np.mean(p - y)")],
            "slope_for_x": [logistic(dm="np.mean(m * (p - y))")],
            "product_of_means": [logistic(dm="np.mean(x) * np.mean(p - y)")],
            "swapped": [logistic(dm="np.mean(p - y)", db="np.mean(x * (p - y))")],
            "squared_cost": [
                logistic(
                    dm="np.mean(x * (p - y) * p * (1 - p))", db="np.mean((p - y) * p * (1 - p))"
                )
            ],
        },
        unknown=[logistic(dm="np.mean(x * p - y)"), logistic("m * helpers.sigmoid(x) + b")],
    ),
    "train_classifier": Answers(
        right=[
            training(),
            training(result="[m, b, np.array(costs)]"),
            """
            X, w, costs = np.column_stack([x, np.ones(len(x))]), np.zeros(2), []
            while len(costs) < iterations:
                w -= learning_rate * X.T @ (1 / (1 + np.exp(-X @ w)) - y) / len(y)
                costs += [np.mean(np.log(1 + np.exp(X @ w)) - y * (X @ w))]
            return w[0], w[1], costs
            """,
        ],
        mistaken={
            "uphill": [training(step="m, b = m + learning_rate * dm, b + learning_rate * db")],
            "missing_rate": [training(step="m, b = m - dm, b - db")],
            "slopes_crossed": [
                training(step="m, b = m - learning_rate * dm, b - learning_rate * dm")
            ],
            "stale_gradient": [training(at="0 * x")],
            "off_by_one": [training(count="1, iterations")],
            "cost_before_step": [training(record="costs.append(helpers.cross_entropy(y, p))")],
            "last_cost_only": [training(result="m, b, costs[-1]")],
            "squared_cost": [
                training(record="costs.append(np.mean((y - helpers.sigmoid(m * x + b)) ** 2))")
            ],
            "swapped": [training(result="b, m, costs")],
        },
        unknown=[training(at="m * x - b"), training(result="m, b, costs[::-1]")],
    ),
    "boundary": Answers(
        right=[
            "return mean - b * spread / m",
            "return (m * mean - b * spread) / m",
            "score = math.log(0.5 / 0.5)\nreturn (score - b) / m * spread + mean",
        ],
        mistaken={
            "score_a_half": ["return (0.5 - b) / m * spread + mean"],
            "sign_flipped": ["return b / m * spread + mean"],
            "upside_down": ["return -m / b * spread + mean"],
            "scaling_not_undone": ["return -b / m"],
            "mean_not_undone": ["return -b / m * spread"],
            "spread_not_undone": ["return mean - b / m"],
            "divided_by_spread": ["return -b / m / spread + mean"],
            "mean_subtracted": ["return -b / m * spread - mean"],
            "wrong_order": ["return (-b / m + mean) * spread"],
        },
        unknown=["return -b * m * spread + mean", "return -b / m * mean + spread"],
    ),
    "rmsprop_step": Answers(
        right=[
            rmsprop(),
            rmsprop("np.square(gradient)", result="[list(w), list(s)]"),
            rmsprop("np.array([slope**2 for slope in gradient])"),
        ],
        mistaken={
            "shared_size": [rmsprop("np.sum(gradient**2)")],
            "not_squared": [rmsprop("abs(gradient)")],
            "no_root": [rmsprop(size="(s + 1e-8)")],
            "no_tiny": [rmsprop(size="np.sqrt(s)")],
            "old_squares": [rmsprop(size="(squares**0.5 + 1e-8)")],
            "old_squares_returned": [rmsprop(result="w, squares")],
        },
        unknown=[rmsprop("gradient**4"), rmsprop(size="(s**0.5 + 0.01)")],
    ),
    "share_reached": Answers(
        right=[
            "return 1 - beta**t",
            "return sum((1 - beta) * beta**k for k in range(t))",
            "mean = 0\nfor _ in range(t):\n    mean = beta * mean + 1 - beta\nreturn mean",
        ],
        mistaken={
            "gap_returned": ["return beta**t"],
            "no_power": ["return 1 - beta"],
            "times_for_power": ["return (1 - beta) * t", "return 1 - beta * t"],
            "wrong_brackets": ["return (1 - beta) ** t"],
            "off_by_one": ["return 1 - beta ** (t - 1)"],
        },
        unknown=["return 1 - t**beta", "return 1 / (1 - beta**t)"],
    ),
    "adam_step": Answers(
        right=[
            adam(),
            adam(v="velocity + 0.1 * (gradient - velocity)", step="v_hat / (s_hat**0.5 + 10**-8)"),
            adam(step="math.sqrt(1 - 0.999**t) / (1 - 0.9**t) * v / (np.sqrt(s) + 1e-8)"),
            adam(step="np.array([a / (c**0.5 + 1e-8) for a, c in zip(v_hat, s_hat)])"),
        ],
        mistaken={
            "no_correction": [
                adam(v_hat="v", s_hat="s"),
                adam(s_hat="s"),
            ],
            "no_power": [adam(v_hat="v / (1 - 0.9)", s_hat="s / (1 - 0.999)")],
            "off_by_one": [
                adam(v_hat=f"v / (1 - 0.9 ** (t {one}))", s_hat=f"s / (1 - 0.999 ** (t {one}))")
                for one in ("+ 1", "- 1")
            ],
            "correction_stored": [adam(kept="v_hat, s_hat"), adam(kept="v_hat, s")],
            "correction_multiplied": [adam(v_hat="v * (1 - 0.9**t)", s_hat="s * (1 - 0.999**t)")],
            "other_share": [adam(s_hat="s / (1 - 0.9**t)")],
            "wrong_beta": [
                adam(s="0.99 * squares + 0.01 * gradient**2", s_hat="s / (1 - 0.99**t)")
            ],
            "new_share_missing": [adam(v="0.9 * velocity + gradient")],
            "shares_swapped": [adam(v="0.1 * velocity + 0.9 * gradient")],
            "velocity_squared": [adam(s="0.999 * squares + 0.001 * v**2")],
            "not_squared": [adam(s="0.999 * squares + 0.001 * gradient")],
            "no_root": [adam(step="v_hat / (s_hat + 1e-8)")],
            "no_tiny": [adam(step="v_hat / np.sqrt(s_hat)")],
            "other_tiny": [adam(step="v_hat / (np.sqrt(s_hat) + 10e-8)")],
            "tiny_under_root": [adam(step="v_hat / np.sqrt(s_hat + 1e-8)")],
            "root_before_correction": [adam(step="v_hat / (s**0.5 / (1 - 0.999**t) + 1e-8)")],
            "velocity_unused": [adam(v_hat="gradient")],
            "old_mean_returned": [adam(kept="velocity, squares")],
            "sign_flipped": [adam(v_hat="-v / (1 - 0.9**t)")],
            "swapped": [adam(kept="s, v")],
        },
        unknown=[adam(kept="v"), adam(s="0.999 * squares + 0.1 * gradient**2")],
    ),
}
