# cython: language_level=3, auto_pickle=False
"""The Python face of ``sieve.hpp``, ``sheets.hpp`` and ``boards.hpp``."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.utility cimport pair
from libcpp.vector cimport vector

from cgt_sage.kernel.runtime cimport fill, translate_exception

ctypedef vector[pair[int64_t, int64_t]] Cells
ctypedef vector[int64_t] Integers

cdef extern from "lattice/sieve.hpp" namespace "cgt::lattice":
    void run_sieve "cgt::lattice::sieve"(
        Integers box, const uint8_t* moves, const uint8_t* winners, uint8_t* losers
    ) except +translate_exception

cdef extern from "lattice/sheets.hpp" namespace "cgt::lattice":
    cppclass Losers:
        vector[int32_t] heights
        int64_t period

    cppclass NimCore "cgt::lattice::NimRecursion":
        NimCore(int64_t width) except +translate_exception
        Losers advance(Cells declared) except +translate_exception
        vector[uint64_t] winner_column(int64_t y) except +translate_exception

    cppclass ChompCore "cgt::lattice::ChompRecursion":
        ChompCore(int64_t most_cells) except +translate_exception
        Losers advance(Cells declared) except +translate_exception
        vector[uint64_t] winner_column(int64_t y) except +translate_exception

cdef extern from "lattice/boards.hpp" namespace "cgt::lattice":
    cppclass BoardsCore "cgt::lattice::ChompBoards":
        BoardsCore(int64_t rows, int64_t columns) except +translate_exception
        int64_t number_of_losers()
        bint is_loser(Integers lengths)
        int64_t next_loser(int64_t start)
        Integers position(int64_t number) except +translate_exception


def sieve(box, bytes moves, bytes winners not None):
    cdef Integers sides
    fill(sides, box)
    cdef const uint8_t* first_move = NULL
    if moves is not None:
        first_move = moves
    losers = bytearray(len(winners))
    run_sieve(sides, first_move, winners, losers)
    return losers


cdef bytes heights_of(Losers& losers):
    if losers.heights.empty():
        return b""
    return (<char*>losers.heights.data())[:losers.heights.size() * sizeof(int32_t)]


cdef object integer_of(const vector[uint64_t]& words):
    if words.empty():
        return 0
    return int.from_bytes((<char*>words.data())[:words.size() * sizeof(uint64_t)], "little")


cdef class NimRecursion:
    cdef unique_ptr[NimCore] core

    def __cinit__(self, int64_t width):
        self.core.reset(new NimCore(width))

    def advance(self, declared):
        cdef Cells cells
        fill(cells, declared)
        cdef Losers losers = self.core.get().advance(cells)
        return heights_of(losers)

    def winner_column(self, int64_t y):
        return integer_of(self.core.get().winner_column(y))


cdef class ChompRecursion:
    cdef unique_ptr[ChompCore] core

    def __cinit__(self, int64_t most_cells):
        self.core.reset(new ChompCore(most_cells))

    def advance(self, declared):
        cdef Cells cells
        fill(cells, declared)
        cdef Losers losers = self.core.get().advance(cells)
        return heights_of(losers), losers.period

    def winner_column(self, int64_t y):
        return integer_of(self.core.get().winner_column(y))


cdef class ChompBoards:
    cdef unique_ptr[BoardsCore] core

    def __cinit__(self, int64_t rows, int64_t columns):
        self.core.reset(new BoardsCore(rows, columns))

    def number_of_losers(self):
        return self.core.get().number_of_losers()

    def is_loser(self, lengths):
        cdef Integers rows
        fill(rows, lengths)
        return self.core.get().is_loser(rows)

    def losers(self):
        cdef int64_t number = self.core.get().next_loser(0)
        while number >= 0:
            yield self.core.get().position(number)
            number = self.core.get().next_loser(number + 1)
