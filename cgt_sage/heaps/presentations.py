"""Presentations of commutative monoids, and the finite monoids that they present."""

from __future__ import annotations

import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cysignals.pysignals import getossignal, setossignal

from cgt_sage.heaps.table import ORDER, Table, tabulate
from cgt_sage.kernel.core.forms import in_turn
from cgt_sage.notation.presentations import Word, read_presentation, word_in_latex, write_word
from cgt_sage.support.memory import MIB, require_bytes
from cgt_sage.support.progress import Progress
from cgt_sage.support.storage import Stored, decoder

# How many more classes of words than elements the enumeration may hold on its way.
_OVERSHOOT = 20
_BYTES_TO_LOAD = 64 * MIB
_CLAIMED = "SIGABRT SIGBUS SIGFPE SIGILL SIGQUIT SIGSEGV SIGSYS SIGTRAP SIGXCPU SIGXFSZ".split()


@dataclass(frozen=True, repr=False)
class Presentation(Stored):
    r"""
    Generators and relations of a commutative monoid.

    The attribute ``generators`` holds the names, and ``relations`` holds pairs of words.

    EXAMPLES::

        sage: p = HeapGame("0.33").misere_quotient().presentation(); p
        <a, b | a^2 = 1, b^3 = b>
        sage: p.generators, p.relations
        (('a', 'b'), (('a^2', '1'), ('b^3', 'b')))
        sage: latex(p)
        \langle a, b \mid a^{2} = 1,\ b^{3} = b \rangle
    """

    generators: tuple[str, ...]
    relations: tuple[tuple[str, str], ...]

    def __repr__(self) -> str:
        relations = ", ".join(map(" = ".join, self.relations))
        return f"<{', '.join(self.generators)} | {relations}>"

    def _latex_(self) -> str:
        relations = r",\ ".join(map(" = ".join, self.relations))
        return word_in_latex(rf"\langle {', '.join(self.generators)} \mid {relations} \rangle")

    def _stored(self) -> tuple[str, Any]:
        return "presentation", repr(self)


def written(names: Sequence[str], relations: Sequence[tuple[Word, Word]]) -> Presentation:
    """Return the presentation with these generators and relations."""
    pairs = ((write_word(left, names), write_word(right, names)) for left, right in relations)
    return Presentation(tuple(names), tuple(pairs))


decoder("presentation")(lambda text: written(*read_presentation(text)))


@cache
def _library() -> Any:
    """Import libsemigroups, and take back the signals that it claims: Sage recovers from some."""
    if "libsemigroups_pybind11" not in sys.modules:
        require_bytes(_BYTES_TO_LOAD, "loading libsemigroups")
    handlers = {each: getossignal(each) for each in map(signal.Signals.__getitem__, _CLAIMED)}
    try:
        import libsemigroups_pybind11
    finally:
        for each, handler in handlers.items():
            setossignal(each, handler)
    return libsemigroups_pybind11


def enumerate_monoid(names: Sequence[str], relations: Sequence[tuple[Word, Word]]) -> Table:
    """Return the table of a presented monoid, with an empty P-portion."""
    if not names:
        return Table((), (), (False,))
    semigroups = in_turn(_library)
    longest = max((sum(left) + sum(right) for left, right in relations), default=0)

    def require_room(nodes: int) -> None:
        # It aborts if an allocation fails. Its tables double, and one step adds a node per letter.
        most_nodes = nodes + (longest + len(names)) * (len(relations) + len(names))
        require_bytes(MIB + most_nodes * 64 * (len(names) + 2), "enumerating the monoid")

    _silence = semigroups.ReportGuard(False)  # it would print its progress
    letters = range(len(names))
    presentation = semigroups.Presentation(list(letters))
    presentation.contains_empty_word(True)
    for a in letters:
        for b in range(a):
            semigroups.presentation.add_rule(presentation, [a, b], [b, a])
    for relation in relations:
        ORDER.check(max(relation[0] + relation[1]), "a relation with such an exponent")
        sides = ([a for a in letters for _ in range(word[a])] for word in relation)
        semigroups.presentation.add_rule(presentation, *sides)
    require_room(0)
    enumeration = semigroups.ToddCoxeter(semigroups.congruence_kind.twosided, presentation)
    if semigroups.is_obviously_infinite(enumeration):
        raise ValueError("the monoid is infinite: some power of each generator must simplify")

    def is_too_large() -> bool:
        progress.advance()
        nodes = enumeration.number_of_nodes_active()
        require_room(nodes)
        return nodes > _OVERSHOOT * max(ORDER.value, 1000)

    with Progress("Enumerating the monoid") as progress:
        enumeration.run_until(is_too_large)
    if not enumeration.finished() or enumeration.number_of_classes() > ORDER.value:
        ORDER.refuse("the monoid may be infinite: enumerating it")
    graph, size = enumeration.word_graph(), enumeration.number_of_classes()
    actions = [[graph.target(x, a) for x in range(size)] for a in letters]
    return tabulate(names, actions, [False] * size)[0]
