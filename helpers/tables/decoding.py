"""Turn a file's bytes into text, or say what kind of file it is instead."""

import math
import re
import unicodedata

EMPTY = "This file is empty. Check that the table was saved in it."
SAVE_AS = 'Save the table as "CSV UTF-8" or as .xlsx, and read that file.'

_OTHER_FORMATS = {
    r"%PDF-": "a PDF",
    r"\{\\rtf": "rich text (RTF)",
    r"(?i)<(!doctype|html|head|body|table|\?xml)\b": "a web page or XML",
    r'\{\s*"|\[\s*[{\[]': "JSON",
}
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(content: bytes) -> str:
    r"""Return the text of a file, with every line ending in "\n"."""
    import charset_normalizer  # slow to import, and most lessons read no file

    # Digits and punctuation say nothing about a language. These settings turn off judging by
    # how the text looks, so the first encoding in which every byte is valid wins.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    text = "" if match is None else str(match)
    start = text[:4000].lstrip()
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, start):
            raise ValueError(f"This file is {kind}, not a table of rows and columns. {SAVE_AS}")
    if match is None or len(_CONTROL_CHARACTER.findall(start)) > 2 + len(start) / 20:
        raise ValueError(f"This file is binary, or is text in an unknown encoding. {SAVE_AS}")

    # Some exports pad cells with \x00, or end the file with \x1a.
    for unseen in "\x00\x1a\ufeff\u200b":
        text = text.replace(unseen, "")
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
    if not re.search(r"[^\s,;]", text):
        raise ValueError(EMPTY)
    return text if text.endswith("\n") else text + "\n"
