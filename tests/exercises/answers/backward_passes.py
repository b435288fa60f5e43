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


ANSWERS = {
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
