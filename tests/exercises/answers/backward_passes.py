"""Lessons 15 and 16: backward passes, the tape, and a network."""

from tests.exercises.student import Answers


def chain(d_prediction="-d_residual", d_line="d_prediction * v", dm="d_line * x", **others):
    db, dv = others.get("db", "d_line"), others.get("dv", "d_prediction * line")
    return f"""
        line = m * x + b
        residual = y - v * line
        d_residual = 2 * residual
        d_prediction = {d_prediction}
        d_line = {d_line}
        dm, db, dv = {dm}, {db}, {dv}
        return {others.get("result", "dm, db, dv")}
    """


def savings(d_first="d_second * m", dm="+=", db="+="):
    return f"""
        first = m * x + b
        second = m * first + b
        d_second = -2 * (y - second)
        dm = d_second * first
        db = d_second
        d_first = {d_first}
        dm {dm} d_first * x
        db {db} d_first
        return dm, db
    """


def hill(up="m * (x - left)", down="m * (x - right)", v="height / 2", join="-"):
    return f"return {v} * np.tanh({up}) {join} {v} * np.tanh({down})"


def deep(bend="* (1 - {out}**2)", d_first="d_line2 * m2", add="np.sum", **others):
    bend1 = others.get("bend1", bend).format(out="first", line="(m1 * x)")
    return f"""
        first = np.tanh(m1 * x)
        second = np.tanh(m2 * first)
        d_prediction = -2 * (y - v * second) / len(y)
        d_line2 = (d_prediction * v) {bend.format(out="second", line="(m2 * first)")}
        d_first = {d_first}
        d_line1 = d_first {bend1}
        dm1 = {add}(d_line1 * x)
        dm2 = {add}(d_line2 * {others.get("into_m2", "first")})
        dv = {add}(d_prediction * second)
        return {others.get("result", "dm1, dm2, dv")}
    """


def relu(d_line="d_prediction * v * (line > 0)", back_through="old_v", add="np.sum"):
    return f"""
        line = m * x + b
        hidden = np.maximum(line, 0)
        d_prediction = -2 * (y - v * hidden) / len(y)
        old_v, new_v = v, v - learning_rate * {add}(d_prediction * hidden)
        v = {back_through}
        d_line = {d_line}
        dm, db = {add}(d_line * x), {add}(d_line)
        return m - learning_rate * dm, b - learning_rate * db, new_v
    """


def fading(d_fraction="d_prediction * a", local="fraction", add="np.sum", **others):
    return f"""
        fraction = np.exp(k * x)
        d_prediction = -2 * (y - a * fraction) / len(y)
        d_fraction = {d_fraction}
        d_exponent = d_fraction * {local}
        da = {add}({others.get("to_a", "d_prediction * fraction")})
        dk = {add}({others.get("to_k", "d_exponent * x")})
        return {others.get("result", "da, dk")}
    """


def playback(update="+= slope * slopes[to]", order="tape[::-1]", start="[0] * box_count"):
    return f"""
        slopes = {start}
        slopes[box_count - 1] = 1
        for origin, to, slope in {order}:
            slopes[origin] {update}
        return slopes
    """


def forward(hidden="np.tanh(line)", prediction="hidden @ v", result="hidden, prediction", b="b"):
    return f"""
        m, b, v = w
        line = np.outer(x, m) + {b}
        hidden = {hidden}
        prediction = {prediction}
        return {result}
    """


def backward(d_hidden="np.outer(d_prediction, v)", local="(1 - hidden * hidden)", **others):
    return f"""
        m, b, v = w
        d_prediction = 2 * (prediction - y) / len(y)
        d_hidden = {d_hidden}
        d_line = d_hidden * {local}
        dm = {others.get("dm", "x @ d_line")}
        db = {others.get("db", "np.sum(d_line, axis=0)")}
        dv = {others.get("dv", "d_prediction @ hidden")}
        return {others.get("result", "dm, db, dv")}
    """


STEP, KEEP = "w = w - gradient(w, x, y) * learning_rate", "path.append(w)"


def training(first=STEP, second=KEEP, start="path = [w]", count="iterations", result="path"):
    return f"""
        {start}
        for step in range({count}):
            {first}
            {second}
        return {result}
    """


ANSWERS = {
    "fading_slopes": Answers(
        right=[
            fading(),
            fading(local="np.exp(k * x)", add="sum", result="np.array([da, dk])"),
            "e = np.exp(k * x)\nd = 2 * (a * e - y) * e\nreturn np.mean(d), a * np.mean(d * x)",
        ],
        mistaken={
            "exp_left_out": [fading(local="1")],
            "input_for_output": [fading(local="k * x")],
            "exp_taken_twice": [fading(local="np.exp(fraction)")],
            "local_slope_left_out": [fading("d_prediction"), fading(to_k="d_exponent")],
            "own_value": [fading(to_k="d_exponent * k"), fading(to_a="d_prediction * a")],
            "wrong_box": [fading(to_a="d_fraction * fraction")],
            "divided_twice": [fading(add="np.mean")],
            "paths_not_added": [fading(add="")],
            "swapped": [fading(result="dk, da")],
        },
        unknown=[fading(local="(1 - fraction)"), fading(to_k="d_exponent * y")],
    ),
    "backward": Answers(
        right=[
            playback(),
            playback("= slopes[origin] + slopes[to] * slope", "reversed(tape)"),
            playback(start="np.zeros(box_count)"),
        ],
        mistaken={
            "played_forward": [playback(order="tape")],
            "overwritten": [playback("= slope * slopes[to]")],
            "local_slope_only": [playback("+= slope")],
            "local_slope_left_out": [playback("+= slopes[to]")],
            "slopes_added": [playback("+= slope + slopes[to]")],
            "all_start_at_one": [playback(start="np.ones(box_count)")],
        },
        unknown=[playback("-= slope * slopes[to]"), playback(start="np.array([0] * box_count)")],
    ),
    "network_forward": Answers(
        right=[
            forward(),
            forward("np.tanh(m * x.reshape(-1, 1) + b)", "np.sum(v * hidden, axis=1)"),
            forward("[[math.tanh(z) for z in row] for row in line]", "[v @ h for h in hidden]"),
        ],
        mistaken={
            "intercept_left_out": [forward(b="0")],
            "intercept_outside": [forward("np.tanh(line) + b", b="0")],
            "bend_left_out": [forward("line")],
            "table_turned": [forward("np.tanh(line.T)", "v @ hidden")],
            "line_returned": [forward(result="line, prediction")],
            "weights_left_out": [forward(prediction="hidden.sum(axis=1)")],
            "units_not_added": [forward(prediction="hidden * v")],
            "wrong_sum": [forward(prediction="np.sum(hidden * v)")],
            "mean_not_sum": [forward(prediction="np.mean(hidden * v, axis=1)")],
            "swapped": [forward(result="prediction, hidden")],
        },
        unknown=[forward(prediction="hidden @ m"), forward(prediction="line @ v")],
    ),
    "network_backward": Answers(
        right=[
            backward(),
            backward(dm="(d_line * x[:, None]).sum(axis=0)", result="np.array([dm, db, dv])"),
            backward(local="np.cosh(np.outer(x, m) + b) ** -2", db="sum(d_line)"),
        ],
        mistaken={
            "local_slope_left_out": [backward("d_prediction[:, None]")],
            "own_value": [backward("d_prediction[:, None] * hidden")],
            "bend_left_out": [backward(local="1")],
            "bent_twice": [backward(local="(1 - np.tanh(hidden) ** 2)")],
            "not_squared": [backward(local="(1 - hidden)")],
            "taken_too_soon": [backward(dm="x @ d_hidden"), backward(db="d_hidden.sum(axis=0)")],
            "input_left_out": [backward(dm="d_line.sum(axis=0)")],
            "wrong_box": [backward(dv="(d_hidden * hidden).sum(axis=0)")],
            "divided_twice": [backward(db="d_line.mean(axis=0)")],
            "paths_not_added": [backward(db="d_line"), backward(dm="d_line * x[:, None]")],
            "units_added": [backward(db="np.sum(d_line)"), backward(db="d_line.sum(axis=1)")],
            "swapped": [backward(result="dv, dm, db")],
        },
        unknown=[backward(local="(1 + hidden**2)"), backward(dm="y @ d_line")],
    ),
    "network_training": Answers(
        right=[
            training(),
            training(KEEP, STEP, "path = []", "iterations + 1", "np.array(path)"),
            training("w = w.copy()", "w -= learning_rate * gradient(w, x, y); path += [w]"),
        ],
        mistaken={
            "sign_flipped": [training(STEP.replace("-", "+"))],
            "missing_rate": [training("w = w - gradient(w, x, y)")],
            "stale_gradient": [training(STEP.replace("(w", "(path[0]"))],
            "start_left_out": [training(start="path = []")],
            "only_the_end": [training(result="w")],
            "one_array": [training(STEP.replace("= w -", "-="), start="w = w.copy(); path = [w]")],
            "appended_after_loop": [training(second="pass", result="path + [w]")],
            "appended_too_soon": [training(KEEP, STEP)],
            "off_by_one": [training(KEEP, STEP, "path = []"), training(count="iterations + 1")],
        },
        unknown=[training(STEP + " / 2"), training(count="20")],
    ),
    "chain_slopes": Answers(
        right=[
            chain(),
            chain(result="np.array([dm, db, dv])"),
            "r = y - v * (m * x + b)\nreturn [-2 * r * v * x, -2 * r * v, -2 * r * (m * x + b)]",
        ],
        mistaken={
            "sign_flipped": [chain("d_residual")],
            "residual_left_out": [chain("-1")],
            "local_slope_left_out": [chain(d_line="d_prediction"), chain(dm="d_line")],
            "own_value": [
                chain(dm="d_line * m"),
                chain(d_line="d_prediction * line", dm="d_line * m", dv="d_prediction * v"),
            ],
            "slopes_added": [chain(d_line="d_prediction + v")],
            "local_slope_only": [chain(d_line="v"), chain(dv="line")],
            "wrong_box": [chain(dv="d_line * line"), chain(db="d_prediction")],
            "sum_as_product": [chain(db="d_line * b")],
            "swapped": [chain(result="dv, dm, db")],
        },
        unknown=[chain(dv="d_prediction * m * x"), chain(db="0")],
    ),
    "savings_slopes": Answers(
        right=[
            savings(),
            savings(dm="= dm +", db="= db +"),
            "d = 2 * (m * m * x + m * b + b - y)\nreturn d * (2 * m * x + b), d * (m + 1)",
        ],
        mistaken={
            "overwritten": [savings(dm="=", db="="), savings(db="=")],
            "local_slope_left_out": [savings("d_second")],
            "own_value": [savings("d_second * first")],
            "paths_not_added": [savings(dm="*=", db="*="), savings(dm="-=", db="-=")],
        },
        unknown=[savings("d_second * x"), savings("d_second * (m + b)")],
    ),
    "divide_slopes": Answers(
        right=[
            "return 1 / c, -a / c**2",
            "return c**-1, -a / (c * c)",
            "return [1 / c, -(a / c) / c]",
        ],
        mistaken={
            "as_for_a_product": ["return c, -a / c**2"],
            "sign_flipped": ["return 1 / c, a / c**2"],
            "not_squared": ["return 1 / c, -a / c"],
            "numerator_lost": ["return 1 / c, -1 / c**2"],
            "wrong_brackets": ["return 1 / c, -a / c * c", "return 1 / c, -((a / c) ** 2)"],
            "estimated": ["return 1 / c, (a / (c + 0.001) - a / c) / 0.001"],
            "swapped": ["return -a / c**2, 1 / c"],
        },
        unknown=["return 1 / c, -a / (2 * c)", "return 1 / a, -c / a**2"],
    ),
    "hill": Answers(
        right=[
            hill(),
            hill("m * x - m * left", "-m * x + m * right", "0.5 * height", "+"),
            "return [height / (1 + math.exp(2 * m * (left - one)))"
            " - height / (1 + math.exp(2 * m * (right - one))) for one in x]",
        ],
        mistaken={
            "wrong_side": [hill("m * (x + left)", "m * (x + right)"), hill("m * x + m * left")],
            "b_not_scaled": [hill("m * x - left", "m * x - right")],
            "twice_as_high": [hill(v="height")],
            "both_rise": [hill(join="+")],
            "upside_down": [hill("m * (x - right)", "m * (x - left)")],
        },
        unknown=[hill(v="0.5"), hill("4 * x + 3", "4 * x - 3")],
    ),
    "deep_gradient": Answers(
        right=[
            deep(),
            deep("/ np.cosh({line}) ** 2", add="sum"),
            deep("* (1 - np.tanh({line}) ** 2)", result="np.array([dm1, dm2, dv])"),
        ],
        mistaken={
            "bend_left_out": [deep(""), deep(bend1="")],
            "bent_twice": [deep("* (1 - np.tanh({out}) ** 2)")],
            "input_for_output": [deep("* (1 - {line}**2)")],
            "not_squared": [deep("* (1 - {out})"), deep("* (1 - {out}) ** 2")],
            "added_too_soon": [deep(bend1="@ (1 - {out}**2)")],
            "local_slope_left_out": [deep(d_first="d_line2")],
            "own_value": [deep(d_first="d_line2 * first")],
            "path_cut_short": [deep(d_first="d_prediction * v")],
            "wrong_bend": [deep(bend1="* (1 - second**2)"), deep("* (1 - first**2)")],
            "wrong_input": [deep(into_m2="x")],
            "divided_twice": [deep(add="np.mean")],
            "paths_not_added": [deep(add="")],
            "swapped": [deep(result="dv, dm2, dm1")],
        },
        unknown=[deep("* (1 + {out}**2)"), deep(into_m2="second")],
    ),
    "relu_step": Answers(
        right=[
            relu(),
            relu("np.where(hidden > 0, d_prediction * v, 0)"),
            relu("d_prediction * v * (line >= 0)"),
            relu("d_prediction * v * np.sign(hidden)"),
        ],
        mistaken={
            "bend_left_out": [relu("d_prediction * v"), relu("d_prediction * v * (hidden >= 0)")],
            "moved_too_soon": [relu(back_through="new_v")],
            "value_for_slope": [relu("d_prediction * v * hidden")],
            "wrong_test": [
                relu("d_prediction * v * (x > 0)"),
                relu("np.maximum(d_prediction * v, 0)"),
            ],
            "divided_twice": [relu(add="np.mean")],
            "other_bend": [relu("d_prediction * v * (1 - hidden**2)")],
        },
        unknown=[relu("d_prediction * (line > 0)")],
    ),
}
