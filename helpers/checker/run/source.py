"""A student's function and those that it calls, as lines that can be read and edited."""

import ast
import inspect
import linecache
import re
from functools import cached_property, lru_cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from helpers.checker.run.calling import Function, is_students

_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_TARGETS = re.compile(r" *(?:for (.+?) in |([^=]+?) [-+*/@%&|^]*= )")
_STORE = re.compile(r"^[\w, ]+ = ")
_GROWN = re.compile(r"\b(?!np\b)(\w+)(?:\[.*?\])?(?:\.(?:append|extend|insert|add|update)\(| :=)")


class Line(NamedTuple):
    code: str  # one statement, or the head of a block, laid out as ast.unparse does it
    written: tuple[str, ...]  # the lines as the student wrote them
    number: int  # its place in the program, before any edit
    function: str

    @property
    def depth(self) -> int:
        return len(self.code) - len(self.code.lstrip())

    @property
    def is_head(self) -> bool:
        return self.code.endswith(":")

    @property
    def is_return(self) -> bool:
        return self.code.split()[0] == "return"

    @property
    def is_loop(self) -> bool:
        return self.code.lstrip().startswith(("for ", "while "))


class Program:
    """The lines of a function, and of the student's other functions that it calls.

    What cannot bear on the result, such as a print, is replaced by ``pass``. If Python has not
    kept a function's source, that function has no lines.
    """

    def __init__(self, function: Function) -> None:
        self.lines: list[Line] = []
        self.outside: dict[str, Any] = {}  # what the lines use, from the notebook
        self.unknown: set[str] = set()  # what they use that it lacks, such as built-in functions
        self.reached_by: dict[str, str] = {}  # for a name, the checked function's way to it
        self.defined_as: dict[str, str] = {}  # for a function's name here, the name in its def
        self.elsewhere: set[str] = set()  # functions of other cells, which may be the lesson's
        self.has_source = True
        self.entry = getattr(function, "__name__", "").strip("<>").replace("lambda", "answer")
        self._cell = getattr(getattr(function, "__code__", None), "co_filename", "")
        self._add(self.entry, function)

    @cached_property
    def trees(self) -> list[Any]:
        return parsed(self.lines)

    @property
    def parameters(self) -> list[str]:
        return [argument.arg for tree in self.trees[:1] for argument in tree.args.args]

    @property
    def own_lines(self) -> list[Line]:
        """Those of the exercise's function, without the functions that it calls."""
        return [line for line in self.lines if line.function == self.entry]

    @property
    def as_written(self) -> str:
        """The student's own text, without its comments."""
        return "\n".join(text.partition("#")[0] for line in self.lines for text in line.written)

    def matching(self, pattern: str) -> list[Line]:
        return [line for line in self.lines if re.search(pattern, line.code)]

    @cached_property
    def unused(self) -> list[str]:
        """The parameters that no line mentions."""
        used = {name for line in self.own_lines[1:] for name in names_in(line.code)}
        return [name for name in self.parameters if name not in used]

    @cached_property
    def variables(self) -> list[str]:
        """The notebook's data that the lines use."""
        data = [name for name, it in self.outside.items() if not callable(it)]
        return [name for name in data if not isinstance(self.outside[name], ModuleType)]

    def _add(self, name: str, function: Any) -> None:
        tree, written = definition_of(function)
        if tree is None or not name.isidentifier():
            self.has_source = False
            return
        tree.name, tree = name, _Stripped().visit(tree)
        codes = [code for code in ast.unparse(tree).splitlines() if code.strip()]
        places: list[set[int]] = [set() for _ in codes]
        for old, new in zip(ast.walk(tree), ast.walk(ast.parse("\n".join(codes)).body[0])):  # noqa: B905
            if isinstance(old, ast.expr | ast.stmt) and isinstance(new, ast.expr | ast.stmt):
                last = old.lineno if hasattr(old, "body") else old.end_lineno or old.lineno
                places[new.lineno - 1] |= set(range(old.lineno, last + 1))
        for code, numbers in zip(codes, places, strict=True):
            own = tuple(written[number - 1].strip() for number in sorted(numbers))
            self.lines.append(Line(code, own, len(self.lines), name))
        self.defined_as[name] = function.__name__
        if function.__code__.co_filename != self._cell:
            self.elsewhere.add(name)
        known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        for free in _free_names(tree):
            if free in self.reached_by or free == self.entry:
                continue
            is_log = isinstance(value := known.get(free), list | dict | set | int)
            if is_log and self._drop_if_only_written(free, name):
                continue
            self.reached_by[free] = self.reached_by.get(name, free)
            if free not in known:
                self.unknown.add(free)
            elif isinstance(value, FunctionType) and is_students(value.__code__.co_filename):
                self._add(free, value)
            else:
                self.outside[free] = value

    def _drop_if_only_written(self, variable: str, function: str) -> bool:
        """Take out the lines that only keep a log or a count in a variable of the notebook."""
        own = [line for line in self.lines if line.function == function]
        uses = [it for it in own if variable in names_in(it.code) and " global " not in it.code]
        if any(names_set_by(it.code) != (variable,) or it.is_head or it.is_return for it in uses):
            return False
        for line in uses:
            self.lines[line.number] = line._replace(code=" " * line.depth + "pass")
        return True


def joined(lines: list[Line]) -> str:
    return "\n".join(line.code for line in lines)


def parsed(lines: list[Line]) -> list[Any]:
    """A syntax tree for each function. A node is on ``lines[node.lineno - 1]``."""
    return ast.parse(joined(lines)).body


@lru_cache(maxsize=4096)
def names_in(code: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_NAME.findall(code)))


@lru_cache(maxsize=4096)
def names_set_by(code: str) -> tuple[str, ...]:
    """The variables that a line may give a new value, or add to."""
    targets = _TARGETS.match(code)
    assigned = re.sub(r"(?<=[\w\]])\[.*?\]", "", targets[1] or targets[2]) if targets else ""
    return (*names_in(assigned), *_GROWN.findall(code))


def names_read(lines: list[Line]) -> set[str]:
    """The names whose values the lines of the first function use."""
    body = [line.code for line in lines[1:] if line.function == lines[0].function]
    return {name for code in body for name in names_in(_STORE.sub("", code, count=1))}


def heads_of(lines: list[Line]) -> list[list[Line]]:
    """For each line, the heads of the blocks that it is in, from the outermost."""
    heads: list[list[Line]] = []
    for line, above in zip(lines, [None, *lines], strict=False):
        outer = [*heads[-1], above] if above else []
        heads.append([head for head in outer if head.depth < line.depth])
    return heads


def definition_of(function: Any) -> tuple[ast.FunctionDef | None, list[str]]:
    """A function's syntax tree, and the lines of the cell or the file that holds it."""
    if not inspect.isfunction(function):
        return None, []
    code = function.__code__
    written = linecache.getlines(code.co_filename, function.__globals__)
    try:
        nodes = list(ast.walk(ast.parse("".join(written))))
    except SyntaxError:
        return None, []
    found = [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    if len(found) != 1:
        return None, []
    if isinstance(node := found[0], ast.Lambda):
        tree: Any = ast.copy_location(ast.parse("def answer(): pass").body[0], node)
        tree.args, tree.body = node.args, [ast.copy_location(ast.Return(node.body), node.body)]
        return tree, written
    return node, written


class _Stripped(ast.NodeTransformer):
    """Take out what does not bear on the result: prints, plots, docstrings and annotations."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        is_print = ast.unparse(node).startswith(("print(", "display(", "plt."))
        is_idle = is_print or isinstance(node.value, ast.Constant)
        return ast.copy_location(ast.Pass(), node) if is_idle else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.decorator_list, node.returns = [], None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.copy_location(ast.arg(node.arg), node)


def _free_names(tree: ast.AST) -> list[str]:
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)}
    own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return list(dict.fromkeys(node.id for node in names if node.id not in own))
