"""Ways in and out of LoopyGames(), bad input, limits and interruptions."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from sage.misc.sage_unittest import TestSuite as SageTests

from cgt_sage import (
    DicotMisere,
    DrawnOutcome,
    FullScoring,
    GameForms,
    LimitExceeded,
    LoopyGames,
    NormalPlay,
    NotationError,
    Ruleset,
    Winner,
    clear_caches,
    limits,
    rulesets,
)
from cgt_sage.all import QQ, DiGraph, Graph, latex
from cgt_sage.support.storage import _load
from tests.interrupts import assert_interruptible
from tests.loopy import twins

L, N = LoopyGames(), NormalPlay()
OVER = L("over")
CAROUSEL = L.from_graph(*twins.CAROUSEL)


def test_sage_axioms():
    SageTests(L).run(raise_on_failure=True)
    SageTests(CAROUSEL).run(raise_on_failure=True)


def test_every_way_to_say_over():
    digraph = DiGraph([("g", "end", "left"), ("g", "g", "R")], loops=True)
    rules = Ruleset(left=lambda n: [0] * n, right=lambda n: [1] * n)
    ways = [
        L.from_graph(left=[[1], []], right=[[0], []], start=0),
        L.from_graph(([], (0, 0)), [set(), range(1, 2)], start=QQ(1).numerator()),
        L.from_graph({"g": ["end"], "end": []}, {"g": ["g"]}, start="g"),
        L.from_graph(digraph, start="g"),
        L(digraph, start="g"),
        L(OVER.digraph()),
        L(rules(1)),
        L(rules(1) + rules(1) + rulesets.Clobber("xo")),
        -L(-rules(1)),
        L([0], ["over"]),
    ]
    assert set(ways) == {OVER}


def test_short_things_convert():
    assert L(GameForms()("{0,-1|*}")) == L(N("^")) == L([0], ["*"]) == N("^")
    assert L(rulesets.Domineering(3, 3)) == N("+-1")
    assert L.has_coerce_map_from(N) and not N.has_coerce_map_from(L)
    with pytest.raises(ValueError, match="no short game"):
        N(OVER)


def test_symmetries_of_a_ruleset_are_used():
    def step(n):
        return [n + 1]

    assert L(Ruleset(options=step, normalize=lambda n: n % 3)(0)) == L("dud")


def test_outcomes_of_all_vertices():
    left, right, _ = twins.random_game(Random(1), 30)
    for winner in (None, "left"):
        expected = [L.from_graph(left, right, v).outcome(winner) for v in range(30)]
        assert L.outcomes(left, right, infinite_play=winner) == expected
    assert L.outcomes({"a": ["a"]}, {"a": ["a"]}) == {"a": DrawnOutcome.D}


@pytest.mark.parametrize("other", [DicotMisere()("*"), FullScoring()(1)], ids=str)
def test_conventions_do_not_mix(other):
    for mix in (lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a <= b):
        for pair in ((OVER, other), (other, OVER)):
            with pytest.raises(TypeError):
                mix(*pair)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (([[1]], [[]]), ValueError, "Left's move from vertex 0 leads to 1"),
        (([[], []], [[], [-1]]), ValueError, "Right's move from vertex 1 leads to -1"),
        (([[0.5]], [[]]), ValueError, "leads to 0.5"),
        (([[10**30]], [[]]), ValueError, "leads to 1000"),
        (([0], [[]]), TypeError, "from vertex 0 must be a list"),
        (([[]], [[], []]), ValueError, "lengths are 1 and 2"),
        (([[]], [[]], 1), ValueError, "the start 1 is not a vertex"),
        (([], []), ValueError, "the start 0 is not a vertex"),
        (([[]], [[]], "a"), TypeError, "the start must be an integer"),
        (([[]],), TypeError, "lists"),
        (({0: []}, [[]]), TypeError, "lists"),
        (({0: ["b"]}, {}), ValueError, "leads to 'b', which is no vertex"),
        (({0: 0}, {}), TypeError, "must be a list"),
        (({"a": []}, {}), ValueError, "name one with start="),
        ((DiGraph([(0, 1, "blue")]),), ValueError, "has the label 'blue'"),
        ((Graph([(0, 1)]),), TypeError, "must be a DiGraph"),
    ],
)
def test_bad_graphs(arguments, error, message):
    with pytest.raises(error, match=message):
        L.from_graph(*arguments)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a{0|b}", "no name or label at column 5"),
        ("pass", "beside a bar"),
        ("{pass+1|}", "column 6"),
        ("a{0|a+1}", "cannot lead back"),
        ("a{0|a & 0}", "cannot lead back"),
        ("0 & 1", "at least T at column 3"),
        ("on:1", "must be loop-free"),
    ],
)
def test_bad_text(text, message):
    with pytest.raises(NotationError, match=message):
        L(text)


def test_shared_positions_are_written_once():
    size, G = 40, L("+-on")
    for number in range(1, size):
        G = L([L([G], [-number])], [L([number], [G])])
    assert len(str(G)) < 30 * size and L(str(G)) == G


def test_long_text_is_abbreviated():
    long = 600 * L("upon")
    assert repr(long).endswith("...") and L(str(long)) == long
    with limits(text_length=100), pytest.raises(LimitExceeded):
        str(long)


def test_latex():
    assert latex(L("dud")) == r"\mathbf{dud}"
    assert latex(L("{0,pass|0,*}")) == r"\{0, \mathbf{pass} \mid 0, {\ast}\}"
    assert L(str(latex(L("over & -1upon*")))) == L("over & -1upon*")
    assert latex(DrawnOutcome("P-")) == r"\check{\mathcal{P}}"


def test_pictures(tmp_path):
    for G in (CAROUSEL + L("*"), L("over & under"), L("{1|0}"), L("1 & 0")):
        G.plot().save(str(tmp_path / "game.png"), dpi=20)
    with limits(loopy_picture=2):
        assert len(OVER.plot()) == 6
    with limits(loopy_picture=1), pytest.raises(LimitExceeded, match="loopy_picture"):
        OVER.plot()


def test_pickles_open_in_another_process():
    things = [L, OVER, L("1 & 0"), CAROUSEL, L(10**30), Winner.D, DrawnOutcome.N_PLUS]
    assert pickle.loads(pickle.dumps(things)) == things
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(things), capture_output=True, check=True
    )
    assert done.stdout.decode().strip() == str(things)
    assert pickle.dumps(L("over + upon")) == pickle.dumps(L("a{0|{0|a}}"))


@pytest.mark.parametrize(
    "data",
    [[], [([[3]], [[]], 0)], [([[]], [[0]], 0), ([[0]], [[]], 0)], "on", [([[]], [[]], 0)] * 3],
)
def test_damaged_pickles_are_refused(data):
    with pytest.raises(ValueError, match="damaged"):
        _load("loopy game", 1, data)


def test_limits_of_size():
    def ring():
        return L.from_graph([[(v + 1) % 10] for v in range(10)], [[v] for v in range(10)])

    cycle = Ruleset(options=lambda n: [(n + 1) % 10])(0)
    for name, size in (("loopy_positions", 10), ("loopy_moves", 20)):
        for build in (ring, lambda: L(cycle)):
            with limits(**{name: size}):
                assert build().outcome() is DrawnOutcome.D
            with limits(**{name: size - 1}), pytest.raises(LimitExceeded, match=name):
                build()


def test_limit_of_comparisons():
    G, H = L("21over"), L("20over")
    assert G != H

    def fits(bound):
        try:
            with limits(loopy_comparisons=bound):
                return G >= H
        except LimitExceeded:
            return None

    answers = [fits(bound) for bound in range(1, 400)]
    least = answers.index(True)
    assert least > 0 and set(answers[:least]) == {None} and all(answers[least:])


@pytest.mark.parametrize("short", ["*1000000", str(10**30), f"{{{10**30}|0}}"])
def test_what_cannot_be_spelt_out_is_refused(short):
    with pytest.raises(LimitExceeded):
        OVER + L(short)


def test_interruptions():
    rng, size = Random(1), 20_000
    tangle = [[rng.sample(range(size), 2 * (v % 10 > 0)) for v in range(size)] for _ in range(2)]
    G = L.from_graph(*tangle, start=1)
    triple = CAROUSEL + CAROUSEL + CAROUSEL + CAROUSEL
    for computation in (G.onside, triple.has_simplest_form, lambda: L(rulesets.FoxAndGeese())):
        assert_interruptible(computation)
    assert "".join(str(G.winner(first)) for first in "LR") == twins.winners((*tangle, 1))

    H = L("upon") + L("700*")
    assert_interruptible(H.onside, after=0.01)
    assert str(H) == "700upon*"


def test_threads_and_cleared_caches():
    rng = Random(2)
    graphs = [twins.random_game(rng, 12) for _ in range(40)]
    expected = [str(L.from_graph(*graph) + OVER) for graph in graphs]
    shared = [L.from_graph(*graph) for graph in graphs]
    clear_caches()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda G: str(G + OVER), shared * 4)) == expected * 4
