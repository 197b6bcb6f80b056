"""Arithmetic expressions, as in `prob="exp(-{distance}/10)"` and `util="theta[2]"`."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dialogue_manager.errors import InputError, suggestion
from dialogue_manager.rules.functions import Function, call
from dialogue_manager.rules.values import NUMBER, Kind, Value, number

MAX_TOKENS = 300
MAX_MAGNITUDE = 1e100  # so that no sum of results overflows

# A number, or an array with one entry for each particle of a continuous parameter.
Amount = Any
Scope = Mapping[str, Amount]
_Step = Callable[[Scope], Amount]

_TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<name>[^\W\d]\w*)|\S")
_NAME_WITH_TAIL = re.compile(r"[^\W\d][\w.]*(\([\w,]+\))?")
_OPERATORS: dict[type, Callable[..., Amount]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.fmod,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_NUMPY_NAMES = "abs cbrt ceil cos cosh exp floor log log10 log2 sin sinh sqrt tan tanh"
BUILT_IN: dict[str, Callable[..., Amount]] = {
    **{name: getattr(np, name) for name in _NUMPY_NAMES.split()},
    "acos": np.arccos,
    "asin": np.arcsin,
    "atan": np.arctan,
}


@dataclass(frozen=True)
class Expression:
    """A compiled expression. `names` are the variables that it reads."""

    text: str
    names: tuple[str, ...]
    functions: tuple[Function, ...] = field(hash=False)
    _step: _Step = field(compare=False, repr=False)

    def evaluate(self, scope: Scope) -> Amount | None:
        """Return the result, or None if a variable is missing or the result is no usable number."""
        try:
            with np.errstate(all="ignore"):
                result = self._step(scope)
            if isinstance(result, float):
                return float(result) if abs(result) <= MAX_MAGNITUDE else None
            is_one_per_particle = isinstance(result, np.ndarray) and result.ndim == 1
            return result if is_one_per_particle and abs(result).max() <= MAX_MAGNITUDE else None
        except (AttributeError, LookupError, TypeError, ValueError):
            return None


def amount(value: Value) -> Amount:
    """Return a value in the form that expressions compute with."""
    if value.kind is Kind.ARRAY:
        return {index: item.number for index, item in enumerate(value.items)}
    return value.number if value.kind is Kind.NUMBER else value.text


def parse_expression(text: str, functions: Mapping[str, Function] | None = None) -> Expression:
    """Compile an expression. Braces round a name mean nothing."""
    source = text.replace("{", "").replace("}", "").strip()
    compiler = _Compiler(functions or {})
    callee = source.partition("(")[0]
    if _NAME_WITH_TAIL.fullmatch(source) and callee not in {**BUILT_IN, **compiler.functions}:
        return Expression(text, (source,), (), lambda scope: scope[source])
    try:
        step = compiler.compile(ast.parse(compiler.python(source), mode="eval").body)
    except SyntaxError:
        hint = "; write decimals with a point" if re.search(r"\d,\d", text) else ""
        raise InputError(f"'{text[:80]}' is not a number, name or expression{hint}") from None
    return Expression(text, tuple(compiler.names), tuple(compiler.called), step)


class _Compiler:
    """Lets Python's parser find the structure, then builds closures; nothing is executed."""

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        self.names: dict[str, None] = {}
        self.called: list[Function] = []
        self._words: list[str] = []

    def python(self, source: str) -> str:
        tokens = list(_TOKEN.finditer(source))
        if len(tokens) > MAX_TOKENS:
            raise InputError(f"an expression may have at most {MAX_TOKENS} terms and signs")
        return " ".join(map(self._python_token, tokens))

    def _python_token(self, token: re.Match[str]) -> str:
        if token.lastgroup:
            # Numbered, so that a name such as `lambda` or a number such as `007` still parses.
            self._words.append(token[0])
            return f"{token.lastgroup}{len(self._words) - 1}"
        if token[0] not in "+-*/%^()[],":
            raise SyntaxError
        return token[0].replace("^", "**")

    def _word(self, node: ast.expr, kind: str) -> str:
        if not (isinstance(node, ast.Name) and node.id.startswith(kind)):
            raise SyntaxError
        return self._words[int(node.id.removeprefix(kind))]

    def compile(self, node: ast.expr) -> _Step:
        match node:
            case ast.Name() if node.id.startswith("number"):
                constant = float(self._word(node, "number"))
                return lambda _: constant
            case ast.Name():
                name = self._word(node, "name")
                self.names[name] = None
                return lambda scope: scope[name]
            case ast.Subscript(ast.Name() as vector, item) if self._word(item, "number").isdigit():
                self._word(vector, "name")
                items, index = self.compile(vector), float(self._word(item, "number"))
                return lambda scope: dict.__getitem__(items(scope), index)
            case ast.BinOp(left, operator, right):
                return self._apply(_OPERATORS[type(operator)], [left, right])
            case ast.UnaryOp(sign, operand):
                return self._apply(_OPERATORS[type(sign)], [operand])
            case ast.Call(callee, arguments, []):
                return self._apply(self._function(self._word(callee, "name"), arguments), arguments)
        raise SyntaxError

    def _apply(self, operation: Callable[..., Amount], operands: list[ast.expr]) -> _Step:
        steps = [self.compile(operand) for operand in operands]
        return lambda scope: operation(*[step(scope) for step in steps])

    def _function(self, name: str, arguments: list[ast.expr]) -> Callable[..., Amount]:
        if function := self.functions.get(name):
            self.called.append(function)
            return lambda *amounts: amount(call(function, [_printed(each) for each in amounts]))
        if name not in BUILT_IN:
            known = [*BUILT_IN, *self.functions]
            raise InputError(f"there is no function '{name}'{suggestion(name, known)}")
        if len(arguments) != 1:
            raise InputError(f"{name}() takes one argument")
        return BUILT_IN[name]


def _printed(argument: Amount) -> str:
    if isinstance(argument, dict):
        return f"[{','.join(map(_printed, argument.values()))}]"
    return argument if isinstance(argument, str) else number(float(argument)).text
