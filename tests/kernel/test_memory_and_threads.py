"""The shared store under collection, a small budget, interruption and threads."""

import random
import signal
import warnings
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from cgt_sage import (
    DeadEndingMisere,
    GuaranteedScoring,
    MisereUniverse,
    NormalPlay,
    cache_report,
    clear_caches,
    limits,
)
from cgt_sage.kernel.core import big_numbers, forms
from tests.interrupts import assert_interruptible

N, E = NormalPlay(), DeadEndingMisere()


def sums(U, seed, count=300):
    chance, values = random.Random(seed), list(U.born_by(2))
    return [str(sum(chance.sample(values, 3), U.zero())) for _ in range(count)]


def test_unreachable_forms_are_reclaimed_and_live_ones_kept():
    kept = [N("{1000000000000*7|1/1099511627776^}"), E("{0,*|*}"), GuaranteedScoring()("<1/3|0>")]
    texts = [str(G + G) for G in kept]
    clear_caches()
    before = forms.node_count()
    assert len({N(k) + N("{3||2|-1}") for k in range(1000)}) == 1000
    assert forms.node_count() > before + 1000
    clear_caches()
    assert forms.node_count() == before and cache_report()["memo tables"] == 0
    assert [str(G + G) for G in kept] == texts


def test_a_generated_universe_survives_the_reuse_of_ids():
    U = MisereUniverse(["{|0,-2}"])
    expected = sums(U, 0, 30)
    clear_caches()
    sums(N, 0, 30)
    assert sums(U, 0, 30) == expected


def test_the_memo_tables_keep_to_their_budget():
    def total():
        clear_caches()
        chance, values = random.Random(0), list(N.born_by(3))
        return [hash(chance.choice(values) + chance.choice(values)) for _ in range(20_000)]

    expected, budget = total(), 3 << 20
    assert cache_report()["memo tables"] > budget
    with limits(memo_bytes=budget):
        assert total() == expected
        assert cache_report()["memo tables"] <= budget


def test_a_call_that_the_budget_starves_says_so():
    G, H = N("*4000"), N("{^|{*2|-1}}")
    with limits(memo_bytes=0), warnings.catch_warnings(action="error"):
        with pytest.raises(RuntimeWarning, match="raise limits.memo_bytes"):
            G + H
        assert N("*40") + H - H == N("*40")


def test_powers_of_two_are_interned_without_collisions():
    numbers = [x for k in range(40, 1040) for x in (2**k, Fraction(1, 2**k), 1 - Fraction(1, 2**k))]
    assert len({hash(big_numbers.key(x)) for x in numbers}) == len(numbers)


@pytest.mark.parametrize("U", [N, E], ids=repr)
def test_an_interrupted_sum_leaves_the_tables_right(U):
    expected = sums(U, 1, 40)
    clear_caches()
    assert_interruptible(lambda: U("*4000") + U("{^|{*2|-1}}"))
    assert sums(U, 1, 40) == expected


def test_a_signal_handler_cannot_enter_a_running_computation():
    def meddle(*_):
        N("{5|-5}") + N("{4|-4}")

    G, H = N("*4000"), N("{^|{*3|-1}}")
    previous = signal.signal(signal.SIGVTALRM, meddle)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(RuntimeError, match="in the middle of another"):
            G + H
    finally:
        signal.signal(signal.SIGVTALRM, previous)


def test_eight_threads_give_the_answers_of_one_while_caches_are_cleared():
    def work(seed):
        if seed % 4 == 3:
            clear_caches()
        return sums((N, E)[seed % 2], seed, 40)

    expected = [sums((N, E)[seed % 2], seed, 40) for seed in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(16))) == expected
