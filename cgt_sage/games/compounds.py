"""Ways other than the sum to play several impartial games at once."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Self

from sage.rings.infinity import Infinity
from sage.rings.integer import Integer

from cgt_sage.games.loopy_position import LoopyPosition, require_impartial
from cgt_sage.games.position import Position
from cgt_sage.loopy.graphs import explore_position
from cgt_sage.loopy.nim_values import ImpartialGraph
from cgt_sage.loopy.outcomes import DrawnOutcome, impartial_outcome, winning_options
from cgt_sage.support.arguments import flag
from cgt_sage.support.players import LEFT, Outcome, Player
from cgt_sage.support.storage import decoder


class _Compound(LoopyPosition):
    """Where no rule applies, the base class solves the compound on the product of its graphs."""

    _kind: str

    def __init__(self, *positions: Position) -> None:
        if not positions:
            raise TypeError("a compound needs at least one position")
        self._parts = require_impartial(positions, "a compound")

    def parts(self) -> list[Position]:
        r"""
        Return the positions that are played together.

        EXAMPLES::

            sage: Heap = Ruleset(options=range)
            sage: SelectiveCompound(Heap(2), Heap(5)).parts()
            [2, 5]
        """
        return list(self._parts)

    @cached_property
    def _boards(self) -> list[ImpartialGraph]:
        """The graph of each part, which is its vertex 0. The names are positions."""
        return [ImpartialGraph(*explore_position(part)) for part in self._parts]

    def _has_cycles(self) -> bool:
        return any(board.suspense(0, False) is None for board in self._boards)

    def _at(self, vertices: Sequence[int]) -> Self:
        pairs = zip(self._boards, vertices, strict=True)
        return type(self)(*(board.names[vertex] for board, vertex in pairs))

    def _moves_between(self, choices: Iterable[Sequence[int]]) -> Iterator[Position]:
        return map(self._at, product(*choices))

    def _moves_attaining(
        self, length: int, lengths: list[dict[int, int]], allowed: list[list[int]]
    ) -> Iterator[Position]:
        """Yield the allowed moves that take some part to an option of exactly this length."""
        exact = [[v for v in part if lengths[i][v] == length] for i, part in enumerate(allowed)]
        other = [[v for v in part if lengths[i][v] != length] for i, part in enumerate(allowed)]
        for first in range(len(allowed)):
            yield from self._moves_between([*other[:first], exact[first], *allowed[first + 1 :]])

    def _key(self) -> Hashable:
        return self._parts

    def _is_impartial(self) -> bool:
        return True

    def _repr_(self) -> str:
        parts = ", ".join(repr(part).replace("\n", "|") for part in self._parts)
        return f"{self._kind} of {parts}"

    def _line(self) -> str:
        return f"{self._kind} of {', '.join(part._line() for part in self._parts)}"

    def _stored(self) -> tuple[str, Any]:
        return self._kind, list(self._parts)


class ConjunctiveCompound(_Compound):
    r"""
    Impartial games played together: a move is a move in every one, so the first to end ends all.

    The winner of a part hurries and its loser delays. The length of such play is the part's
    remoteness, and the least of them decides the compound. The parts may have cycles.

    EXAMPLES::

        sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
        sage: G = ConjunctiveCompound(Take(4), Take(6))
        sage: G.remoteness(), G.outcome()
        (3, N)
        sage: next(G.winning_moves())
        conjunctive compound of 3, 5
    """

    _kind = "conjunctive compound"

    def remoteness(self, misere: bool = False) -> Any:
        r"""
        Return the number of moves in best play, or ``+Infinity`` if the game is drawn.

        The second player wins if it is even, or in misère play if it is odd.

        EXAMPLES::

            sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
            sage: [ConjunctiveCompound(Take(n)).remoteness() for n in range(7)]
            [0, 1, 1, 2, 3, 3, 4]
            sage: ConjunctiveCompound(Ruleset(options=lambda n: [n])(0)).remoteness()
            +Infinity
        """
        length = self._remoteness(flag(misere, "misere"))
        return Infinity if length < 0 else Integer(length)

    def _remoteness(self, misere: bool) -> int:
        lengths = [board.remoteness(0, misere) for board in self._boards]
        return min((length for length in lengths if length >= 0), default=-1)

    def _options(self, player: Player) -> Iterator[Position]:
        choices = [part._options(player) for part in self._parts]
        return (ConjunctiveCompound(*options) for options in product(*choices))

    def _outcome(self, misere: bool) -> Any:
        return impartial_outcome(self._remoteness(misere), misere)

    def _winning_moves(self, player: Player, misere: bool) -> Iterator[Position]:
        if self._outcome(misere) is not Outcome.N:
            return
        lengths = [
            {option: board.remoteness(option, misere) for option in board.options(0)}
            for board in self._boards
        ]
        winning = sorted({r for part in lengths for r in part.values() if r % 2 == misere} - {-1})
        if self._has_cycles():
            winning = [r for r in winning if r < self._remoteness(misere)]
        for least in winning:
            allowed = [[v for v, r in part.items() if r >= least or r < 0] for part in lengths]
            yield from self._moves_attaining(least, lengths, allowed)


class ContinuedConjunctiveCompound(_Compound):
    r"""
    Impartial games played together: a move is a move in every one that has not ended.

    The winner of a part delays and its loser hurries. The length of such play is the part's
    suspense, and the greatest of them decides the compound.

    EXAMPLES::

        sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
        sage: G = ContinuedConjunctiveCompound(Take(4), Take(6))
        sage: G.suspense(), G.outcome(), G.outcome(misere=True)
        (4, P, N)
    """

    _kind = "continued conjunctive compound"

    def suspense(self, misere: bool = False) -> Integer:
        r"""
        Return the number of moves in best play. The parts must have no cycles.

        The second player wins if it is even, or in misère play if it is odd.

        EXAMPLES::

            sage: Heap = Ruleset(options=range)
            sage: [ContinuedConjunctiveCompound(Heap(n)).suspense(misere=True) for n in range(4)]
            [0, 1, 2, 2]
        """
        if self._has_cycles():
            raise ValueError("a game whose moves form a cycle has no suspense number")
        misere = flag(misere, "misere")
        return Integer(max(board.suspense(0, misere) or 0 for board in self._boards))

    def _options(self, player: Player) -> Iterator[Position]:
        choices = [list(part._options(player)) for part in self._parts]
        if any(choices):
            pairs = zip(choices, self._parts, strict=True)
            for options in product(*(choice or [part] for choice, part in pairs)):
                yield ContinuedConjunctiveCompound(*options)

    def _outcome(self, misere: bool) -> Any:
        if self._has_cycles():
            return super()._outcome(misere)
        return impartial_outcome(int(self.suspense(misere)), misere)

    def _winning_moves(self, player: Player, misere: bool) -> Iterator[Position]:
        if self._has_cycles():
            yield from super()._winning_moves(player, misere)
        elif self.suspense(misere) > 0:
            lengths = [
                {option: board.suspense(option, misere) or 0 for option in board.options(0) or [0]}
                for board in self._boards
            ]
            for most in sorted({s for part in lengths for s in part.values() if s % 2 == misere}):
                allowed = [[v for v, s in part.items() if s <= most] for part in lengths]
                yield from self._moves_attaining(most, lengths, allowed)


class SelectiveCompound(_Compound):
    r"""
    Impartial games played together: a move is a move in as many of them as the player likes.

    The second player wins exactly when winning every part. In misère play the same holds, with the
    outcomes of normal play, until just one part is left. The parts may have cycles.

    EXAMPLES::

        sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
        sage: G = SelectiveCompound(Take(4), Take(6), Take(2))
        sage: list(G.winning_moves())
        [selective compound of 3, 6, 0]
        sage: SelectiveCompound(Take(3), Take(6)).outcome(misere=True)
        P
    """

    _kind = "selective compound"

    def _options(self, player: Player) -> Iterator[Position]:
        moves = product(*([part, *part._options(player)] for part in self._parts))
        next(moves)  # to move in no part is no move
        return (SelectiveCompound(*options) for options in moves)

    def _outcome(self, misere: bool) -> Any:
        unfinished = [board for board in self._boards if board.options(0)]
        if misere and len(unfinished) < 2:
            return impartial_outcome(unfinished[0].remoteness(0, True) if unfinished else 0, True)
        if misere and self._has_cycles():
            return super()._outcome(misere)
        outcomes = {impartial_outcome(board.remoteness(0, False)) for board in unfinished}
        if DrawnOutcome.D in outcomes:
            return DrawnOutcome.D
        return Outcome.N if Outcome.N in outcomes else Outcome.P

    def _winning_moves(self, player: Player, misere: bool) -> Iterator[Position]:
        if misere and self._has_cycles():
            return super()._winning_moves(player, misere)
        if self._outcome(misere) is not Outcome.N:
            return iter(())
        choices = [_moves_to_second_player_wins(board) for board in self._boards]
        return self._misere_wins(choices) if misere else self._moves_between(choices)

    def _misere_wins(self, normal_choices: list[list[int]]) -> Iterator[Position]:
        boards = self._boards
        if not any(board.options(0) for board in boards):
            return
        reachable = [[0, *board.options(0)] for board in boards]
        ends = [[v for v in reachable[i] if not board.options(v)] for i, board in enumerate(boards)]
        for i, board in enumerate(boards):
            last = [v for v in reachable[i] if board.remoteness(v, True) % 2 == 1]
            yield from self._moves_between([*ends[:i], last, *ends[i + 1 :]])
        for vertices in product(*normal_choices):
            if sum(bool(board.options(v)) for board, v in zip(boards, vertices, strict=True)) > 1:
                yield self._at(vertices)


def _moves_to_second_player_wins(board: ImpartialGraph) -> list[int]:
    """Return where a part should go in normal play. One that is lost for the mover stays."""
    options = board.options(0)
    return [options[place] for place in winning_options(board.graph, LEFT, False, None)] or [0]


decoder(ConjunctiveCompound._kind)(lambda parts: ConjunctiveCompound(*parts))
decoder(ContinuedConjunctiveCompound._kind)(lambda parts: ContinuedConjunctiveCompound(*parts))
decoder(SelectiveCompound._kind)(lambda parts: SelectiveCompound(*parts))
