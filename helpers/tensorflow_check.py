"""Prepare for lesson 10, without loading TensorFlow."""

import importlib.util
import os


class TensorFlowMissing(ImportError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback."""
        return [str(self)]


def require_tensorflow() -> None:
    """Turn off TensorFlow's start-up messages or, if it is not installed, say how to get it."""
    if importlib.util.find_spec("tensorflow") is None:
        raise TensorFlowMissing(
            "This lesson needs TensorFlow: start the course with "
            "`uv run --extra tensorflow gradient-descent-course` or, with conda or on Binder, "
            'run `pip install -e ".[tensorflow]"` in a terminal in the course\'s folder '
            "and restart the kernel."
        )
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
