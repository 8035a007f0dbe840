"""
Inputs and results as JSON text that keeps their types. Reading it runs no code.

What JSON can say is written plainly, and anything else as ``{tag: content}``. The package's own
objects are listed once each, ahead of the value that refers to them.
"""

import json
import math
from collections.abc import Callable
from fractions import Fraction
from hashlib import sha256
from typing import Any

from sage.rings.complex_double import CDF, ComplexDoubleElement
from sage.rings.complex_mpfr import ComplexField, ComplexNumber
from sage.rings.infinity import Infinity, MinusInfinity, PlusInfinity
from sage.rings.integer import Integer
from sage.rings.rational import Rational
from sage.rings.real_double import RDF, RealDoubleElement
from sage.rings.real_mpfr import RealField, RealNumber
from sage.structure.element import Element
from sage.structure.sage_object import SageObject

from cgt_sage.support.arguments import natural
from cgt_sage.support.bounds import Limit
from cgt_sage.support.storage import _load, describe

_DEPTH = Limit("sweep_nesting", 100, "levels of nesting in an input or a result", ceiling=150)

# Other readers of JSON would round a larger integer.
LARGEST_PLAIN_INTEGER = 2**53
_BITS_WITHOUT_DIGITS = 2**24

_dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class UnstorableError(TypeError):
    """A value of a type that a store cannot hold."""


def encode(value: Any) -> str:
    """Return the text from which :func:`decode` rebuilds ``value``."""
    writer = _Writer()
    tree = writer.tree(value, 0)
    return _dumps({"objects": [writer.objects, tree]} if writer.objects else tree)


def key_of(value: Any) -> str:
    """Return the text that identifies an input. Equal exact numbers have one key."""
    return _dumps(_KeyWriter().tree(value, 0))


def decode(text: str) -> Any:
    """Return the value that :func:`encode` wrote, or raise ``ValueError``."""
    try:
        tree = json.loads(text)
        objects: list[Any] = []
        if isinstance(tree, dict) and "objects" in tree:
            described, tree = tree["objects"]
            for kind, version, data in described:
                objects.append(_load(kind, version, _value(data, objects)))
        return _value(tree, objects)
    except (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"a stored value is damaged: {error!r}") from error


class _Writer:
    def __init__(self) -> None:
        self.objects: list[Any] = []
        self._places: dict[str, int] = {}
        # Each object is kept beside its tree, so that its id cannot be given to another.
        self._written: dict[int, tuple[Any, Any]] = {}

    def tree(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if value is None or kind is bool or kind is str:
            return value
        if kind in (int, Integer, Rational, Fraction):
            return self._exact(value)
        if kind in (list, tuple, dict, set, frozenset):
            _DEPTH.check(depth + 1, "this value")
            members = [self.tree(each, depth + 1) for each in self._members(value)]
            return members if kind is list else {kind.__name__: members}
        if hasattr(kind, "_stored"):
            if id(value) not in self._written:
                _DEPTH.check(depth + 1, "this value")
                name, version, data = describe(value)
                reference = self._reference(name, version, self.tree(data, depth + 1))
                self._written[id(value)] = value, reference
            return self._written[id(value)][1]
        return _leaf(value)

    def _members(self, container: Any) -> Any:
        if isinstance(container, dict):
            return [each for item in container.items() for each in item]
        return container if isinstance(container, list | tuple) else sorted(container, key=key_of)

    def _exact(self, number: Any) -> Any:
        if isinstance(number, int):
            return number if abs(number) <= LARGEST_PLAIN_INTEGER else {"int": str(Integer(number))}
        if isinstance(number, Fraction):
            return {"Fraction": str(_rational(number))}
        return {"ZZ" if isinstance(number, Integer) else "QQ": str(number)}

    def _reference(self, kind: str, version: int, data: Any) -> Any:
        described = [kind, version, data]
        place = self._places.setdefault(_dumps(described), len(self.objects))
        if place == len(self.objects):
            self.objects.append(described)
        return {"object": place}


class _KeyWriter(_Writer):
    def _members(self, container: Any) -> Any:
        if isinstance(container, dict):
            container = {key: container[key] for key in sorted(container, key=key_of)}
        return super()._members(container)

    def _exact(self, number: Any) -> Any:
        if not isinstance(number, int | Integer):
            number = _rational(number)
            if number.denominator() != 1:
                return super()._exact(number)
        return super()._exact(int(number))

    def _reference(self, kind: str, version: int, data: Any) -> Any:
        return {"object": [kind, sha256(_dumps(data).encode()).hexdigest()]}


def _rational(number: Any) -> Any:
    if isinstance(number, Fraction):
        return Rational((number.numerator, number.denominator))
    return number


def _leaf(value: Any) -> Any:
    kind = type(value)
    if kind is float:
        return value if math.isfinite(value) else {"float": repr(value)}
    if kind is bytes:
        return {"bytes": value.hex()}
    if kind is complex:
        return {"complex": repr(value)}
    if isinstance(value, PlusInfinity | MinusInfinity):
        return {"infinity": 1 if value > 0 else -1}
    if isinstance(value, RealDoubleElement):
        return {"RDF": repr(float(value))}
    if isinstance(value, ComplexDoubleElement):
        return {"CDF": repr(complex(value))}
    if isinstance(value, RealNumber):
        return {"RR": [int(value.prec()), value.parent().rounding_mode(), value.str(16)]}
    if isinstance(value, ComplexNumber):
        return {"CC": [int(value.prec()), value.real().str(16), value.imag().str(16)]}
    if callable(value) and not isinstance(value, SageObject):
        raise UnstorableError(
            "a sweep cannot store a function, or an object made from one such as a Ruleset; "
            "use the state or the value of a position in place of the position"
        )
    name, advice = kind.__name__, ""
    if name.endswith("element_class"):  # Sage derives it from the class that users know
        name = kind.__mro__[1].__name__
    if kind.__module__ == "numpy":
        name, advice = f"numpy.{name}", ". Its method tolist() converts it"
    elif hasattr(kind, "__len__") and hasattr(kind, "__getitem__") and isinstance(value, Element):
        advice = ". Perhaps tuple(...) of it will do"
    raise UnstorableError(
        f"a sweep cannot store an object of type {name}; use None, booleans, numbers, "
        f"strings, tuples, lists, sets, dictionaries and the objects of cgt_sage{advice}"
    )


def _fraction(text: str) -> Fraction:
    number = Rational(text)
    return Fraction(int(number.numerator()), int(number.denominator()))


def _real_number(bits: int, rounding: str, digits: str) -> Any:
    if not isinstance(digits, str):
        raise TypeError(f"expected the digits of a real number, not {digits!r}")
    # A finite number is written with all its digits, so damage cannot make a short text huge.
    if bits > 4 * len(digits) + _BITS_WITHOUT_DIGITS:
        raise TypeError(f"a real number of {bits} bits lacks its digits")
    return RealField(bits, rnd=rounding)(digits, 16)


def _complex_number(content: Any) -> Any:
    bits, *parts = content
    real, imaginary = (_real_number(bits, "RNDN", part) for part in parts)
    return ComplexField(bits)(real, imaginary)


_LEAVES: dict[str, Callable[[Any], Any]] = {
    "int": lambda text: int(Integer(text)),
    "Fraction": _fraction,
    "float": float,
    "complex": complex,
    "bytes": bytes.fromhex,
    "ZZ": Integer,
    "QQ": Rational,
    "RDF": lambda text: RDF(float(text)),
    "CDF": lambda text: CDF(complex(text)),
    "RR": lambda content: _real_number(*content),
    "CC": _complex_number,
    "infinity": lambda sign: {1: Infinity, -1: -Infinity}[sign],
}

_CONTAINERS: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": lambda members: dict(zip(members[::2], members[1::2], strict=True)),
}


def _value(tree: Any, objects: list[Any]) -> Any:
    if isinstance(tree, list):
        return [_value(each, objects) for each in tree]
    if not isinstance(tree, dict):
        return tree
    [(tag, content)] = tree.items()
    if tag == "object":
        return objects[natural(content, "the number of an object")]
    if tag in _CONTAINERS:
        if not isinstance(content, list):
            raise TypeError(f"expected a list after {tag!r}, not {content!r}")
        return _CONTAINERS[tag]([_value(each, objects) for each in content])
    if tag not in ("RR", "CC", "infinity") and not isinstance(content, str):
        raise TypeError(f"expected text after {tag!r}, not {content!r}")
    return _LEAVES[tag](content)
