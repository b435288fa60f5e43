"""Random letters now and then spell a word that nobody wants on a classroom's screen."""

import codecs
import re
from collections.abc import Container
from itertools import product

# These English words are kept in ROT13, so that a reader of this file does not meet them either.
ANYWHERE = """
    nefr ovgpu pyvg pbpx pbba phz phag qvpx qvyqb qlxr snt sneg shp shx wvm xvxr xxx zvys
    anmv arteb avt ahqr betl cravf cvff cbbc cbea chff dhvz encr ergneq frk funt fuvg fyhg
    gneq gvg gheq gjng intva jnax jube
"""
ALONE = """
    nany nahf nff obbo ohgg puvax penc qnza tbbx uryy ubzb uber wnc cnxv crr cbb cevpx fcvp
    int jbt
"""
_anywhere, _alone = ("|".join(codecs.decode(words, "rot13").split()) for words in (ANYWHERE, ALONE))
RUDE = re.compile(f"{_anywhere}|^(?:{_alone})s?$")


def adds_a_rude_word(name: str, beginning: str, known: Container[str] = ()) -> bool:
    """Whether the model's letters complete one.

    What was typed may be someone's own name. The user's own words are `known`, and are never
    rude, alone or inside a longer name: with "raccoon" on the list, "raccoons" is shown too.
    """
    if name in known:
        return False
    added = [found for found in RUDE.finditer(name) if found.end() > len(beginning)]
    return not all(_is_inside_a_known_word(found, known) for found in added)


def _is_inside_a_known_word(found: re.Match[str], known: Container[str]) -> bool:
    name = found.string
    starts, ends = range(found.start() + 1), range(found.end(), len(name) + 1)
    around = {name[start:end] for start, end in product(starts, ends)} - {found[0]}
    return any(word in known for word in around)
