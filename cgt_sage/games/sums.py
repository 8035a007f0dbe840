"""Sums and negatives of positions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from operator import xor
from typing import TYPE_CHECKING, Any

from sage.misc.latex import latex
from sage.typeset.ascii_art import AsciiArt

from cgt_sage.games.play import Referee
from cgt_sage.games.position import Position
from cgt_sage.kernel.core import normal
from cgt_sage.plot.drawing import Drawing, side_by_side
from cgt_sage.support.players import Outcome, Player
from cgt_sage.support.storage import decoder

if TYPE_CHECKING:
    from cgt_sage.games.kernel_position import Board
    from cgt_sage.kernel.core.big_numbers import Exact
    from cgt_sage.kernel.core.forms import Node


class SumOfPositions(Position):
    r"""
    Positions played side by side: a move is a move in one of them.

    EXAMPLES::

        sage: rulesets.Domineering(2, 2) + rulesets.Clobber("xxo")
        .. + xxo
        ..
    """

    def __init__(self, summands: Iterable[Position]) -> None:
        self._summands = tuple(term for summand in summands for term in summand._added_positions())

    def summands(self) -> list[Position]:
        r"""
        Return the positions that were added, in their order.

        EXAMPLES::

            sage: (rulesets.Clobber("xo") + rulesets.Konane("xo.")).summands()
            [xo, xo.]
        """
        return list(self._summands)

    def _key(self) -> Hashable:
        return self._summands

    def _added_positions(self) -> tuple[Position, ...]:
        return self._summands

    def _is_impartial(self) -> bool:
        return all(summand._is_impartial() for summand in self._summands)

    def _after(self, place: int, option: Position) -> Position:
        return SumOfPositions([*self._summands[:place], option, *self._summands[place + 1 :]])

    def _options(self, player: Player) -> Iterator[Position]:
        for place, summand in enumerate(self._summands):
            for option in summand._options(player):
                yield self._after(place, option)

    def _components(self) -> list[Position]:
        return [part for summand in self._summands for part in summand._components()]

    def _final_score(self) -> Exact:
        return sum(summand._final_score() for summand in self._summands)

    def _nim_value(self) -> int:
        return reduce(xor, (int(summand._nim_value()) for summand in self._summands))

    def _normal_value_(self) -> Node:
        return reduce(normal.add, (summand._normal_value_() for summand in self._summands))

    def _summand_forms_(self, scoring: bool) -> list[Node]:
        return [form for summand in self._summands for form in summand._summand_forms_(scoring)]

    def _winning_moves(self, player: Player, misere: bool) -> Iterator[Position]:
        for place, option in Referee(self._summands, misere).winning_options(player):
            yield self._after(place, option)

    def __neg__(self) -> Position:
        return SumOfPositions(-summand for summand in self._summands)

    def _repr_(self) -> str:
        return _joined([text for each in self._summands for text in (" + ", repr(each))][1:])

    def _line(self) -> str:
        return " + ".join(each._line() for each in self._summands)

    def _latex_(self) -> str:
        return " + ".join(str(latex(summand)) for summand in self._summands)

    def _drawing(self) -> Drawing | None:
        drawings = [drawing for each in self._summands if (drawing := each._drawing())]
        if len(drawings) < len(self._summands):
            return None
        return side_by_side([item for drawing in drawings for item in ("+", drawing)][1:])

    def plot(self) -> Any:
        r"""
        Return the pictures of the summands, side by side.

        EXAMPLES::

            sage: (rulesets.Domineering(2, 2) + rulesets.Nim(3)).plot()
            Graphics object consisting of ... graphics primitives
        """
        from sage.plot.plot import graphics_array

        drawing = self._drawing()
        return drawing.plot() if drawing else graphics_array([P.plot() for P in self._summands])

    def _stored(self) -> tuple[str, Any]:
        return "sum of positions", list(self._summands)


class NegativePosition(Position):
    r"""
    A position in which the players have changed places.

    EXAMPLES::

        sage: P = rulesets.Domineering(2, 3)
        sage: (P - P).outcome()
        P
    """

    def __init__(self, position: Position) -> None:
        self._position = position

    def _key(self) -> Hashable:
        return self._position

    def _is_impartial(self) -> bool:
        return self._position._is_impartial()

    def _options(self, player: Player) -> Iterator[Position]:
        return (-option for option in self._position._options(player.opponent()))

    def _components(self) -> list[Position]:
        return [-part for part in self._position._components()]

    def _final_score(self) -> Exact:
        return -self._position._final_score()

    def _nim_value(self) -> int:
        return self._position._nim_value()

    def _normal_value_(self) -> Node:
        return self._position._normal_value_().conjugate()

    def _summand_forms_(self, scoring: bool) -> list[Node]:
        return [form.conjugate() for form in self._position._summand_forms_(scoring)]

    def _kernel_board(self) -> Board | None:
        board = self._position._kernel_board()
        return board and board._replace(negated=True)

    def _has_own_value(self) -> bool:
        return self._position._has_own_value()

    def _value_within(self, positions: int) -> Node | None:
        value = self._position._value_within(positions)
        return None if value is None else value.conjugate()

    def _drawing(self) -> Drawing | None:
        drawing = self._position._drawing()
        return drawing and side_by_side(["-", drawing])

    def _outcome(self, misere: bool) -> Outcome:
        outcome = self._position._outcome(misere)
        return {Outcome.L: Outcome.R, Outcome.R: Outcome.L}.get(outcome, outcome)

    def _winning_moves(self, player: Player, misere: bool) -> Iterator[Position]:
        return (-option for option in self._position._winning_moves(player.opponent(), misere))

    def __neg__(self) -> Position:
        return self._position

    def _repr_(self) -> str:
        return _joined(["-(", repr(self._position), ")"])

    def _line(self) -> str:
        return f"-({self._position._line()})"

    def _latex_(self) -> str:
        return rf"-\left({latex(self._position)}\right)"

    def _stored(self) -> tuple[str, Any]:
        return "negative position", self._position


def _joined(pictures: list[str]) -> str:
    blocks = [text.split("\n") for text in pictures]
    joined = reduce(AsciiArt.__add__, (AsciiArt(rows, baseline=len(rows) - 1) for rows in blocks))
    return "\n".join(row.rstrip() for row in str(joined).split("\n"))


def _checked(position: Any) -> Position:
    if not isinstance(position, Position):
        raise TypeError(f"{position!r} is not a position")
    return position


@decoder("sum of positions")
def _load_sum(summands: Any) -> Position:
    first, *others = summands
    return SumOfPositions(map(_checked, [first, *others]))


@decoder("negative position")
def _load_negative(position: Any) -> Position:
    return NegativePosition(_checked(position))
