import json
from collections import Counter, namedtuple
from fractions import Fraction

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgt_sage.all import (
    CDF,
    QQ,
    RDF,
    RR,
    ZZ,
    ComplexField,
    Graph,
    LimitExceeded,
    NotationError,
    Outcome,
    Partition,
    Permutation,
    Player,
    RealField,
    Ruleset,
    limits,
    oo,
)
from cgt_sage.sweeps.codec import decode, encode, key_of
from tests.sweeps.helpers import typed

leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers().map(ZZ),
    st.fractions(),
    st.fractions().map(QQ),
    st.floats(),
    st.floats().map(RR),
    st.floats().map(RDF),
    st.complex_numbers(),
    st.text(),
    st.binary(),
    st.sampled_from([*Player, *Outcome, oo, -oo]),
)
hashable = st.one_of(st.integers(), st.text(), st.tuples(st.integers(), st.text()))
values = st.recursive(
    leaves,
    lambda inner: st.one_of(
        st.lists(inner),
        st.lists(inner).map(tuple),
        st.dictionaries(hashable, inner),
        st.sets(hashable),
        st.frozensets(hashable),
    ),
    max_leaves=12,
)


@given(values)
def test_values_come_back_with_their_types(value):
    assert typed(decode(encode(value))) == typed(value)
    assert key_of(decode(encode(value))) == key_of(value)


@pytest.mark.parametrize(
    "number",
    [
        -(7**9000),
        ZZ(7) ** 9000,
        QQ(4),
        1 / ZZ(2) ** 20000,
        RealField(200, rnd="RNDZ")(1) / 3,
        RR(2) ** 5000 / 3,
        ComplexField(100)(1, 2) / 3,
        CDF(1, 2) / 3,
    ],
    ids=lambda number: type(number).__name__,
)
def test_numbers_lose_no_digit(number):
    again = decode(encode(number))
    assert again == number and type(again) is type(number)
    assert isinstance(number, int) or again.parent() is number.parent()


def test_data_that_looks_like_a_tag_stays_data():
    for value in ({"ZZ": "1"}, {"objects": [[], 1]}, [{"object": 0}]):
        assert typed(decode(encode(value))) == typed(value)


def test_equal_exact_numbers_are_one_input():
    assert len({key_of((n, "x")) for n in (2**70, ZZ(2**70), QQ(2**70), Fraction(2**70))}) == 1
    assert key_of(QQ((1, 2))) == key_of(Fraction(1, 2))
    assert key_of({"a": 1, "b": 2}) == key_of({"b": 2, "a": 1})
    different = [1, True, 1.0, "1", [1], (1,), {1}, Player.RIGHT]
    assert len(set(map(key_of, different))) == len(different)


def test_an_object_is_written_once_however_often_it_occurs():
    errors = [NotationError("a long text", 0, "no") for _ in range(5)]
    assert encode(errors).count("a long text") == 1
    assert [str(error) for error in decode(encode(errors))] == [str(errors[0])] * 5


@pytest.mark.parametrize(
    "value",
    [Graph(), object(), len, Counter(), namedtuple("Pair", "a b")(1, 2), Ruleset(options=range)],
    ids=lambda value: type(value).__name__,
)
def test_anything_else_is_refused(value):
    with pytest.raises(TypeError, match="cannot store (an object of type|a function)"):
        encode([value])


def nested(depth):
    value = 0
    for _ in range(depth):
        value = {"inside": value}
    return value


@pytest.mark.parametrize(
    "value, words",
    [
        (Partition([2, 1]), r"type Partition;.*tuple\(\.\.\.\)"),
        (Permutation([2, 1]), r"type StandardPermutation|type Permutation;"),
        (numpy.int64(1), r"type numpy\.int64;.*tolist"),
        (numpy.True_, r"type numpy\.bool"),
    ],
)
def test_a_refusal_names_the_type_as_users_know_it(value, words):
    with pytest.raises(TypeError, match=words):
        encode(value)


@pytest.mark.parametrize(
    "text",
    [
        '{"Fraction":0.5}',
        '{"ZZ":true}',
        '{"tuple":"0"}',
        '{"CC":[4294967297,"1.0","2.0"]}',
        '{"objects":[[["explanation",1,[0,1,0]]],{"object":0}]}',
        '{"objects":[[["graph position",1,["ArcKayles",[0],[[0,1]]]]],{"object":0}]}',
        '{"objects":[[["sheet operator",1,{"tuple":["shift"]}]],{"object":-1}]}',
        '{"objects":[[["sheet operator",1,{"tuple":["sum",true]}]],{"object":0}]}',
        '{"objects":[[["sheet operator",1,{"tuple":["shift"]}],'
        '["sheet operator",1,{"tuple":["sum",{"object":0},true]}]],{"object":1}]}',
        '{"objects":[[["representative game tree",1,{"tuple":[[4],[],[]]}]],{"object":0}]}',
    ],
)
def test_content_of_the_wrong_type_is_refused(text):
    with pytest.raises(ValueError):
        decode(text)


def test_the_limit_of_nesting():
    for bound in (limits.sweep_nesting, 150):
        with limits(sweep_nesting=bound):
            assert decode(encode(nested(bound))) == nested(bound)
            with pytest.raises(LimitExceeded, match="sweep_nesting"):
                encode(nested(bound + 1))


def test_a_list_that_holds_itself_is_refused():
    cycle = []
    cycle.append(cycle)
    with pytest.raises(LimitExceeded):
        encode(cycle)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{}",
        "[" * 100_000,
        '{"ZZ":"x"}',
        '{"QQ":"1/0"}',
        '{"dict":[1]}',
        '{"set":[[]]}',
        '{"eval":"1"}',
        '{"object":0}',
        json.dumps({"objects": [[["player", 99, "LEFT"]], {"object": 0}]}),
        json.dumps({"objects": [[["os.getpid", 1, []]], {"object": 0}]}),
    ],
    ids=lambda text: text[:30],
)
def test_damaged_text_is_a_value_error(text):
    with pytest.raises(ValueError):
        decode(text)


@pytest.mark.parametrize("text", ['{"RR":[90,"RNDN",1]}', '{"CC":[53,1,"2.0"]}'])
def test_a_real_number_without_its_digits_is_damaged(text):
    with pytest.raises(ValueError, match="damaged"):
        decode(text)
