"""Arithmetic between elements of different parents: allowed by coercion, or clearly refused."""

from collections.abc import Callable
from numbers import Number
from typing import Any

from sage.structure.element import Element, coercion_model, parent

from cgt_sage.kernel.core.forms import in_turn


def mixing_error(first: Any, second: Any) -> TypeError:
    """Return the error for elements of the two parents meeting where no map is canonical."""
    return TypeError(
        f"cannot mix an element of '{first}' with one of '{second}'. To carry a value G into "
        "another universe U, choose its tree: U(G.form())"
    )


def mixed(operation: Callable[[Any, Any], Any], game: Any, other: Any) -> Any:
    """Apply a sum or an order comparison to a game and something of another parent."""
    if not isinstance(other, Element | Number):
        return NotImplemented
    try:
        operands = in_turn(coercion_model.canonical_coercion, game, other)
    except TypeError:
        raise mixing_error(parent(game), parent(other)) from None
    return operation(*operands)
