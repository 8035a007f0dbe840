"""Bipartite monoids, and the misère quotients of heaps."""

from libc.stdint cimport uint8_t, uint32_t
from libcpp.memory cimport shared_ptr
from libcpp.vector cimport vector

from cgt_sage.kernel.heaps.rules cimport Rules, read_rules
from cgt_sage.kernel.runtime cimport fill, translate_exception

ctypedef vector[uint32_t] Row

cdef extern from "heaps/solver.hpp" namespace "cgt::heaps":
    """
    template <class... Arguments>
    auto new_monoid(Arguments&... arguments) {
        return std::make_shared<cgt::heaps::Monoid>(cgt::heaps::generate(arguments...));
    }
    """
    cdef cppclass Monoid:
        Row parent
        Row largest
        Row letter_of
        vector[Row] action
        vector[uint8_t] in_p
        uint32_t value(uint32_t)

    cdef cppclass Game:
        Rules rules
        vector[vector[Row]] listed

    cdef cppclass Solver:
        Solver() except +translate_exception
        Game game
        const Monoid& quotient()
        uint32_t settled()
        size_t candidate_order()
        const Row& last_failure()
        void step(size_t, size_t) except +translate_exception

    shared_ptr[Monoid] generate "new_monoid"(
        const vector[Row]&, const Row&, const vector[uint8_t]&, Row&
    ) except +translate_exception
    Row indistinguishable_classes(const Monoid&) except +translate_exception
    bint find_failure(const Game&, const Monoid&, size_t, Row&) except +translate_exception


cdef shared_ptr[Monoid] generated(actions, letters, in_p, Row& states) except *:
    cdef vector[Row] rows
    cdef Row letter_of
    cdef vector[uint8_t] portion
    cdef uint32_t x, letter
    cdef size_t i
    fill(rows, actions)
    fill(letter_of, letters)
    fill(portion, in_p)
    for i in range(rows.size()):
        if rows[i].size() != portion.size():
            raise ValueError("an action has the wrong length")
        for x in rows[i]:
            if x >= portion.size():
                raise ValueError("an action leaves the monoid")
    for letter in letter_of:
        if letter >= rows.size():
            raise ValueError("a letter has no action")
    if portion.empty() or letter_of.empty() or rows[letter_of[0]][0] != 0:
        raise ValueError("the empty heap must have the identity as its value")
    return generate(rows, letter_of, portion, states)


def normal_forms(actions, in_p):
    cdef Row states
    identity = range(len(in_p))
    monoid = generated([identity, *actions], range(len(actions) + 1), in_p, states)
    return states, monoid.get().parent, [letter - 1 for letter in <list>monoid.get().largest]


def reduction_classes(actions, in_p):
    cdef Row states
    identity = range(len(in_p))
    monoid = generated([identity, *actions], range(len(actions) + 1), in_p, states)
    return dict(zip(<list>states, <list>indistinguishable_classes(monoid.get()[0])))


cdef class QuotientSolver:
    cdef Solver* solver

    def __cinit__(self, table):
        self.solver = new Solver()
        read_rules(self.solver.game.rules, table)

    def __dealloc__(self):
        del self.solver

    def listed(self):
        return self.solver.game.listed.size()

    def list_options(self, options):
        cdef vector[Row] sums
        cdef uint32_t part
        cdef size_t i
        fill(sums, options)
        for i in range(sums.size()):
            for part in sums[i]:
                if part >= self.solver.game.listed.size():
                    raise ValueError("an option must be a sum of earlier heaps")
        self.solver.game.listed.push_back(sums)

    def step(self, size_t most_elements, size_t most_kept):
        self.solver.step(most_elements, most_kept)

    def settled(self):
        return self.solver.settled()

    def candidate(self):
        return self.solver.candidate_order(), self.solver.last_failure()

    def values(self):
        return [self.solver.quotient().value(heap) for heap in range(self.solver.settled() + 1)]

    def quotient(self):
        cdef const Monoid* monoid = &self.solver.quotient()
        cdef size_t x
        cdef uint32_t heap
        heaps = [monoid.largest[x] for x in range(1, monoid.parent.size()) if monoid.parent[x] == 0]
        actions = [monoid.action[monoid.letter_of[heap]] for heap in heaps]
        return actions, [bool(flag) for flag in <list>monoid.in_p]

    def least_failure(self, actions, letters, in_p, size_t most_kept):
        cdef Row states, failure
        monoid = generated(actions, letters, in_p, states)
        if find_failure(self.solver.game, monoid.get()[0], most_kept, failure):
            return failure
        return None
