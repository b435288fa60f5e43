"""An hour of class must not fill the kernel's memory."""

import gc
import tracemalloc

import numpy as np
from jupyter_client.manager import start_new_kernel

import helpers
from tests.reference import FIVE


def test_thousands_of_moves_keep_nothing():
    explorer = helpers.explore.descent(*FIVE)
    random = np.random.default_rng(0)

    def memory_after(moves):
        for _ in range(moves):
            explorer.controls["rate"].value = 10 ** random.uniform(-4, -0.8)
            explorer.controls["iterations"].value = 10 ** random.uniform(0, 4)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = memory_after(200)
        growth = memory_after(1000) - before
    finally:
        tracemalloc.stop()
    assert growth < 200_000  # keeping the frames would take about 8 MB


def test_running_a_cell_again_releases_its_old_explorers_and_no_others():
    manager, client = start_new_kernel()

    def run(cell, code, **expressions):
        content = {"code": code, "silent": False, "user_expressions": expressions}
        request = client.session.msg("execute_request", content, metadata={"cellId": cell})
        client.shell_channel.send(request)
        while (reply := client.get_shell_msg(timeout=120))["msg_type"] != "execute_reply":
            pass
        assert reply["content"]["status"] == "ok", reply["content"]
        values = reply["content"]["user_expressions"].values()
        return [int(value["data"]["text/plain"]) for value in values]

    def census():
        return run(
            "census",
            "gc.collect();",
            widgets="len(ipywidgets.widgets.widget._instances)",
            pictures="sum(type(o).__name__ == 'Picture' for o in gc.get_objects())",
        )

    try:
        run("setup", f"import gc, helpers, ipywidgets\nx, y = {FIVE}")
        run("other", "kept = helpers.explore.slope(x, y)")
        cell = "display(helpers.explore.own_data())\nhelpers.explore.descent(x, y)"
        run("again", cell)
        first = census()
        for _ in range(5):
            run("again", cell)
        assert census() == first
        assert first[1] == 3
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
