# cython: language_level=3, auto_pickle=False
cimport cython
from libc.stdint cimport int64_t, uint64_t
from libcpp.memory cimport shared_ptr, unique_ptr
from libcpp.string cimport string
from libcpp.utility cimport move
from libcpp.vector cimport vector

from cgt_sage.kernel.core.forms cimport (
    Guard, Id, Node, attach, checked_side, id_of, shared_kernel, wrap, wrap_all,
)
from cgt_sage.kernel.runtime cimport fill, translate_exception

from struct import pack, unpack

from cgt_sage.support.bounds import Limit

cdef extern from "boards/search.hpp" namespace "cgt::boards":
    size_t most_bytes
    Id canonical "cgt::normal::canonical"(Id) except +translate_exception

    cdef cppclass Wide:
        Wide()
        Wide(vector[uint64_t]) except +translate_exception
        const vector[uint64_t]& words()

    cdef cppclass CLayout "cgt::boards::Layout":
        string rules
        int rows, columns
        vector[vector[int]] arcs
        vector[int] grounded

    cdef cppclass Summand:
        shared_ptr[CLayout] layout
        vector[Wide] planes
        bint negated

    cdef cppclass Move:
        vector[Wide] planes
        int captured

    cdef cppclass CSearch "cgt::boards::Search":
        CSearch(vector[Summand]&) except +translate_exception
        int64_t positions()
        Id canonical_form(vector[Summand]&, int64_t) except +translate_exception
        vector[Id] literal_forms(vector[Summand]&, bint) except +translate_exception
        bint wins_normal_play(vector[Summand]&, Id, int) except +translate_exception
        bint wins_misere(vector[Summand]&, int) except +translate_exception

    shared_ptr[CLayout] new_layout "std::make_shared<cgt::boards::Layout>"(
    ) except +translate_exception
    vector[Move] moves_of(Summand&, int) except +translate_exception

attach(shared_kernel())


def _set_most_bytes(size_t value):
    global most_bytes
    most_bytes = value


Limit("search_bytes", 4 << 30, "bytes in the tables of a search", on_change=_set_most_bytes)


cdef object from_wide(Wide& bits):
    cdef const vector[uint64_t]* words = &bits.words()
    if words.size() == 1:
        return words.front()
    listed = [words[0][i] for i in range(words.size())]
    return int.from_bytes(pack(f"<{len(listed)}Q", *listed), "little")


cdef int read_summands(vector[Summand]& summands, boards) except -1:
    cdef vector[uint64_t] words
    for layout, planes, negated in boards:
        summands.resize(summands.size() + 1)
        summands.back().layout = (<Layout?>layout).layout
        summands.back().negated = negated
        for bits in planes:
            size = (bits.bit_length() + 63) // 64
            fill(words, unpack(f"<{size}Q", bits.to_bytes(8 * size, "little")))
            summands.back().planes.push_back(Wide(move(words)))
    return 0


@cython.final
cdef class Layout:
    cdef shared_ptr[CLayout] layout

    def __cinit__(self, str rules, *, int rows=0, int columns=0, arcs=(), grounded=()):
        self.layout = new_layout()
        cdef CLayout* layout = self.layout.get()
        fill(layout.rules, rules)
        layout.rows, layout.columns = rows, columns
        fill(layout.arcs, arcs)
        fill(layout.grounded, grounded)

    def moves(self, tuple planes, int side):
        cdef vector[Summand] summands
        read_summands(summands, [(self, planes, False)])
        cdef vector[Move] moves = moves_of(summands[0], checked_side(side))
        return [
            (tuple([from_wide(moves[i].planes[k]) for k in range(len(planes))]), moves[i].captured)
            for i in range(moves.size())
        ]


@cython.final
cdef class Search:
    cdef unique_ptr[CSearch] search

    def __cinit__(self, boards):
        cdef vector[Summand] summands
        read_summands(summands, boards)
        self.search.reset(new CSearch(summands))

    def positions(self):
        return self.search.get().positions()

    def canonical_form(self, boards, budget=None):
        cdef vector[Summand] summands
        read_summands(summands, boards)
        cdef int64_t most = 2**62 if budget is None else budget
        cdef Guard guard
        guard.enter()
        cdef Id value = self.search.get().canonical_form(summands, most)
        return wrap(value) if value else None

    def literal_forms(self, boards, bint scoring):
        cdef vector[Summand] summands
        read_summands(summands, boards)
        cdef Guard guard
        guard.enter()
        return wrap_all(self.search.get().literal_forms(summands, scoring))

    def wins_normal_play(self, boards, Node beside, int side):
        cdef vector[Summand] summands
        read_summands(summands, boards)
        cdef Guard guard
        guard.enter()
        cdef Id value = canonical(id_of(beside, False))
        return self.search.get().wins_normal_play(summands, value, checked_side(side))

    def wins_misere(self, boards, int side):
        cdef vector[Summand] summands
        read_summands(summands, boards)
        cdef Guard guard
        guard.enter()
        return self.search.get().wins_misere(summands, checked_side(side))
