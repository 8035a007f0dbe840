"""Values from the literature and from other programs, and games too large to spell out."""

import pytest
from sage.rings.infinity import infinity
from sage.rings.rational_field import QQ

from cgt_sage import LimitExceeded, clear_caches, limits
from tests.interrupts import assert_interruptible
from tests.reference_data import reference
from tests.universes.normal_theory.twin import N


def test_every_field_of_the_reference_values():
    for row in reference("normal_play.jsonl"):
        G = N(row["g"])
        assert G == N(row["canonical"]) == N(row["display"]) == N(str(G)), row
        assert (str(G.outcome()), G.birthday()) == (row["outcome"], row["birthday"]), row
        for field in ("left_stop", "right_stop", "mean", "temperature"):
            assert getattr(G, field)() == QQ(row[field]), (field, row)
        assert G.thermograph().mast() == QQ(row["mean"]), row
        assert G.thermograph().temperature() == QQ(row["temperature"]), row
        assert G.reduced() == N(row["reduced"]), row
        assert G.chill() == N(row["cooled_by_1"]), row
        assert G.heat(1) == N(row["heated_by_1"]), row
        assert G.is_all_small() == ("atomic_weight" in row), row
        if G.is_all_small():
            assert G.atomic_weight() == N(row["atomic_weight"]), row


@pytest.mark.parametrize(
    ("game", "method", "arguments", "value"),
    [
        ("{4||2|1}", "stop_count", [], "3"),
        ("{4||2|1}", "temperature", [], "5/4"),
        ("{4||2|1}", "mean", [], "11/4"),
        ("{4||2|1}", "chill", [], "{3|5/2}"),
        ("{4||2|1}", "freeze", [], "11/4*"),
        ("{3||1|-4}", "temperature", [], "2"),
        ("{3||1|-4}", "mean", [], "1"),
        ("{17/8|-2*}", "temperature", [], "33/16"),
        ("+-1", "cool", [1], "*"),
        ("^", "heat", [1], "{1||0|-2}"),
        ("1/2", "warm", [], "{1|*}"),
        ("3/4", "warm", [], "{2|1*||*}"),
        ("1/2", "norton_product", ["^"], "{^^*|v*}"),
        ("{^^|vv}", "atomic_weight", [], "*"),
        ("{0|*2}", "atomic_weight", [], "1"),
        ("0", "companion", [], "*"),
        ("^", "companion", [], "^*"),
        ("*2", "companion", [], "*2"),
        ("^", "sum_of_powers", [2], "{^|*}"),
        ("^", "power", [2], "{0|v*}"),
        ("*", "ordinal_sum", [1], "^*"),
        ("1", "ordinal_sum", [-1], "1/2"),
        ("^", "conway_product", ["^"], "^*3"),
        ("{2|-3,{1|-3}}", "reduced", [], "{2|-3}"),
        ("{2,{10|0}|0}", "reduced", [], "{2|0}"),
        ("{1|0} + {*|-1}", "additive_order", [], "4"),
        ("{18|12*||-15}", "additive_order", [], "8"),
    ],
)
def test_known_values(game, method, arguments, value):
    assert N(getattr(N(game), method)(*arguments)) == N(value)


def test_known_incentives_tempers_and_digits():
    assert N("{4||2|1}").incentives() == [N("{3|2||0}")]
    assert N("{2|1}").is_odd_tempered()
    assert not N("{2|1*}").is_odd_tempered() and not N("{2|1*}").is_even_tempered()
    assert str(N("{^|*}").uptimal_expansion()) == "0.11"


def test_the_reduced_forms_of_each_day():
    assert [len({G.reduced() for G in N.born_by(day)}) for day in range(4)] == [1, 3, 10, 61]


def test_huge_closed_forms_need_no_followers():
    big, x = 10**30, QQ(1) / 2**200
    G = N(big + x) + N.up(big) + N.star(10**6)
    assert G.left_stop() == G.mean() == G.thermograph().mast() == big + x
    assert G.cool(x) == G.reduced() == big + x and G.companion() == G.freeze() == G
    assert G.uptimal_expansion().digits() == [big] and G.additive_order() == infinity
    assert not G.is_even_tempered() and not G.is_all_small() and not G.confusion_interval()
    assert N.up(big).atomic_weight() == big and N.up(big).stop_count() == big + 3
    assert N.star(big).remote_star() == N.star(big + 1) and N.star(big).additive_order() == 2
    assert N([big], [x]).temperature() == (big - x) / 2 and N(x).temperature() == -x
    assert N(big).norton_product("^") == N(big).conway_product("^") == N.up(big)
    assert N(big).warm() == N(big).heat(1) == big and N(big).incentives() == [-1]
    assert N(x).conway_product(x) == x**2 and N(big).ordinal_sum(big) == 2 * big


@pytest.mark.parametrize(
    "call",
    [
        lambda: N.up(10**12).heat(1),
        lambda: N.star(10**6).heat(1),
        lambda: N.star(10**12).stop_count(),
        lambda: N.up().power(10**12),
        lambda: N.star().ordinal_sum(10**12),
    ],
)
def test_hopeless_sizes_are_refused(call):
    with pytest.raises(LimitExceeded):
        call()


def test_deep_games():
    depth = 1100
    G = N(f"1^[{depth}]")
    assert G.temperature() == 0 and G.thermograph().mast() == G.cool(1) == G.reduced() == 1
    assert (G - 1).atomic_weight() == 1 and (G - 1).companion() == N(f"^[{depth}]*")
    assert G.stop_count() == 2 * depth + 1 and not G.is_odd_tempered()
    assert G.uptimal_expansion().digits() == [1] * depth
    hot = N(0)
    for n in range(1, depth):
        hot = N([hot], [-n])
    assert hot.reduced().mean() == hot.mean() == hot.heat(1).mean() == hot.chill().mean()


def test_the_doublings_are_bounded():
    G = N("{18|12*||-15}")
    with limits(doublings=3):
        assert G.additive_order() == 8
    with limits(doublings=2), pytest.raises(LimitExceeded):
        G.additive_order()


def test_an_interrupt_leaves_the_tables_right():
    G = N([N(QQ(3**4000) / 2**6400 + n) for n in range(1, 3)], [-1])
    many = [N([G + n], [-n]) for n in range(200)]
    assert_interruptible(N(many, [-(10**4)]).thermograph, after=0.02)
    assert_interruptible(lambda: N("^9*7").conway_product("{^5|v7*4}").conway_product("^9*9"))
    assert N("{4||2|1}").thermograph().temperature() == QQ(5) / 4
    clear_caches()
    assert N("{4||2|1}").freeze() == N("11/4*")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda G: G.cool(0.5), TypeError, "exact rational"),
        (lambda G: G.cool(N("*")), TypeError, "exact rational"),
        (lambda G: G.cool(-1), ValueError, "greater than -1"),
        (lambda G: G.norton_product(0), ValueError, "positive"),
        (lambda G: G.incentives("blue"), ValueError, "player"),
        (lambda G: G.power(0), ValueError, "at least 1"),
        (lambda G: N.star(-1), ValueError, "at least 0"),
        (lambda G: N.from_uptimal(0.101), TypeError, "text"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call(N("+-1"))
