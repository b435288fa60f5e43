"""Say how to get TensorFlow or PyTorch when a lesson needs it, without loading either."""

import importlib.util
import os
import sys
import sysconfig
from collections.abc import Callable, Collection

from helpers.locations import COURSE

INTEL_MAC, WINDOWS_ON_ARM = "macosx-x86_64", "win-arm64"
SYSTEM_NAMES = {INTEL_MAC: "Intel Macs", WINDOWS_ON_ARM: "Windows on Arm"}
NEWEST_PYTHON_FOR_TENSORFLOW = (3, 14)  # as in the extra in pyproject.toml
IN_A_CELL = "Run the line below in a new cell, and then choose Kernel > Restart Kernel.\n\n    {}"


class LibraryMissing(ImportError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows these lines in place of a traceback."""
        return [str(self)]


def require_tensorflow() -> None:
    """Turn off TensorFlow's start-up messages or, if it is not installed, say how to get it."""
    _require("tensorflow", "TensorFlow", [INTEL_MAC, WINDOWS_ON_ARM], _how_to_get_tensorflow)
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")


def require_pytorch() -> None:
    """If PyTorch is not installed, say how to get the small build that needs no graphics card."""
    _require("torch", "PyTorch", [INTEL_MAC], _how_to_get_pytorch)


def _require(
    module: str, name: str, unsupported: Collection[str], how_to_get_it: Callable[[], str]
) -> None:
    if importlib.util.find_spec(module) is not None:
        return
    if (system := _this_system()) in unsupported:
        raise LibraryMissing(
            f"This lesson needs {name}. It has no build for {SYSTEM_NAMES[system]}. Read this "
            "lesson, with its results, in the course's repository, or run it on Colab. "
            "No other lesson needs it."
        )
    raise LibraryMissing(f"This lesson needs {name}. {how_to_get_it()}")


def _this_system() -> str:
    system = sysconfig.get_platform()
    if system.startswith("macosx"):  # one build of Python can serve both kinds of Mac
        return f"macosx-{os.uname().machine}"
    return system


def _started_by_uv() -> bool:
    return "UV" in os.environ  # uv run sets this name


def _how_to_get_tensorflow() -> str:
    is_too_new = sys.version_info[:2] > NEWEST_PYTHON_FOR_TENSORFLOW
    version = ".".join(map(str, NEWEST_PYTHON_FOR_TENSORFLOW))
    why = f"It has no build for a Python newer than {version}. " if is_too_new else ""
    if _started_by_uv() and (COURSE / "pyproject.toml").is_file():
        option = f"--python {version} " if is_too_new else ""
        return (
            f"{why}Save your work, and stop JupyterLab with File > Shut Down. "
            "Then, in a terminal in\n\n"
            f"    {COURSE}\n\n"
            "run the command below. If you gave the course a folder's name before, add it again. "
            "Your work will still be there.\n\n"
            f"    uv run {option}--extra tensorflow gradient-descent-course"
        )
    if is_too_new:
        return f"{why}Install the course again under Python {version}, or run the lesson on Colab."
    return IN_A_CELL.format('%pip install "tensorflow>=2.20" "numpy<2.6"')


def _how_to_get_pytorch() -> str:
    """On Linux, a plain install would fetch gigabytes of libraries for graphics cards."""
    if _started_by_uv():  # its environments have no pip
        return (
            "Run the line below in a new terminal, and then choose Kernel > Restart Kernel.\n\n"
            f'    uv pip install torch --torch-backend cpu --python "{sys.executable}"'
        )
    return IN_A_CELL.format("%pip install torch --index-url https://download.pytorch.org/whl/cpu")
