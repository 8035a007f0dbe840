"""What every position of every ruleset can do."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sage.rings.integer import Integer
from sage.structure.sage_object import SageObject

from cgt_sage.games.evaluation import Evaluator, Rules
from cgt_sage.games.play import Referee
from cgt_sage.games.walk import OutOfBudget
from cgt_sage.kernel.core.forms import Node, closed_form
from cgt_sage.support.arguments import flag
from cgt_sage.support.players import LEFT, PLAYERS, RIGHT, Outcome, Player, as_player
from cgt_sage.support.storage import Stored

if TYPE_CHECKING:
    from cgt_sage.games.kernel_position import Board
    from cgt_sage.kernel.core.big_numbers import Exact
    from cgt_sage.plot.drawing import Drawing


class Position(Stored, SageObject):
    r"""
    A position of some ruleset.

    A position knows its moves and nothing of who wins. Call a universe on it to get its value
    there. Positions are immutable, and two are equal when they are the same position of the same
    ruleset, not when they have the same value. Any two can be added.

    Positions come from the catalogue ``rulesets``, or from a :class:`Ruleset` of your own.

    EXAMPLES::

        sage: Take = Ruleset(left=lambda n: [n - k for k in (1, 3) if k <= n],
        ....:                right=lambda n: [n - k for k in (2, 3) if k <= n])
        sage: isinstance(Take(4), Position)
        True
        sage: (Take(4) + Take(1)).outcome()
        L
    """

    # A subclass must give these three hooks and _repr_, and _stored to be pickled.

    def _key(self) -> Hashable:
        """Return what tells this position from the others of its class."""
        raise NotImplementedError

    def _options(self, player: Player) -> Iterable[Position]:
        """Return the positions to which ``player`` can move, lazily if there are many."""
        raise NotImplementedError

    def _is_impartial(self) -> bool:
        """Return whether the rules give both players the same moves, here and ever after."""
        raise NotImplementedError

    # The other hooks default to plain searches. Sums use an override wherever there is one.

    def _components(self) -> Iterable[Position]:
        """
        Return positions whose sum has the same game tree as this one.

        They serve every universe, so a split that holds in normal play alone does not belong here.
        A position that does not split may return an image of itself under a symmetry.
        """
        return (self,)

    def _final_score(self) -> Exact:
        """Return the score, counted for Left, if play ends here."""
        raise TypeError(f"{type(self).__name__} keeps no score, so it is not a scoring game")

    def _nim_value(self) -> int:
        """Return the nim value of an impartial position."""
        return self._evaluator().nim_value(self._state())

    def _normal_value_(self) -> Node:
        """Return the canonical form in normal play."""
        if self._is_impartial():
            return closed_form(0, 0, int(self._nim_value()))
        return self._evaluator().normal_value(self._state())

    def _summand_forms_(self, scoring: bool) -> list[Node]:
        """Return literal forms whose literal sum is the game tree of this position."""
        return self._evaluator().summand_forms(self._state(), scoring)

    def _outcome(self, misere: bool) -> Outcome:
        """Return the outcome."""
        referee, terms = Referee(self._added_positions(), misere), self._added_positions()
        if self._is_impartial():
            return Outcome.N if referee.wins_first(terms, LEFT) else Outcome.P
        return Outcome.from_wins(*(referee.wins_first(terms, player) for player in PLAYERS))

    def _winning_moves(self, player: Player, misere: bool) -> Iterable[Position]:
        """Return, lazily, the options from which the opponent of ``player`` loses."""
        if self._overrides("_outcome"):
            return (
                option
                for option in self._options(player)
                if option._outcome(misere).winner(player.opponent()) is player
            )
        return (option for _, option in Referee([self], misere).winning_options(player))

    def _options_with_nim_value(self, value: int) -> Iterable[Position]:
        """Return, lazily, the options of an impartial position that have this nim value."""
        return (option for option in self._options(LEFT) if option._nim_value() == value)

    def _drawing(self) -> Drawing | None:
        """Return the picture behind ``plot`` and ``tikz``, or None for that of the game tree."""
        return None

    # The rest of the hooks are for this folder's own classes.

    def _added_positions(self) -> tuple[Position, ...]:
        """Return the positions that were added to make this one."""
        return (self,)

    def _check_option_count(self) -> None:
        """Refuse to list options that are known beforehand to be too many."""

    def _kernel_board(self) -> Board | None:
        """Return this position as the kernel searches it, if the kernel knows its rules."""
        return None

    def _has_own_value(self) -> bool:
        """Return whether the class finds values in normal play by some means of its own."""
        by_nim_value = self._is_impartial() and self._overrides("_nim_value")
        return by_nim_value or self._overrides("_normal_value_")

    def _value_within(self, positions: int) -> Node | None:
        """Return the canonical form, or None if that takes more work than so many positions."""
        evaluator = self._evaluator()
        try:
            if self._is_impartial():
                return closed_form(0, 0, evaluator.nim_value(self._state(), positions))
            return evaluator.normal_value(self._state(), positions)
        except OutOfBudget:
            return None

    def _evaluator(self) -> Evaluator:
        """Return the tables of the plain searches, and the rules by which they treat states."""
        return Evaluator(_RULES_OF_POSITIONS)

    def _state(self) -> Hashable:
        """Return this position as a state of the rules of ``_evaluator``."""
        return self

    def _overrides(self, hook: str) -> bool:
        return getattr(type(self), hook) is not getattr(Position, hook)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __add__(self, other: Position) -> Position:
        return other._added_to(self) if isinstance(other, Position) else NotImplemented

    def _added_to(self, first: Position) -> Position:
        """Return ``first + self``. A class that has a kind of sum of its own overrides this too."""
        from cgt_sage.games.sums import SumOfPositions

        return SumOfPositions([first, self])

    def __radd__(self, other: object) -> Position:
        # The built-in sum starts from 0.
        return self if isinstance(other, int | Integer) and other == 0 else NotImplemented

    def __neg__(self) -> Position:
        from cgt_sage.games.sums import NegativePosition

        return self if self._is_impartial() else NegativePosition(self)

    def __sub__(self, other: Position) -> Position:
        return self + -other if isinstance(other, Position) else NotImplemented

    def _line(self) -> str:
        """Return the position on one line, for a table. A board says whose rules it obeys."""
        if not hasattr(self, "text"):
            return " ".join(repr(self).split())
        remark = repr(self).replace("\n", "|").removeprefix(self.text())
        return f'{type(self).__name__}("{self.text()}"){remark}'

    def _repr_option(self, key: str) -> bool:
        # This makes Sage print the boards of a list side by side.
        return key == "ascii_art"

    def _mover(self, player: Player | str | None) -> Player:
        if player is not None:
            return as_player(player)
        if not self._is_impartial():
            raise TypeError('this game is partizan, so name a player: "left" or "right"')
        return LEFT

    def options(self, player: Player | str | None = None) -> list[Position]:
        r"""
        Return the positions to which ``player`` can move. An impartial game needs no player.

        EXAMPLES::

            sage: Halve = Ruleset(options=lambda n: [n - 1, n // 2] if n else [])
            sage: Halve(10).options()
            [9, 5]
        """
        for summand in self._added_positions():
            summand._check_option_count()
        return list(dict.fromkeys(self._options(self._mover(player))))

    def outcome(self, misere: bool = False) -> Outcome:
        r"""
        Return who wins, in normal play or in misère play.

        The search stops as soon as the winner is known, so it reaches positions whose canonical
        forms are out of reach.

        EXAMPLES::

            sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
            sage: Take(9).outcome(), Take(9).outcome(misere=True)
            (P, N)
        """
        return self._outcome(flag(misere, "misere"))

    def winning_moves(
        self, player: Player | str | None = None, misere: bool = False
    ) -> Iterator[Position]:
        r"""
        Iterate over the options with which ``player`` wins. An impartial game needs no player.

        Each option is examined only when the iterator reaches it.

        EXAMPLES::

            sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
            sage: list(Take(8).winning_moves()), list(Take(8).winning_moves(misere=True))
            ([6], [7])
        """
        return _distinct(self._winning_moves(self._mover(player), flag(misere, "misere")))

    def nim_value(self) -> Integer:
        r"""
        Return the size of the Nim heap that this impartial position equals in normal play.

        EXAMPLES::

            sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
            sage: [Take(n).nim_value() for n in range(7)]
            [0, 1, 2, 0, 1, 2, 0]
        """
        if not self._is_impartial():
            raise TypeError("a partizan position has no nim value; call NormalPlay() on it")
        return Integer(self._nim_value())

    def form(self) -> Any:
        r"""
        Return the whole game tree, with nothing simplified, as an element of ``GameForms()``.

        EXAMPLES::

            sage: rulesets.Clobber("xxoo").form().literal()
            '{{0|0}|{0|0}}'
        """
        from cgt_sage.forms import GameForms

        return GameForms()(self)

    def thermograph(self) -> Any:
        r"""
        Return the thermograph of the value in normal play.

        EXAMPLES::

            sage: P = rulesets.Domineering(2, 3)
            sage: P.thermograph() == NormalPlay()("{2|-1/2}").thermograph()
            True
        """
        return self._in_normal_play().thermograph()

    def temperature(self) -> Any:
        r"""
        Return the temperature of the value in normal play.

        EXAMPLES::

            sage: rulesets.Domineering(2, 3).temperature()
            5/4
        """
        return self._in_normal_play().temperature()

    def plot(self) -> Any:
        r"""
        Return a picture: of the board if the ruleset has one, and otherwise of the game tree.

        EXAMPLES::

            sage: Take = Ruleset(options=lambda n: [n - k for k in (1, 2) if k <= n])
            sage: Take(3).plot()
            Graphics object consisting of ... graphics primitives
        """
        return (self._drawing() or self.form()).plot()

    def tikz(self) -> str:
        r"""
        Return the picture of :meth:`plot` as a ``tikzpicture`` environment.

        EXAMPLES::

            sage: print(rulesets.Clobber("xo").tikz())
            \begin{tikzpicture}...
            \end{tikzpicture}
        """
        return (self._drawing() or self.form()).tikz()

    def _in_normal_play(self) -> Any:
        from cgt_sage.universes import NormalPlay

        return NormalPlay()(self)


def _distinct(positions: Iterable[Position]) -> Iterator[Position]:
    seen = set()
    for position in positions:
        if position not in seen:
            seen.add(position)
            yield position


_RULES_OF_POSITIONS = Rules(
    left=lambda position: list(position._options(LEFT)),
    right=lambda position: list(position._options(RIGHT)),
    components=lambda position: position._components(),
    final_score=lambda position: position._final_score(),
)
