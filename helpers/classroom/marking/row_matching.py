"""Tell which student a row of an earlier gradebook is about, after a spreadsheet has saved it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from helpers.classroom.marking.names import personal_words, without_accents
from helpers.classroom.marking.spreadsheets import id_key


@dataclass(frozen=True)
class Identity:
    names: tuple[str, ...]  # the row's own comes first
    number: str  # the platform's
    ids: tuple[str, ...]

    @property
    def id_keys(self) -> set[str]:
        return set(map(id_key, self.ids)) - {""}


def match_students(earlier: list[Identity], now: list[Identity]) -> dict[int, int]:
    """For each earlier row that is surely about one of today's students, that student's place.

    A name or an ID alone is not enough where the other contradicts it: there are namesakes, and a
    student can hand in a friend's notebook.
    """
    matching = _Matching(earlier, now)
    matching.add(lambda who: {who.number} - {""}, _could_be_one_name)
    matching.add(lambda who: who.id_keys, _have_one_name)
    matching.add(lambda who: who.id_keys, _could_be_one_name)
    matching.add(lambda who: set(who.names[:1]), _do_not_conflict, is_one_to_one=True)
    matching.add(
        lambda who: set(map(_skeleton, who.names)),
        lambda old, new: _have_one_name(old, new) and _do_not_conflict(old, new),
        is_one_to_one=True,
    )
    return matching.found


def match_saved_rows(saved: list[Identity], written: list[Identity]) -> dict[int, int]:
    """The same within one gradebook, where the instructor may have corrected a name or an ID."""
    matching = _Matching(saved, written)
    matching.add(lambda who: set(who.names[:1]), lambda *_: True, is_one_to_one=True)
    matching.add(lambda who: who.id_keys, _have_one_name, is_one_to_one=True)
    matching.add(lambda who: {who.number} - {""}, lambda *_: True, is_one_to_one=True)
    matching.add(lambda who: set(map(_skeleton, who.names)), _have_one_name, is_one_to_one=True)
    matching.add(lambda who: who.id_keys, lambda *_: True, is_one_to_one=True)
    return matching.found


def survives_as(text: str, saved: str) -> bool:
    """Whether `saved` could be `text`, after a spreadsheet saved it in a smaller alphabet."""
    is_western = all(letter < "\u0100" or letter.encode("cp1252", "ignore") for letter in saved)
    forms = {_skeleton(text), _skeleton(text.encode("cp1252", "replace").decode("cp1252"))}
    nearest = "".join(c if c.encode("cp1252", "ignore") else without_accents(c) for c in text)
    could_be_damaged = is_western and not text.isascii()
    return text == saved or (could_be_damaged and _skeleton(saved) in {*forms, _skeleton(nearest)})


class _Matching:
    def __init__(self, earlier: list[Identity], now: list[Identity]) -> None:
        self.earlier, self.now = earlier, now
        self.found: dict[int, int] = {}

    def add(
        self,
        keys: Callable[[Identity], Iterable[str]],
        fits: Callable[[Identity, Identity], bool],
        is_one_to_one: bool = False,
    ) -> None:
        """Match each row that is left to the only one left that shares a key and fits."""
        taken, holders = set(self.found.values()), defaultdict(set)
        for place, who in enumerate(self.now):
            for key in keys(who) if place not in taken else ():
                holders[key].add(place)
        claims = defaultdict(list)
        for place, who in enumerate(self.earlier):
            sharing = {other for key in keys(who) for other in holders[key]}
            fitting = [other for other in sharing if fits(who, self.now[other])]
            if place not in self.found and len(fitting) == 1:
                claims[fitting[0]].append(place)
        for other, places in claims.items():
            if len(places) == 1 or not is_one_to_one:  # a resubmission once had two rows
                self.found |= dict.fromkeys(places, other)


def _skeleton(text: str) -> str:
    return re.sub(r"[^\x00-\x3e\x40-\x7f]+", "?", text)


def _have_one_name(old: Identity, new: Identity) -> bool:
    return any(survives_as(name, saved) for name in new.names for saved in old.names)


def _could_be_one_name(old: Identity, new: Identity) -> bool:
    """Such as "Ann" and "Ann Lee (2)", or a name that is nobody's and any other."""

    def words(name: str) -> set[str]:
        found = personal_words(without_accents(name))
        return {word for word in found if not word.isdigit()}

    def fit(one: str, other: str) -> bool:
        is_respelt = not other.isascii() and SequenceMatcher(None, one, other).ratio() > 0.85
        return is_respelt or words(one) <= words(other) or words(other) <= words(one)

    return _have_one_name(old, new) or any(fit(a, b) for a in old.names for b in new.names)


def _do_not_conflict(old: Identity, new: Identity) -> bool:
    numbers_differ = old.number and new.number and old.number != new.number
    ids_differ = old.id_keys and new.id_keys and not old.id_keys & new.id_keys
    return not numbers_differ and not ids_differ
