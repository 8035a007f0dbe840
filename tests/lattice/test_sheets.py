import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cgt_sage import (
    ChompSheets,
    ChompTable,
    GameSheets,
    LimitExceeded,
    NimSheets,
    Outcome,
    RecursiveSheets,
    Sheet,
    SheetOperator,
    VectorSubtraction,
)
from tests.interrupts import assert_interruptible
from tests.lattice.definitions import chomp_options, nim_options, player
from tests.reference_data import reference

declared = st.lists(st.tuples(*[st.integers(0, 4)] * 3), max_size=25)
# With these declared, [1, 0, 0] is a loser, so that every later sheet is empty.
LOST_RECTANGLE = [(0, 0, 1), (0, 1, 0)]


def literal(sheets):
    """Return the same recursion, run by its operators and not by the kernel."""
    carry, spread, mex = sheets.operators()
    return RecursiveSheets(mex, spread, carry, sheets.winner_sheet(0).cells())


@settings(max_examples=15)
@given(declared)
@example([])
@example(LOST_RECTANGLE)
def test_chomp_sheets_agree_with_play(winners):
    sheets = ChompSheets().perturbed(winners)
    is_lost = player(chomp_options, {(0, 0, 0), *winners})
    for position in product(range(8), range(11), range(11)):
        assert (sheets.outcome(position) is Outcome.P) == is_lost(*position)
    for n in range(1, 9):
        assert sheets.opening_moves(n) == sorted(p for p in chomp_options(n, 0, 0) if is_lost(*p))


def test_chomp_sheets_agree_with_the_search_over_boards():
    from_sheets = {
        tuple(row for row in (x + y + z, x + y, x) if row)
        for x, sheet in enumerate(ChompSheets().loser_sheets(451, width=451))
        for y, z in sheet.cells()
        if x + y + z <= 450
    }
    assert from_sheets == set(ChompTable(3, 450).p_positions())


def test_winner_sheets_follow_their_definition():
    for sheets, options in [(ChompSheets(), chomp_options), (NimSheets(), nim_options)]:
        played = GameSheets(options, height=18)
        if options is chomp_options:
            played = played.perturbed([(0, 0, 0)])
        for x in (1, 2, 5, 10):
            assert sheets.winner_sheet(x, 14).cut(14, 18) == played.winner_sheet(x, 14)
            assert sheets.loser_sheet(x, 14).cut(14, 18) == played.loser_sheet(x, 14)


@settings(max_examples=5)
@given(st.lists(st.tuples(st.integers(1, 40), st.integers(0, 60), st.integers(1, 30)), max_size=60))
@example([])
def test_kernel_agrees_with_the_literal_operators_far_into_the_periodic_tails(winners):
    for sheets in ChompSheets(), NimSheets():
        fast, slow = sheets.perturbed(winners), literal(sheets).perturbed(winners)
        assert list(fast.loser_sheets(130, 250)) == list(slow.loser_sheets(130, 250))
        assert fast.winner_sheet(125, 200) == slow.winner_sheet(125, 200)


def test_periods_and_preperiods_are_least():
    first_with = {}
    for x, sheet in enumerate(ChompSheets().loser_sheets(2100)):
        period, start = sheet.period(), sheet.preperiod()
        first_with.setdefault(period, x)
        if period and start:
            assert sheet.column(start - 1) != sheet.column(start - 1 + period)
    assert first_with == {1: 0, 0: 1, 2: 120, 4: 402, 3: 2027}


def test_operators_compose_to_the_recursion():
    shift, diagonal = SheetOperator.shift(), SheetOperator.diagonal()
    mex = SheetOperator.mex([-1], stop_at_zero=True)
    recursion = shift * (SheetOperator.identity() + diagonal * mex)
    sheets = ChompSheets()
    assert recursion == sheets.recursion()
    winners = Sheet([(0, 0)], 100)
    for x in range(61):
        assert winners == sheets.winner_sheet(x, 100 - x)
        assert mex(winners) == sheets.loser_sheet(x, 100 - x)
        winners = recursion(winners)


def test_nim_sheets_obey_bouton():
    for x, sheet in enumerate(NimSheets().loser_sheets(256, 256)):
        assert sheet.heights() == [x ^ y for y in range(256)]


@settings(max_examples=15)
@given(declared)
def test_perturbed_nim_agrees_with_play(winners):
    sheets, is_lost = NimSheets().perturbed(winners), player(nim_options, set(winners))
    for x, sheet in enumerate(sheets.loser_sheets(8, 8)):
        assert len(sheet.heights()) == 8 and all(is_lost(x, y, int(z)) for y, z in sheet.cells())


def test_nim_with_a_pass_agrees_with_play():
    plain = player(nim_options)

    @cache
    def is_lost(*position):
        pass_wins = any(position) and plain(*position)
        return not pass_wins and not any(is_lost(*p) for p in nim_options(*position))

    sheets = NimSheets(with_pass=True)
    for position in product(range(12), repeat=3):
        assert (sheets.outcome(position) is Outcome.P) == is_lost(*position)


@pytest.mark.parametrize("misere", [False, True])
def test_game_from_rules_agrees_with_the_sieve(misere):
    moves = [(1, 0, 0), (0, 2, 1), (1, 1, 2), (0, 0, 3)]

    def options(x, y, z):
        return [(x - a, y - b, z - c) for a, b, c in moves if a <= x and b <= y and c <= z]

    stream = GameSheets(options, misere=misere).loser_sheets(7, width=7)
    found = [(x, *cell) for x, sheet in enumerate(stream) for cell in sheet.cells()]
    assert found == VectorSubtraction(moves, 7).p_positions(misere)


def test_recursion_of_ones_own_gives_the_nim_values_of_wythoff():
    sheets, wythoff = RecursiveSheets(SheetOperator.mex([0, 1])), VectorSubtraction.wythoff(30)
    for x in (3, 0, 5):
        assert all(wythoff(cell).nim_value() == x for cell in sheets.loser_sheet(x, 8).cells())


def test_winners_declared_by_a_function():
    listed = ChompSheets().perturbed([(x, 0, x) for x in range(50)])
    given_by_level = ChompSheets().perturbed(lambda x: [(0, x), (1, 10**30)])
    assert list(listed.loser_sheets(50)) == list(given_by_level.loser_sheets(50))


@pytest.mark.parametrize("sheets", [ChompSheets(), NimSheets(), literal(ChompSheets())])
def test_sensitivity_counts_the_columns_that_differ(sheets):
    other = sheets.perturbed([(2, 0, 2)])
    expected = [
        sum(a.column(y) != b.column(y) for y in range(25))
        for a, b in zip(sheets.loser_sheets(30, 25), other.loser_sheets(30, 25), strict=True)
    ]
    assert any(expected) and sheets.sensitivity([(2, 0, 2)], 30, 25).counts() == expected


def test_reference_sheets():
    data, sheets = reference("chomp.json"), ChompSheets()
    for row in data["loser_sheets"]:
        sheet = sheets.loser_sheet(row["x"])
        assert (sheet.heights(2 * row["x"] + 10), sheet.is_flat()) == (row["z"], not row["ends"])
    for row in data["winner_sheets"]:
        sheet = sheets.winner_sheet(row["x"], 30)
        assert [sheet.column(y) for y in range(30)] == row["columns"]
    rows = zip(sheets.loser_sheets(1001), data["first_loser"], data["last_column"], strict=True)
    for sheet, first, last in rows:
        assert sheet.column(0) == [first]
        assert (None if sheet.is_flat() else sheet.preperiod() - 1) == last
    for n, *position in data["openings_3xn"]:
        assert sheets.opening_moves(n) == [tuple(position)]


def test_reference_nim_variants():
    variants = {"declare_0_1_1": NimSheets().perturbed([(0, 1, 1)]), "pass": NimSheets(True)}
    for row in reference("chomp.json")["nim_variants"]:
        assert [sheet.heights() for sheet in variants[row["name"]].loser_sheets(16, 16)] == row["z"]


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: ChompSheets().outcome([1, 2]), ValueError, r"\[x, y, z\]"),
        (lambda: ChompSheets().outcome([1, -2, 0]), ValueError, "natural numbers"),
        (lambda: ChompSheets().loser_sheet(-1), ValueError, "at least 0"),
        (lambda: ChompSheets().loser_sheet(10**9), LimitExceeded, "sheet_cells"),
        (lambda: ChompSheets().loser_sheets(10**9), LimitExceeded, "sheet_cells"),
        (lambda: ChompSheets().loser_sheet(2, 10**12), LimitExceeded, "sheet_cells"),
        (lambda: ChompSheets().perturbed([(0, 10**30, 1)]).loser_sheet(0), LimitExceeded, "cells"),
        (lambda: ChompSheets().loser_sheet(2).heights(), ValueError, "infinitely wide"),
        (lambda: ChompSheets().loser_sheet(2, 9).is_flat(), ValueError, "cut to a width"),
        (lambda: ChompSheets().perturbed(LOST_RECTANGLE).winner_sheet(2), ValueError, "every cell"),
        (lambda: ChompSheets().perturbed((5, 0, 5)), ValueError, r"\[x, y, z\]"),
        (lambda: ChompSheets().measure(3), ValueError, "too few losers"),
        (lambda: NimSheets().outcome([1, 10**9, 1]), LimitExceeded, "sheet_cells"),
        (lambda: (SheetOperator.shift() ** 3)(Sheet([], 2)), ValueError, "uses up a column"),
        (lambda: SheetOperator.shift()(Sheet([], 2, 2)), ValueError, "whole columns"),
        (lambda: SheetOperator(lambda A: A.cut(1), "C")(Sheet([], 2)), ValueError, "columns_lost"),
        (lambda: (0, 2) in Sheet([], 2, 2), ValueError, "row 2 is not known"),
        (lambda: RecursiveSheets(len), TypeError, "SheetOperators"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def chain(length):
    return GameSheets(lambda x, y, z: [(x, y, z - 1)] if z else []).outcome([0, 0, length])


def test_deep_games_use_no_stack():
    assert chain(20000) is Outcome.P


def test_pickles():
    sheets = ChompSheets().perturbed([(5, 0, 5)])
    things = [
        sheets,
        NimSheets(True),
        literal(sheets),
        GameSheets(nim_options, 4),
        ChompTable(2, 3),
    ]
    things += [sheets.loser_sheet(x, width) for x in (1, 2) for width in (None, 5)]
    things += [sheets.winner_sheet(9), Sheet([(1, 1)], 2, 2), sheets.recursion() ** 2]
    things += [sheets.measure(100), sheets.sensitivity([(0, 0, 1)], 9)]
    for thing in things:
        assert pickle.loads(pickle.dumps(thing)) == thing


def test_answers_are_right_after_ctrl_c():
    chomp, nim = ChompSheets(), NimSheets()
    assert_interruptible(lambda: chomp.loser_sheet(50000))
    assert chomp.opening_moves(100) == [(58, 0, 42)]
    assert_interruptible(lambda: nim.loser_sheet(20000))
    assert nim.outcome([100, 7, 100 ^ 7]) is Outcome.P


def test_threads_share_one_object():
    sheets, levels = ChompSheets(), [700, 3, 900, 500, 901, 40, 600, 899] * 2
    expected = list(sheets.loser_sheets(902))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sheets.loser_sheet, levels)) == [expected[x] for x in levels]
