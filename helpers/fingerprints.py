"""Fingerprints of a cell's code, by which a record sees that its cell has been edited.

A student and their marker may run different Pythons, whose `tokenize` and `ast.dump` differ. So
the syntax tree is written out here, and f-strings, whose grammar changed in 3.12, are read here.
Records store these fingerprints: a change to what they cover needs a new version of the record.
"""

import ast
import hashlib
import re
import warnings
from functools import lru_cache
from typing import Any

LONGEST_PARSED = 100_000  # characters; a longer cell is compared as text
RECORDING_CALLS = {"answer", "check", "homework", "project"}

_TEXT_OR_COMMENT = re.compile(
    r"""("{3}.*?"{3}|'{3}.*?'{3}|"[^"\n]*"|'[^'\n]*')|\#[^\n]*""", re.DOTALL
)
_STRING_OR_COMMENT_START = re.compile(
    r"""(?:(?<!\w)(?P<prefix>[bfrtu]{1,2}))?(?P<quote>"{3}|'{3}|"|')|\#[^\n]*""", re.IGNORECASE
)
_FOR_IPYTHON = re.compile(r"^([ \t]*)(?:%{1,2}[a-z]|!(?!=)|\?|[\w.]+\?+[ \t]*$).*", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def fingerprint(code: str) -> str:
    """Changes with what the code does, but not with its layout, comments, imports or prints."""
    return _digest(_squeezed(code)) if len(code) > LONGEST_PARSED else _short_fingerprint(code)


def version_1_fingerprint(code: str) -> str:
    """Changes with the text, but not with its comments, blank lines or spaces at a line's end."""
    lines = _TEXT_OR_COMMENT.sub(r"\1", code).strip().splitlines()
    return _digest("\n".join(line.rstrip() for line in lines if line.strip()))


def without_text_and_comments(code: str) -> str:
    return _TEXT_OR_COMMENT.sub("", code)


def syntax_tree(code: str) -> ast.Module:
    """The cell's statements, or none if it is not Python."""
    if len(code) <= LONGEST_PARSED:
        try:
            return _parse(code)
        except _UNPARSABLE:
            pass
    return ast.Module([], [])


def called_name(node: ast.AST) -> str:
    """The last word of what is called, such as "answer" for `homework.answer(...)`."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "attr", None) or getattr(node.func, "id", "")


@lru_cache(256)  # most cells are the same throughout a class
def _short_fingerprint(code: str) -> str:
    return _digest(_meaning(code))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _meaning(code: str) -> str:
    try:
        tree = _parse(_with_plain_strings(code))
        return _squeezed(code) if any(map(_needs_3_15, ast.walk(tree))) else _written_out(tree)
    except _UNPARSABLE:
        return _squeezed(code)


def _needs_3_15(node: ast.AST) -> bool:
    """A lazy import, or unpacking in a comprehension, which `feature_version` lets through."""
    unpacks = isinstance(getattr(node, "elt", None), ast.Starred)
    unpacks_dicts = isinstance(node, ast.DictComp) and node.value is None
    return unpacks or unpacks_dicts or bool(getattr(node, "is_lazy", False))


def _squeezed(code: str) -> str:
    return "".join(_TEXT_OR_COMMENT.sub(r"\1", code).replace("'", '"').split())


def _parse(code: str) -> ast.Module:
    """Newer syntax than that of the oldest Python that we support fails alike on all of them."""
    with warnings.catch_warnings(action="ignore"):  # such as those about a \ in a string
        try:
            return ast.parse(code, feature_version=(3, 11))
        except SyntaxError:  # perhaps from a line such as %time, or an indented first line
            return ast.parse(_FOR_IPYTHON.sub(r"\1pass", code).lstrip(), feature_version=(3, 11))


def _written_out(node: Any) -> str:
    if isinstance(node, list):
        return ",".join(_written_out(item) for item in node if not _changes_nothing(item))
    if isinstance(node, ast.Constant):
        is_prose = isinstance(node.value, str) and "\n" in node.value
        return ascii(" ".join(str(node.value).split()) if is_prose else node.value)
    if isinstance(node, ast.Delete):  # formatters put brackets round a long list of names
        return f"del({_written_out([n for t in node.targets for n in getattr(t, 'elts', [t])])})"
    if not isinstance(node, ast.AST):
        return ascii(node)
    # A field that a later Python adds is empty in code that an earlier one can run.
    fields = [(name, _written_out(value)) for name, value in ast.iter_fields(node) if value]
    inside = ";".join(f"{name}={text}" for name, text in sorted(fields) if text)
    return f"{type(node).__name__}({inside})"


def _changes_nothing(node: Any) -> bool:
    """Whether it is a statement that only imports or shows something."""
    if not isinstance(node, ast.Expr):
        return isinstance(node, ast.Import | ast.ImportFrom | ast.Pass)
    calls = {called_name(part) for part in ast.walk(node) if isinstance(part, ast.Call)}
    only_shows = not calls or called_name(node.value) in ("print", "display")
    return only_shows and not calls & RECORDING_CALLS


def _with_plain_strings(code: str) -> str:
    """Each f-string becomes a plain string that holds the fingerprints of its fields."""
    pieces, at = [], 0
    while found := _STRING_OR_COMMENT_START.search(code, at):
        pieces.append(code[at : found.start()])
        text, at = _read_string(code, found) if found["quote"] else ("", found.end())
        pieces.append(text)
    return "".join([*pieces, code[at:]])


def _read_string(code: str, start: re.Match[str]) -> tuple[str, int]:
    """The string that begins there, written as a plain one, and where it ends."""
    prefix, quote, at = (start["prefix"] or "").lower(), start["quote"], start.end()
    has_fields = "f" in prefix or "t" in prefix
    pieces = [prefix.replace("f", "").replace("t", ""), quote]
    while at < len(code) and not code.startswith(quote, at):
        pair = code[at : at + 2]
        if pair[0] == "\\" and pair[1:] not in "{}":
            text, at = pair, at + 2
        elif has_fields and pair in ("{{", "}}"):
            text, at = pair[0], at + 2
        elif has_fields and pair[0] == "{":
            text, at = _read_field(code, at + 1)
        else:
            text, at = pair[0], at + 1
        pieces.append(text)
    return "".join([*pieces, quote]), at + len(quote)


def _read_field(code: str, start: int) -> tuple[str, int]:
    """The fingerprint of an f-string's field, and where the field ends."""
    at, depth = start, 0
    while at < len(code) and (depth or code[at] not in "}:!" or code.startswith("!=", at)):
        if found := _STRING_OR_COMMENT_START.match(code, at):
            at = _read_string(code, found)[1] if found["quote"] else found.end()
        else:
            depth += (code[at] in "([{") - (code[at] in ")]}")
            at += 1
    pieces = [_meaning(f"_ = ({code[start:at].rstrip().removesuffix('=')}\n)")]
    while at < len(code) and code[at] != "}":  # the format, which may have fields of its own
        text, at = _read_field(code, at + 1) if code[at] == "{" else (code[at], at + 1)
        pieces.append(text)
    return f"<{_digest(''.join(pieces))}>", at + 1
