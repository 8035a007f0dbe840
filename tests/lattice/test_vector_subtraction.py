import pickle
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgt_sage import LimitExceeded, Outcome, VectorSubtraction, _load
from tests.interrupts import assert_interruptible
from tests.lattice import definitions
from tests.reference_data import reference

# Long sides cross word boundaries, whichever axis they lie on.
BOXES = [(1,), (64,), (200,), (9, 11), (3, 70), (130, 2), (4, 5, 6), (5, 1, 4), (2, 3, 2, 3)]


def move_lists(box, most=5):
    near = st.tuples(*(st.integers(0, min(side, 5)) for side in box))
    far = st.tuples(*(st.integers(0, side) for side in box))
    return st.lists((near | far).filter(any), max_size=most)


games = st.sampled_from(BOXES).flatmap(lambda box: st.tuples(move_lists(box), st.just(box)))


def vectors(points):
    return [point if isinstance(point, tuple) else (point,) for point in points]


def tuples(lists):
    return [tuple(point) for point in lists]


@given(games, st.booleans())
def test_p_positions_and_star_follow_the_definition(game, misere):
    moves, box = game
    M = VectorSubtraction(moves, box)
    for _ in range(3):
        losers = definitions.p_positions(moves, box, misere)
        assert vectors(M.p_positions(misere)) == losers
        moves, M = [x for x in losers if any(x)], M.star(misere)
        assert vectors(M.moves()) == moves


@given(games)
def test_every_game_converges_to_its_one_pass_limit(game):
    M = VectorSubtraction(*game)
    orbit = M.star_orbit()
    assert orbit.period() == 1
    assert orbit.limit() == M.star_limit()
    assert [N.is_reflexive() for N in orbit] == [False] * M.star_steps() + [True]
    assert all(N.minimal_moves() == M.minimal_moves() for N in orbit)


@given(games)
def test_minimal_moves_follow_the_definition(game):
    M = VectorSubtraction(*game)
    moves = vectors(M.moves())
    minimal = [m for m in moves if not any(n != m and tuple(map(min, m, n)) == n for n in moves)]
    assert vectors(M.minimal_moves()) == minimal


@pytest.mark.parametrize(
    "pool, box",
    [
        ([1, 2, 3, 5, 8], 60),
        ([(0, 2), (1, 1), (2, 0), (2, 1), (1, 3)], (12, 14)),
        ([(1, 0, 0), (0, 1, 1), (1, 1, 1), (0, 1, 2)], (5, 6, 7)),
    ],
)
def test_limits_agree_exactly_when_minimal_moves_do(pool, box):
    family = [VectorSubtraction(S, box) for n in range(4) for S in combinations(pool, n)]
    limit = {M: M.star_orbit().limit() for M in family}
    for M, N in combinations(family, 2):
        assert M.has_same_limit(N) == (limit[M] == limit[N])


@given(games, st.data())
def test_random_games_with_the_same_minimal_moves_share_a_limit(game, data):
    moves, box = game
    M, N = (VectorSubtraction(S, box) for S in (moves, moves + data.draw(move_lists(box, 2))))
    same = M.star_orbit().limit() == N.star_orbit().limit()
    assert same == (M.minimal_moves() == N.minimal_moves()) == M.has_same_limit(N)


@given(games)
def test_shrinking_the_box_changes_nothing_inside_it(game):
    moves, box = game
    large = VectorSubtraction(moves, [2 * side + 1 for side in box]).star().star()
    assert VectorSubtraction(large.moves(), box) == VectorSubtraction(moves, box).star().star()


@given(games, st.booleans())
def test_settling_steps_follow_the_definition(game, misere):
    M = VectorSubtraction(*game)
    orbit = M.star_orbit(misere)
    history = []
    for _ in range(2 * len(orbit) + 1):
        history.append(set(vectors(M.moves())))
        M = M.star(misere)
    table = orbit.settling_steps()
    for x in definitions.points(game[1])[::3]:
        steady = (i for i in range(len(orbit)) if len({x in S for S in history[i:]}) == 1)
        expected = next(steady, None)
        assert orbit.settling_step(x) == expected
        assert table[x] == (-1 if expected is None else expected)


def test_two_games_reach_m_4():
    for moves, steps in [([4, 7, 11], 4), ([4, 9], 5)]:
        orbit = VectorSubtraction(moves, box=20000).star_orbit()
        assert (orbit.steps(), orbit.limit()) == (steps, VectorSubtraction.reflexive(4, 20000))


def test_closed_form_on_a_line_is_the_limit_of_the_iteration():
    for k in range(1, 41):
        assert VectorSubtraction([k], 1500).star_orbit()[-1] == VectorSubtraction.reflexive(k, 1500)


@pytest.mark.parametrize("j", range(1, 9))
def test_closed_form_in_the_plane_is_the_limit_of_the_iteration(j):
    for k in range(1, 9):
        box = 24 * j, 24 * k
        orbit = VectorSubtraction([(j, 0), (0, k)], box).star_orbit()
        assert orbit.limit() == VectorSubtraction.reflexive((j, k), box)
        assert orbit.steps() == [7, 5, 1][(j == 1) + (k == 1)]


@given(st.tuples(*[st.integers(1, 9) | st.just(10**30)] * 2), st.tuples(*[st.integers(1, 20)] * 2))
def test_closed_form_on_boxes_that_cut_it_short(least, box):
    M = VectorSubtraction([(least[0], 0), (0, least[1])], box)
    assert M.star_orbit().limit() == VectorSubtraction.reflexive(least, box)


def test_games_by_name_and_by_predicate():
    assert VectorSubtraction.nim((5, 6, 7)) == VectorSubtraction(
        lambda move: move.count(0) == 2, (5, 6, 7)
    )
    wythoff = VectorSubtraction.wythoff((150, 140))
    assert wythoff == VectorSubtraction(lambda x, y: x == y or x * y == 0, (150, 140))
    assert wythoff.star_orbit().limit() == VectorSubtraction(lambda x, y: (x + y) % 2, (150, 140))
    assert VectorSubtraction.nim((8, 8, 8)).p_positions() == [
        (x, y, x ^ y) for x in range(8) for y in range(8)
    ]


def test_normal_star_twice_restores_nim_but_not_wythoff():
    nim, wythoff = VectorSubtraction.nim((40, 40)), VectorSubtraction.wythoff(40)
    assert nim.star(misere=False).star(misere=False) == nim
    twice = wythoff.star(misere=False).star(misere=False)
    assert (2, 2) not in twice and (3, 4) in twice


@given(games, st.booleans(), st.data())
def test_positions_have_the_outcomes_of_their_options(game, misere, data):
    P = VectorSubtraction(*game)(data.draw(st.sampled_from(definitions.points(game[1]))))
    outcomes = [option.outcome(misere) for option in P.options()]
    wins = Outcome.P in outcomes or (misere and not outcomes)
    assert P.outcome(misere) == (Outcome.N if wins else Outcome.P)
    assert (P.nim_value() == 0) == (P.outcome() == Outcome.P)


@given(st.lists(st.booleans(), max_size=40), st.lists(st.booleans(), min_size=1, max_size=40))
def test_observed_period_follows_its_definition(head, tail):
    line = ([False] + head + tail * 90)[:90]
    candidates = (
        (p, q) for p in range(1, 31) for q in range(min(45, 90 - 3 * p) + 1)
        if line[q : 90 - p] == line[q + p :]
    )  # fmt: skip
    found = VectorSubtraction(lambda x: line[x], 90).observed_periods()
    assert [(seen.period, seen.preperiod) for seen in found] == list(candidates)[:1]


def test_periods_of_limits_are_labelled_as_observed():
    for j, k in [(2, 3), (5, 2)]:
        limit = VectorSubtraction([(j, 0), (0, k)], 120).star_limit()
        found = limit.observed_periods([(1, 0), (0, 1)])
        assert [seen.period for seen in found] == [3 * j - 1, 3 * k - 1]
        assert all("observed" in repr(seen) and "not proved" in repr(seen) for seen in found)


def test_reference_orbits_and_steps():
    data = reference("star.json")
    for row in data["orbits_1d"]:
        orbit = VectorSubtraction(row["moves"], row["size"]).star_orbit()
        assert [M.moves() for M in orbit] == row["iterates"]
    for row in data["steps_1d"]:
        assert VectorSubtraction(row["moves"], row["size"]).star_steps() == row["steps"]
    for row in data["limits"]:
        M = VectorSubtraction(row["moves"], row["box"])
        assert M.star_limit().moves() == M.star_orbit().limit().moves() == tuples(row["limit"])
        assert M.star_steps() == row["steps"]


def test_reference_p_positions():
    data = reference("star.json")
    named = {"nim2": VectorSubtraction.nim, "wythoff": VectorSubtraction.wythoff}
    for row in data["p_positions"] + data["classics"]:
        if "name" in row:
            M = named[row["name"]](row["box"])
            assert M.star_steps() == row["steps"]
        else:
            M = VectorSubtraction(row["moves"], row["box"])
        assert vectors(M.p_positions()) == tuples(row["normal"])
        assert vectors(M.p_positions(misere=True)) == tuples(row["misere"])


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: VectorSubtraction([3, 0], 9), ValueError, "0 is zero"),
        (lambda: VectorSubtraction([(0, 0)], 9), ValueError, "is zero"),
        (lambda: VectorSubtraction([(1, -1)], 9), ValueError, r"\(1, -1\) is negative"),
        (lambda: VectorSubtraction([1.5], 9), TypeError, "1.5 must be an integer"),
        (lambda: VectorSubtraction([(1, 0), (1, 0, 0)], 9), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction([1], (9, 9)), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction(lambda x, y: True, (3, 3, 3)), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction.wythoff((3, 3, 3)), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction.reflexive(3, (9, 9)), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction("nim", 9), TypeError, "VectorSubtraction.nim"),
        (lambda: VectorSubtraction([1], 0), ValueError, "at least 1"),
        (lambda: VectorSubtraction([(1, 1)], 10**9), LimitExceeded, "box_points"),
        (lambda: VectorSubtraction(lambda x: True, 10**30), LimitExceeded, "box_points"),
        (lambda: 9 in VectorSubtraction([1], 9), ValueError, "outside the box"),
        (lambda: VectorSubtraction([1], 9)(-1), ValueError, "outside the box"),
        (lambda: VectorSubtraction([1], 9)(1, 1), ValueError, "mixed dimensions"),
        (lambda: VectorSubtraction([1], 9).star_orbit().settling_step(9), ValueError, "outside"),
        (lambda: VectorSubtraction([1], 9).observed_periods([0]), ValueError, "nonzero"),
        (
            lambda: VectorSubtraction.nim(8).has_same_limit(VectorSubtraction.nim(9)),
            ValueError,
            "boxes",
        ),
        (lambda: VectorSubtraction.nim((2, 2, 2)).plot(), ValueError, "two dimensions"),
        (lambda: _load("vector subtraction", 1, ((9,), b"\1")), ValueError, "damaged"),
        (lambda: _load("vector subtraction", 1, ((8,), b"\xff")), ValueError, "damaged"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_pickles():
    M = VectorSubtraction([(2, 0), (0, 1)], (30, 31))
    for thing in [M, M(3, 4), M.star_orbit(), M.star_orbit(False), *M.star().observed_periods()]:
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_ctrl_c_stops_the_sieve():
    M = VectorSubtraction.reflexive(1, 5 * 10**6)
    assert_interruptible(M.star)
    assert_interruptible(M.star_limit)
    assert VectorSubtraction.reflexive(1, 1000).is_reflexive()
