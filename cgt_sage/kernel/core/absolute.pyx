# cython: language_level=3, auto_pickle=False
from cpython.object cimport PyObject
from libcpp.vector cimport vector

from cgt_sage.kernel.core.forms cimport (
    Guard, Id, Node, Number, add_ids, attach, checked_side, id_of, shared_kernel, to_python, wrap,
    wrap_all,
)
from cgt_sage.kernel.runtime cimport translate_exception

cdef extern from "core/generated_misere.hpp" namespace "cgt":
    cdef cppclass Span:
        Span(vector[Id]&)

    vector[Id] in_printed_order(Span) except +translate_exception

    cdef cppclass Universe:
        bint scoring
        bint allows(Id) except +translate_exception
        bint allows_end(int, Id) except +translate_exception
        bint secures(int, Id, Number) except +translate_exception
        bint contains(Id) except +translate_exception
        bint leq(Id, Id) except +translate_exception
        Id simplest(Id) except +translate_exception
        Id add(Id, Id) except +translate_exception
        vector[Id] joins(vector[vector[Id]]&) except +translate_exception

    cdef cppclass GeneratedMisere(Universe):
        GeneratedMisere(vector[Id]) except +translate_exception
        vector[Id] ends_of_rank(size_t) except +translate_exception
        vector[Id] test_ends(size_t) except +translate_exception

    cdef cppclass CallbackMisere(Universe):
        CallbackMisere(
            int (*)(PyObject*, Id) except -1, PyObject*, PyObject*
        ) except +translate_exception

cdef extern from "core/scoring.hpp" namespace "cgt":
    """
    namespace cgt {
    inline Universe* new_universe(const std::string& name) {
        if (name == "full misere") return new FullMisere;
        if (name == "dicot misere") return new DicotMisere;
        if (name == "dead-ending misere") return new DeadEndingMisere;
        if (name == "blocking misere") return new BlockingMisere;
        if (name == "full scoring") return new FullScoring;
        if (name == "dicot scoring") return new DicotScoring;
        if (name == "guaranteed scoring") return new GuaranteedScoring;
        if (name == "Milnor scoring") return new MilnorScoring;
        throw std::invalid_argument("no universe is called " + name);
    }
    }
    """
    cdef cppclass Stop:
        bint has_value()
        Number value()

    cdef cppclass ScoringUniverse(Universe):
        Stop floor(int, Id) except +translate_exception

    Universe* new_universe(const char*) except +translate_exception

attach(shared_kernel())


cdef class Engine:
    cdef Universe* universe

    def __dealloc__(self):
        del self.universe

    cdef inline Id id(self, Node g) except 0:
        if self.universe == NULL:
            raise TypeError("an engine comes from named_engine or from a subclass")
        return id_of(g, self.universe.scoring)

    def allows(self, Node g):
        cdef Id form = self.id(g)
        cdef Guard guard
        guard.enter()
        return self.universe.allows(form)

    def allows_end(self, int side, Node g):
        cdef Id form = self.id(g)
        cdef Guard guard
        guard.enter()
        return not g.has_options(side) and self.universe.allows_end(side, form)

    def secures(self, int side, Node g, stop=0):
        cdef Id form = self.id(g)
        cdef Guard guard
        guard.enter()
        return self.universe.secures(checked_side(side), form, Number.from_python(stop))

    def floor(self, int side, Node g):
        cdef Id form = self.id(g)
        cdef Stop secured
        cdef Guard guard
        if not self.universe.scoring:
            raise TypeError("only scoring universes have a floor")
        guard.enter()
        secured = (<ScoringUniverse*>self.universe).floor(checked_side(side), form)
        return to_python(secured.value()) if secured.has_value() else None

    def contains(self, Node g):
        cdef Id form = self.id(g)
        cdef Guard guard
        guard.enter()
        return self.universe.contains(form)

    def simplest(self, Node g):
        cdef Id form = self.id(g)
        cdef Guard guard
        guard.enter()
        return wrap(self.universe.simplest(form))

    def leq(self, Node g, Node h):
        cdef Id a = self.id(g), b = self.id(h)
        cdef Guard guard
        guard.enter()
        return self.universe.leq(a, b)

    def add(self, Node g, Node h):
        cdef Id a = self.id(g), b = self.id(h)
        cdef Guard guard
        guard.enter()
        return wrap(self.universe.add(a, b))

    def joins(self, sides):
        cdef list kept = [tuple(side) for side in sides]
        cdef vector[vector[Id]] ids
        cdef Guard guard
        for side in kept:
            self.id(side[0])
            ids.resize(ids.size() + 1)
            add_ids(ids.back(), side, self.universe.scoring)
        guard.enter()
        return wrap_all(self.universe.joins(ids))


def named_engine(str name):
    cdef Engine engine = Engine()
    engine.universe = new_universe(name.encode())
    return engine


cdef class GeneratedEngine(Engine):
    cdef tuple generators

    def __cinit__(self, generators):
        self.generators = tuple(generators)
        cdef vector[Id] ids
        add_ids(ids, self.generators, False)
        self.universe = new GeneratedMisere(ids)

    def ends_of_rank(self, size_t rank):
        cdef vector[Id] ends
        cdef Guard guard
        guard.enter()
        ends = (<GeneratedMisere*>self.universe).ends_of_rank(rank)
        return wrap_all(in_printed_order(Span(ends)))

    def test_ends(self, size_t rank):
        cdef Guard guard
        guard.enter()
        return wrap_all((<GeneratedMisere*>self.universe).test_ends(rank))


cdef int ask(PyObject* function, Id g) except -1:
    return bool((<object>function)(wrap(g)))


cdef class CallbackEngine(Engine):
    cdef tuple functions

    def __cinit__(self, allows_left_end, is_left_strong):
        self.functions = (allows_left_end, is_left_strong)
        self.universe = new CallbackMisere(
            ask, <PyObject*>allows_left_end, <PyObject*>is_left_strong
        )
