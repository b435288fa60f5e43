"""Random letters now and then spell a word that nobody wants on a classroom's screen."""

import codecs
import re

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


def adds_a_rude_word(name: str, beginning: str) -> bool:
    """Whether the model's letters complete one. What was typed may be someone's own name."""
    return any(found.end() > len(beginning) for found in RUDE.finditer(name))
