"""
Where a normal-play value meets a rational.

Sage's coercions must be defined on all of their domain, and 1/3 is no short game. So both operands
go to this private parent, for one operation.
"""

from __future__ import annotations

from typing import Any

from sage.categories.sets_cat import Sets
from sage.rings.rational_field import QQ
from sage.structure.element import Element
from sage.structure.parent import Parent
from sage.structure.richcmp import op_NE, richcmp

from cgt_sage.categories.parents import UniqueParent
from cgt_sage.forms.base import GameElement


class Operand(Element):
    def __init__(self, parent: WithRationals, x: Any) -> None:
        Element.__init__(self, parent)
        self._x = x if isinstance(x, Element) and x.parent() is parent._games else QQ(x)

    def _repr_(self) -> str:
        return repr(self._x)

    def _game(self) -> Any:
        return self.parent()._games(self._x)

    def _stops(self) -> tuple[Any, Any]:
        x = self._x
        return (x.left_stop(), x.right_stop()) if isinstance(x, GameElement) else (x, x)

    def _add_(self, other: Operand) -> Any:
        return self._game() + other._game()

    def _sub_(self, other: Operand) -> Any:
        return self._game() - other._game()

    def _mul_(self, other: Operand) -> Any:
        factor, game = (other, self) if isinstance(self._x, GameElement) else (self, other)
        if factor._x.denominator() != 1:
            raise TypeError(
                f"a game is multiplied only by integers, not by {factor._x}; "
                "see norton_product and conway_product"
            )
        return factor._x.numerator() * game._x

    def _richcmp_(self, other: Operand, op: int) -> bool:
        if self._x in self.parent()._games and other._x in self.parent()._games:
            return richcmp(self._game(), other._game(), op)
        # A rational that is not dyadic equals no stop, so the stops decide.
        (high, low), (other_high, other_low) = self._stops(), other._stops()
        if high < other_low or low > other_high:
            return richcmp(high, other_high, op)
        return op == op_NE


class WithRationals(UniqueParent):
    Element = Operand

    def __init__(self, games: Any) -> None:
        self._games = games
        Parent.__init__(self, category=Sets())

    def _repr_(self) -> str:
        return "Short games and rationals"

    def _coerce_map_from_(self, other: Any) -> bool | None:
        return other is self._games or QQ.has_coerce_map_from(other) or None
