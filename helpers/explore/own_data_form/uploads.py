"""Keep an uploaded file beside the notebook, so that code can read it by name."""

import re
from pathlib import Path, PureWindowsPath

from helpers.files import numbered_names

# Any other ending gets ".txt", so that an upload can never become a module or a setting.
ENDINGS = {".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)\b", re.IGNORECASE)  # not files, on Windows


def keep(name: str, content: bytes) -> str:
    """Save `content` in the working folder, overwriting nothing, and return the name it got."""
    stem, ending = _plain(name)
    for file in numbered_names(Path(f"{stem}{ending}")):
        try:
            stream = file.open("xb")
        except OSError:
            if not (file.exists() or file.is_symlink()):
                raise
            is_alike = file.is_file() and file.stat().st_size == len(content)
            if is_alike and file.read_bytes() == content:
                break
            continue
        try:
            with stream:
                stream.write(content)
        except OSError:
            file.unlink()  # half a file would later pass for the whole
            raise
        break
    return file.name


def _plain(name: str) -> tuple[str, str]:
    """The browser's name for a file is anybody's text. Keep no folder and no special sign."""
    printable = "".join(sign if sign.isprintable() else "_" for sign in PureWindowsPath(name).name)
    file = Path(re.sub(r"""[<>:"'|?*$`~;&]""", "_", printable).strip(" .-"))
    stem, ending = (
        (file.stem, file.suffix) if file.suffix.lower() in ENDINGS else (file.name, ".txt")
    )
    stem = stem.encode()[:150].decode(errors="ignore") or "upload"
    return f"_{stem}" if _DEVICE.match(stem) else stem, ending
