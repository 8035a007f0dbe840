import gc
import pickle
from functools import cache
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cgt_sage import (
    CapturingRace,
    GameForms,
    NormalPlay,
    NotationError,
    Player,
)
from tests.interrupts import assert_interruptible

BLACK, WHITE = Player.LEFT, Player.RIGHT

# A tree is a count of liberties, or a pair: the owner's options and the attacker's.
leaves = st.integers(0, 7)
any_trees = st.recursive(
    leaves,
    lambda trees: st.tuples(*[st.lists(trees, min_size=1, max_size=2).map(tuple)] * 2),
    max_leaves=4,
)


def raised(tree, amount):
    if isinstance(tree, int):
        return tree + amount
    return tuple(tuple(raised(option, amount) for option in side) for side in tree)


def greatest(tree):
    return tree if isinstance(tree, int) else max(map(greatest, tree[0] + tree[1]))


# The owner's options lie well above the attacker's, so that nearly every node is hot enough.
hot_trees = st.recursive(
    st.integers(0, 2),
    lambda trees: st.builds(
        lambda high, low, gap: ((raised(high, greatest(low) + gap),), (low,)),
        trees,
        trees,
        st.integers(1, 4),
    ),
    max_leaves=4,
)


def text(tree, owner):
    if isinstance(tree, int):
        return str(tree if owner is BLACK else -tree)
    sides = [",".join(text(option, owner) for option in side) for side in tree]
    return "{" + "|".join(sides if owner is BLACK else sides[::-1]) + "}"


def race_of(black, white, shared=0):
    return CapturingRace([text(t, BLACK) for t in black], [text(t, WHITE) for t in white], shared)


@cache
def played(ours, theirs, shared, passed=False):
    """Return 1, 0 or -1 as the player to move captures, holds seki or is captured."""
    after = [(ours, theirs, shared - 1)] if shared else []
    for i, tree in enumerate(ours):
        options = () if isinstance(tree, int) else tree[0]
        after += [(ours[:i] + (option,) + ours[i + 1 :], theirs, shared) for option in options]
    for i, tree in enumerate(theirs):
        options = range(tree)[-1:] if isinstance(tree, int) else tree[1]
        after += [(ours, theirs[:i] + (option,) + theirs[i + 1 :], shared) for option in options]
    best = -1
    for a, b, s in after:
        if not (s or any(b)):
            return 1
        if s or any(a):
            best = max(best, -played(pooled(b), pooled(a), s))
        if best == 1:
            return 1
    return max(best, 0 if passed else -played(theirs, ours, shared, True))


def pooled(trees):
    """Put the settled liberties together, since it does not matter which is filled."""
    unsettled = [tree for tree in trees if not isinstance(tree, int)]
    return (*unsettled, sum(tree for tree in trees if isinstance(tree, int)))


def assert_agrees_with_play(black, white, shared=0):
    race = race_of(black, white, shared)
    for first, groups in [(BLACK, (black, white)), (WHITE, (white, black))]:
        expected = [None, first, first.opponent()][played(*map(tuple, groups), shared)]
        assert race.winner(first) is race.winner(first, "play") is expected
    return race


@settings(max_examples=100)
@given(
    st.lists(hot_trees, min_size=1, max_size=2), st.lists(hot_trees, max_size=1), st.integers(-1, 1)
)
def test_the_rule_agrees_with_direct_play_in_close_races(black, white, offset):
    lead = int(race_of([*black, 1], [*white, 1]).cooled_value().left_stop()) + offset
    black, white = [*black, max(-lead, 0)], [*white, max(lead, 0)]
    assume(any(black) and any(white))
    assume(race_of(black, white).algorithm() == "cooling")
    assert_agrees_with_play(black, white)


def test_every_small_region_against_plain_liberties():
    switches = [((a,), (b,)) for a, b in product(range(5), repeat=2)]
    options = [*range(6), *(tree for tree in switches if tree[0] >= tree[1])]
    used = {
        assert_agrees_with_play([((high,), (low,))], [plain]).algorithm()
        for high, low, plain in product(options, options, range(1, 5))
    }
    assert used == {"cooling", "play"}


@given(*[st.lists(any_trees, min_size=1, max_size=2).filter(any)] * 2, st.integers(0, 3))
def test_any_race_agrees_with_direct_play(black, white, shared):
    assert_agrees_with_play(black, white, shared)


def test_counting_agrees_with_direct_play():
    eyes = [(0, 0), *((size, stones) for size in range(1, 7) for stones in range(size))]
    results = {}
    for black, white, shared, *both_eyes in product(range(2), range(3), range(4), eyes, eyes):
        if shared or ((black or both_eyes[0][0]) and (white or both_eyes[1][0])):
            race = CapturingRace(black, white, shared, *both_eyes)
            race._played = results  # these races lead to one another, so one table saves time
            for first in BLACK, WHITE:
                assert race.winner(first) is race.winner(first, "play")


@pytest.mark.parametrize("size, worth", list(enumerate([1, 2, 3, 5, 8, 12], 1)))
def test_eyes_are_worth_their_classical_counts(size, worth):
    for algorithm in "rule", "play":
        winners = [
            CapturingRace(1, n + 1, black_eye=size).winner(first, algorithm)
            for n, first in [(worth, BLACK), (worth, WHITE), (worth + 1, BLACK), (worth - 1, WHITE)]
        ]
        assert winners == [BLACK, WHITE, WHITE, BLACK]


@pytest.mark.parametrize(
    "black, white, cooled, winners, algorithm",
    [
        ("{4|0} + 1", -2, "1*", (BLACK, WHITE), "cooling"),
        ("{3|0} + 1", -2, "1/2", (BLACK, WHITE), "cooling"),
        ("{3|0} + {3|0}", -2, "1", (BLACK, BLACK), "cooling"),
        ("{6||4|0}", -3, "1^", (BLACK, BLACK), "cooling"),
        ("{6||4|0}", "-1 + {0|-4}", "1^*", (BLACK, WHITE), "cooling"),
        ("{6|0} + 1", -2, "{3|1}", (BLACK, WHITE), "cooling"),
        ("{3|2}", -2, "1/2", (BLACK, BLACK), "play"),
    ],
)
def test_known_races(black, white, cooled, winners, algorithm):
    race = CapturingRace(black, white)
    assert race.cooled_value() == NormalPlay()(cooled) == race.value().cool(2)
    assert (race.winner("black"), race.winner("white")) == winners
    assert race.algorithm() == algorithm


def test_the_condition_is_checked_on_the_tree_as_given():
    assert CapturingRace("{9,{3|2}|0}", 2).algorithm() == "play"
    assert CapturingRace(GameForms()("{9,{3|2}|0}"), 2).algorithm() == "play"
    assert CapturingRace(NormalPlay()("{9,{3|2}|0}"), 2).algorithm() == "cooling"


def test_regions_may_be_typed_in_several_ways():
    race = CapturingRace(["{4|0}", 1], -2)
    assert race == CapturingRace(" {4 | 0} + 1\n", "2") == CapturingRace(("1", "{4|0}"), [1, -1])


def test_a_big_eye_in_atari_is_played_out(capsys):
    race = CapturingRace(0, 2, black_eye=(5, 4))
    assert (race.algorithm(), race.winner("white"), race.winner("black")) == ("play", WHITE, BLACK)
    race.explain()
    assert "Played out directly: Black is in atari" in capsys.readouterr().out


@given(
    *[st.lists(any_trees | hot_trees, min_size=1, max_size=2).filter(any)] * 2,
    st.integers(0, 2),
    st.sampled_from(Player),
)
def test_best_moves_bring_about_the_result(black, white, shared, mover):
    race = race_of(black, white, shared)
    winner = race.winner(mover)
    for _ in range(100):
        move = race.best_move(mover)
        assert (move is None) == (winner is mover.opponent())
        assert (move in race.winning_moves(mover)) == (winner is mover)
        race = (move or race.moves(mover)[0]).race()
        if race is None:
            break
        mover = mover.opponent()
    assert winner is (mover if race is None else None)


def test_large_counts_need_no_search():
    assert CapturingRace(["{4|0}", 10**30], 10**30 + 1).winner("white") is WHITE
    assert CapturingRace(10**30, 10**30, shared=2).winner("white") is None
    assert CapturingRace(["{3|2}", 10**30], 5).winner("white") is BLACK


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: CapturingRace(-1, 2), ValueError, "Black's region -1"),
        (lambda: CapturingRace("{4|-1}", 2), ValueError, "ends in -1"),
        (lambda: CapturingRace("{{4|0}|}", 2), ValueError, "no liberty game"),
        (lambda: CapturingRace("{4|0", 2), NotationError, "column"),
        (lambda: CapturingRace("{on|0}", 2), NotationError, "loopy"),
        (lambda: CapturingRace(1.5, 2), TypeError, "a region is"),
        (lambda: CapturingRace(0, 2), ValueError, "Black's group has no liberty"),
        (lambda: CapturingRace(1, 2, shared=-1), ValueError, "shared"),
        (lambda: CapturingRace(1, 2, black_eye=7), ValueError, "at most 6"),
        (lambda: CapturingRace(1, 2, white_eye=(3, 3)), ValueError, "no point left"),
        (lambda: CapturingRace(1, 2).winner("red"), ValueError, "black"),
        (lambda: CapturingRace(1, 2).winner("black", "guess"), ValueError, "algorithm"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_pickles():
    race = CapturingRace("{6||4|0} + 2", "{0|-3}", 1, (4, 3), 2)
    for thing in race, *race.moves("black"), *race.moves("white"):
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_ctrl_c():
    race = CapturingRace(["{3|2}", 10**6], 10**6, shared=3)
    gc.disable()  # Hypothesis watches the collector with a callback, which would swallow Ctrl-C
    try:
        assert_interruptible(lambda: race.winner("black"))
    finally:
        gc.enable()
    assert CapturingRace("{3|2}", 2).winner("white") is BLACK
