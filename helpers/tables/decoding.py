"""Turn the bytes of a text file into text."""

import unicodedata

import numpy as np

from helpers.tables.messages import NOT_A_TABLE

# A few names among many digits often read well in several encodings. Then the first one wins.
ENCODINGS = {
    "utf_8": "",
    "utf_16": "",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "gb2312": "Chinese (GBK)",
}


def decoded(content: bytes, notes: list[str]) -> str:
    """If the encoding had to be guessed, a sentence that says so is added to `notes`."""
    from charset_normalizer import CharsetMatch, from_bytes  # slow, and most lessons need none

    def place(match: CharsetMatch) -> int:
        return min(map(list(ENCODINGS).index, match.could_be_from_charset))

    # The library scores the start of the file, where the names are. Over 0.5 is plain nonsense.
    matches = from_bytes(content, 1, 200, np.inf, list(ENCODINGS), preemptive_behaviour=False)
    if not matches:
        raise ValueError(NOT_A_TABLE)
    match = min(matches, key=lambda match: (place(match) > 1, max(match.chaos, 0.5), place(match)))
    if language := list(ENCODINGS.values())[place(match)]:
        notes.append(
            f"This file does not say how its letters are encoded, so they were read as {language}. "
            'If any look wrong, save it as "CSV UTF-8".'
        )
    return unicodedata.normalize("NFC", str(match))
