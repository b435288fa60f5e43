"""Put the lessons and their data inside the wheel.

An editable install finds them in the clone instead. Hatchling's own settings cannot tell the two
apart, and they refuse an editable install as soon as someone saves a .py file beside the lessons.
"""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleLessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        for file in [*root.glob("notebooks/**/*"), *root.glob("data/**/*")]:
            name = file.relative_to(root)
            is_leftover = any(part.startswith((".", "__pycache__")) for part in name.parts)
            if file.is_file() and not is_leftover:
                build_data["force_include"][str(file)] = f"helpers/{name.as_posix()}"
