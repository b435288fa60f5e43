"""In a real kernel, the student's summary says what the marker then finds."""

import json
import os
import random
import re
import time

import pytest
from jupyter_client.manager import start_new_kernel

from helpers.classroom.marking import judging
from tests.classroom.playing import answer_line, right_answers, start_line

ALL_RECORDED = f"All {len(right_answers('a1'))} answers are recorded"


class Editor:
    """Does what JupyterLab does: it holds the cells, runs them by their IDs, and saves them."""

    def __init__(self, kernel, path):
        self.kernel, self.path, self.deleted = kernel, path, []
        answers = {name: answer_line(name, a) for name, a in right_answers("a1").items()}
        self.code = {"start": f"import helpers\n{start_line('a1')}", "working": "best = 0.5"}
        self.code |= answers | {"rate": 'homework.answer("rate", best)'}
        self.outputs = {}
        self.quietly("helpers.run_log.RUN_LOG.runs[:-1] = []")
        self.quietly(f"os.environ['JPY_SESSION_NAME'] = {path.name!r}")
        self.save()

    def quietly(self, code):
        self.kernel.execute_interactive(f"import os, helpers.run_log\n{code}", silent=True)

    def run(self, name, code=None):
        content = {"code": code or self.code[name], "silent": False, "stop_on_error": False}
        request = self.kernel.session.msg("execute_request", content)
        request["metadata"] = {"cellId": name, "deletedCells": self.deleted}
        self.kernel.shell_channel.send(request)
        self.outputs[name], self.deleted = [], []
        while True:
            message = self.kernel.get_iopub_msg(timeout=60)
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            if message["content"].get("execution_state") == "idle":
                return self.outputs[name]
            if message["msg_type"] in ("display_data", "execute_result", "error"):
                self.outputs[name].append(
                    {"output_type": message["msg_type"], **message["content"]}
                )

    def run_all(self):
        """Afterwards, every cell is run as if a person had paused before it."""
        self.quietly("helpers.run_log.LONGEST_PAUSE_IN_RUN_ALL = 999")
        for name in self.code:
            self.run(name)
        said = self.summary()
        self.quietly("helpers.run_log.LONGEST_PAUSE_IN_RUN_ALL = -1")
        return said

    def delete(self, name):
        del self.code[name]
        self.deleted.append(name)

    def summary(self):
        return self.run("summary", "homework.summary()")[-1]["data"]["text/plain"]

    def save(self):
        cells = [
            {"cell_type": "code", "id": name, "source": code, "outputs": self.outputs.get(name, [])}
            for name, code in self.code.items()
        ]
        self.path.write_text(json.dumps({"cells": cells}))
        os.utime(self.path, (now := time.time(), now))  # a file system's own clock is coarser

    def withheld(self):
        self.save()
        (student,) = judging.mark(self.path).students
        answers = student.papers[1].answers
        return [name for name, task in answers.items() if task.state in ("doubtful", "untried")]


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("summary")
    manager, client = start_new_kernel(cwd=folder)
    yield client, folder / "mine.ipynb"
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def editor(kernel):
    editor = Editor(*kernel)
    assert f"{ALL_RECORDED}." in editor.run_all()
    return editor


def test_an_edit_that_was_not_run(editor):
    editor.code["one_step"] = answer_line("one_step", 2.0)
    assert "Save this notebook, and run this cell again" in editor.summary()
    assert editor.withheld() == ["one_step"]
    assert "one_step: edited, and not run again" in editor.summary()
    editor.run("one_step")
    assert editor.withheld() == []
    assert f"{ALL_RECORDED} in the saved file" in editor.summary()


def test_working_that_only_gained_a_print(editor):
    editor.code["working"] += "\nprint(best)"
    editor.run("working")
    assert editor.withheld() == []
    assert ALL_RECORDED in editor.summary()


@pytest.mark.parametrize(
    "change", [lambda e: e.delete("working"), lambda e: e.run("working", "best = 2")]
)
def test_working_that_changed_is_seen_before_it_is_saved(editor, change):
    change(editor)
    assert "rate: edited, and not run again" in editor.summary()


def test_after_any_edits_the_summary_names_just_what_the_marker_withholds(editor):
    chance = random.Random(0)
    edits = {
        "start": [start_line("a1"), start_line("b2"), start_line("A 1")],
        "working": ["best = 0.5", "best = 0.25", "best = 'high'", "best = (\n0.5)  # mine"],
        "one_step": [answer_line("one_step", 1.0), "homework.answer('one_step', ...)"],
        "rate": ['homework.answer("rate", best)', 'homework.answer("rate", bets)'],
    }
    outcomes = set()
    for _ in range(20):
        name = chance.choice(list(edits))
        editor.code[name] = chance.choice(edits[name])
        for cell in chance.choice([[], [name], list(editor.code)]):
            editor.run(cell)
        withheld, said = editor.withheld(), editor.summary()
        assert [name for name in right_answers("a1") if re.search(rf"\b{name}\b", said)] == withheld
        assert (ALL_RECORDED in said) == (not withheld)
        outcomes.add(len(withheld))
    assert len(outcomes) > 2
