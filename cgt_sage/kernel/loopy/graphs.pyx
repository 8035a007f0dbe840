# cython: language_level=3, auto_pickle=False
"""Games as graphs. The stub file describes each function."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libcpp.memory cimport unique_ptr
from libcpp.vector cimport vector

from cgt_sage.kernel.runtime cimport poll, translate_exception

ctypedef uint32_t Id

cdef extern from "loopy/rows.hpp" namespace "cgt::loopy":
    """
    namespace cgt::loopy {
    struct Draft {
        Adjacency rows[2];
        Game finish() { return Game(std::move(rows[0]), std::move(rows[1]), 0); }
    };
    inline std::vector<Id> alternating_components(const Game& game) {
        return components(alternating_moves(game)).of;
    }
    }
    """
    size_t most_positions, most_moves, most_comparisons
    void check_size(size_t positions, size_t moves) except +translate_exception

    cdef cppclass Row:
        const Id* first
        size_t size()

    cdef cppclass Adjacency:
        vector[Id] targets
        void add(Id target) except +translate_exception
        void end_row() except +translate_exception

    cdef cppclass Game:
        Id start
        Game()
        Id size()
        Row options(Id v, int side)
        Game at(Id v)
        Game negative()
        bint operator==(const Game& other)
        uint64_t digest()

    cdef cppclass Draft:
        Adjacency rows[2]
        Draft() except +translate_exception
        Game finish() except +translate_exception

    Game read_game(object left, object right, Py_ssize_t size, Id start) except +translate_exception
    Game game_sum "cgt::loopy::sum"(const Game& g, const Game& h) except +translate_exception
    bint is_stopper(const Game& game) except +translate_exception
    vector[Id] alternating_components(const Game& game) except +translate_exception

cdef extern from "loopy/retrograde.hpp" namespace "cgt::loopy":
    cdef cppclass Lengths:
        vector[int32_t]& operator[](int side)

    cdef cppclass Results:
        vector[uint8_t]& operator[](int side)

    cdef cppclass SmithLabels:
        vector[int32_t] values, counters

    Lengths remoteness(const Game& game, bint misere) except +translate_exception
    Results results(const Game& game) except +translate_exception
    SmithLabels smith_labels(const Game& game) except +translate_exception

cdef extern from "loopy/sides.hpp" namespace "cgt::loopy":
    cdef cppclass Side:
        Game game
        bint is_stopper

    Game renumbered(const Game& game) except +translate_exception
    Side onside(const Game& game) except +translate_exception
    bint compare(const Game& g, const Game& h, bint as_onsides) except +translate_exception


@cython.final
cdef class Graph:
    cdef Game game
    cdef object digest
    cdef str winners_at_start

    def __init__(self, left, right, start):
        size = len(left)
        if len(right) != size:
            raise ValueError(
                "left and right must list the moves from the same vertices, "
                f"but their lengths are {size} and {len(right)}"
            )
        if not 0 <= start < size:
            raise ValueError(f"the start {start} is not a vertex of a graph with {size} vertices")
        self.game = read_game(left, right, size, start)

    @property
    def start(self):
        return self.game.start

    def __len__(self):
        return self.game.size()

    def __hash__(self):
        if self.digest is None:
            self.digest = self.game.digest() >> 4
        return self.digest

    def __eq__(self, other):
        if not isinstance(other, Graph):
            return NotImplemented
        return hash(self) == hash(other) and self.game == (<Graph>other).game

    def __neg__(self):
        return wrap(self.game.negative())

    def __add__(self, Graph other not None):
        return wrap(game_sum(self.game, other.game))

    def options(self, Id vertex, bint side):
        cdef Row row = self.game.options(self.checked(vertex), side)
        return [row.first[i] for i in range(row.size())]

    def rows(self, side):
        result = []
        for vertex in range(self.game.size()):
            result.append(self.options(vertex, side))
            poll(16)
        return result

    def at(self, Id vertex):
        return wrap(self.game.at(self.checked(vertex)))

    def renumbered(self):
        return wrap(renumbered(self.game))

    def alternating_components(self):
        return alternating_components(self.game)

    def winners(self):
        cdef Results labels
        if self.winners_at_start is None:
            labels = results(self.game)
            start = self.game.start
            self.winners_at_start = "LDR"[labels[0][start]] + "RDL"[labels[1][start]]
        return self.winners_at_start

    def outcomes(self, dict by_winners):
        cdef list meanings = [by_winners[left + right] for left in "LDR" for right in "RDL"]
        cdef Results labels = results(self.game)
        return [meanings[3 * labels[0][v] + labels[1][v]] for v in range(self.game.size())]

    def remoteness(self, bint misere=False):
        cdef Lengths lengths = remoteness(self.game, misere)
        return lengths[0], lengths[1]

    def smith_labels(self):
        cdef SmithLabels labels = smith_labels(self.game)
        return labels.values, labels.counters

    def is_stopper(self):
        return is_stopper(self.game)

    def onside(self):
        cdef Side side = onside(self.game)
        return wrap(side.game), side.is_stopper

    def survives(self, Graph other not None):
        return compare(self.game, other.game, False)

    def outlasts(self, Graph other not None):
        return compare(self.game, other.game, True)

    cdef Id checked(self, Id vertex) except? 0:
        if vertex >= self.game.size():
            raise IndexError(f"there is no vertex {vertex}")
        return vertex


cdef Graph wrap(const Game& game):
    cdef Graph graph = Graph.__new__(Graph)
    graph.game = game
    return graph


def explore(start, moves, bint impartial=False):
    cdef unique_ptr[Draft] draft
    draft.reset(new Draft())
    cdef Adjacency* rows = draft.get().rows
    cdef list states = [start]
    cdef dict numbers = {start: 0}
    cdef Py_ssize_t done = 0
    cdef int side
    while done < len(states):
        for side in range(1 if impartial else 2):
            for option in moves(states[done], side):
                number = numbers.setdefault(option, len(states))
                if number == len(states):
                    states.append(option)
                rows[side].add(number)
                if impartial:
                    rows[1].add(number)
                check_size(len(states), rows[0].targets.size() + rows[1].targets.size())
        rows[0].end_row()
        rows[1].end_row()
        done += 1
        poll(256, done)
    return wrap(draft.get().finish()), states


def set_most_positions(size_t count):
    global most_positions
    most_positions = count


def set_most_moves(size_t count):
    global most_moves
    most_moves = count


def set_most_comparisons(size_t count):
    global most_comparisons
    most_comparisons = count
