"""The reduction of a form, one named step at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from textwrap import fill
from typing import Any

from cgt_sage.forms.nodes import with_options
from cgt_sage.kernel.core.forms import Node, followers
from cgt_sage.notation import abbreviate
from cgt_sage.support.players import LEFT, PLAYERS, RIGHT, Player
from cgt_sage.support.progress import Progress
from cgt_sage.support.storage import Stored, decoder

# The name of a step, the form after it, and the reason.
Step = tuple[str, Node, str]


@dataclass(frozen=True)
class Reduction(Stored):
    r"""
    One step, which turns the literal form ``before`` into the equal form ``after``.

    EXAMPLES::

        sage: step = DicotMisere().explain("{*|*}")[0]
        sage: step.name, step.before, step.after
        ('replacement by zero', {*|*}, 0)
    """

    name: str
    before: Any
    after: Any
    reason: str

    def __repr__(self) -> str:
        return f"{self.name}: {self.before!r} becomes {self.after!r}, as {self.reason}"

    def _stored(self) -> tuple[str, Any]:
        return "reduction", (self.name, self.before, self.after, self.reason)


@dataclass(frozen=True)
class Explanation(Stored):
    r"""
    The sequence of ``steps`` that reduces ``form`` to ``canonical_form``.

    EXAMPLES::

        sage: why = DeadEndingMisere().explain("{0,*|*}")
        sage: [step.name for step in why], why.canonical_form
        (['atomic reversibility'], {0,-1|*})
    """

    form: Any
    steps: tuple[Reduction, ...]
    canonical_form: Any

    def __iter__(self) -> Iterator[Reduction]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, place: int) -> Reduction:
        return self.steps[place]

    def __repr__(self) -> str:
        if not self.steps:
            return f"{self.form!r} is already canonical"
        lines = (
            fill(f"{i}. {step}", 88, subsequent_indent="   ", break_on_hyphens=False)
            for i, step in enumerate(self.steps, 1)
        )
        return "\n".join([repr(self.form), *lines, f"canonical form: {self.canonical_form!r}"])

    def _stored(self) -> tuple[str, Any]:
        return "explanation", (self.form, self.steps, self.canonical_form)


decoder("reduction")(lambda data: Reduction(*data))


@decoder("explanation")
def _load_explanation(data: Any) -> Explanation:
    form, steps, canonical_form = data
    if not all(isinstance(step, Reduction) for step in steps):
        raise TypeError("its steps must be reductions")
    return Explanation(form, tuple(steps), canonical_form)


def explain(universe: Any, form: Any) -> Explanation:
    wrap = universe.forms()._wrap
    reducer = _Reducer(universe)
    canonical: dict[Node, Node] = {}
    explained: set[Node] = set()
    steps = []
    nodes = followers(form._node, not reducer.ends_are_ordinary)
    with Progress("explaining", len(nodes), "followers") as progress:
        for f in nodes:
            progress.advance()
            if reducer.ends_are_ordinary and f.closed() is not None:
                canonical[f] = f
                continue
            current = with_options(f, *([canonical[x] for x in f.options(p)] for p in PLAYERS))
            canonical[f] = target = universe._wrap(universe._reduce(f))._tree()
            while current is not target and current not in explained:
                explained.add(current)
                name, after, reason = reducer.next_step(current, target)
                steps.append(Reduction(name, wrap(current), wrap(after), reason))
                current = after
    return Explanation(form, tuple(steps), wrap(canonical[form._node]))


class _Reducer:
    """Finds a step for a form whose options are canonical, given where it must end."""

    def __init__(self, universe: Any) -> None:
        self.universe = universe
        # In normal play, reversing through an end needs no rule of its own.
        self.ends_are_ordinary = not hasattr(universe, "_engine")

    def next_step(self, g: Node, target: Node) -> Step:
        return self._domination(g) or self._bypass(g, target) or self._atomic(g, target)

    def _no_better(self, player: Player, g: Node, h: Node) -> bool:
        low, high = map(self.universe._reduce, (g, h) if player is LEFT else (h, g))
        return self.universe._leq_nodes(low, high)

    def _domination(self, g: Node) -> Step | None:
        for player in PLAYERS:
            for x, y in permutations(g.options(player), 2):
                if self._no_better(player, x, y):
                    reason = f"{player}'s option {abbreviate(x)} is no better than {abbreviate(y)}"
                    return "domination", _replace(g, player, x, ()), reason
        return None

    def _reversals(self, g: Node, target: Node, player: Player) -> Iterator[tuple[Node, Node]]:
        for x in g.options(player):
            for reply in x.options(player.opponent()):
                if self._no_better(player, reply, target):
                    yield x, reply

    def _bypass(self, g: Node, target: Node) -> Step | None:
        for player in PLAYERS:
            for x, reply in self._reversals(g, target, player):
                if reply.has_options(player) or self.ends_are_ordinary:
                    reason = f"{player}'s option {abbreviate(x)} reverses through "
                    after = _replace(g, player, x, reply.options(player))
                    return "open reversibility", after, reason + abbreviate(reply)
        return None

    def _atomic(self, g: Node, target: Node) -> Step:
        if not any(map(target.has_options, PLAYERS)):
            if not target.is_scoring():
                return "replacement by zero", target, "every option reverses through an end"
            reason = "in no sum can a move do better than the score of its side"
            return "replacement by a terminal form", target, reason
        changed = [p for p in PLAYERS if g.options(p) != target.options(p)]
        reasons = [self._atomic_reason(g, target, player) for player in changed]
        return "atomic reversibility", target, "; and ".join(reasons)

    def _atomic_reason(self, g: Node, target: Node, player: Player) -> str:
        old, new = set(g.options(player)), target.options(player)
        ends = dict(self._reversals(g, target, player))
        parts = [
            f"{player}'s option {abbreviate(x)} reverses through the end {abbreviate(reply)}"
            for x, reply in ends.items()
            if x not in new
        ] or [f"this {player} end is not allowed in the universe"]
        placeholders = [abbreviate(x) for x in new if x not in old]
        if placeholders:
            return f"{', '.join(parts)}, and {placeholders[0]} is the standard option in its place"
        return f"{', '.join(parts)}, and {player} does as well without"


def _replace(g: Node, player: Player, option: Node, replacements: Sequence[Node]) -> Node:
    sides = [list(g.options(LEFT)), list(g.options(RIGHT))]
    sides[player] = [x for x in sides[player] if x is not option] + list(replacements)
    return with_options(g, *sides)
