# cython: language_level=3, auto_pickle=False
"""Structure classes, from the maximal non-generating sets. See structure.pyi."""

from libc.stdint cimport uint32_t
from libcpp.memory cimport unique_ptr
from libcpp.string cimport string
from libcpp.vector cimport vector

from cgt_sage.kernel.runtime cimport fill, translate_exception

ctypedef uint32_t Id
ctypedef vector[uint32_t] List

cdef extern from "generation/classes.hpp" namespace "cgt::generation":
    cdef cppclass Lists:
        Lists() except +translate_exception
        void push(const List&) except +translate_exception

    cdef cppclass CIncidence "cgt::generation::Incidence":
        CIncidence(Id, const Lists&, const vector[List]&) except +translate_exception
        size_t bytes()
        List mask(const List&) except +translate_exception
        List elements_around(const List&, bint) except +translate_exception

    cdef cppclass CClasses "cgt::generation::Classes":
        List sizes
        CClasses(const CIncidence&, bint, Id, string) except +translate_exception
        size_t bytes()
        List options(Id) except +translate_exception
        Id generating_class() except +translate_exception
        Id locate(const List&) except +translate_exception
        List witness(Id) except +translate_exception
        List destinations(const List&) except +translate_exception

cdef extern from *:
    """
    inline std::vector<uint32_t> listed(PyObject* numbers) {
        std::vector<uint32_t> result;
        cgt::fill(result, numbers);
        return result;
    }
    """
    List listed(object) except +translate_exception

cdef extern from "generation/numbering.hpp" namespace "cgt::generation":
    cdef cppclass CNumbering "cgt::generation::Numbering":
        List parent, via
        CNumbering(const vector[List]&, const List&) except +translate_exception
        Id size()
        size_t bytes()
        Id number(const List&) except +translate_exception
        unique_ptr[CIncidence] incidence(const vector[List]&) except +translate_exception


cdef class Numbering:
    cdef unique_ptr[CNumbering] core

    def __cinit__(self, generators, base):
        cdef vector[List] images
        fill(images, generators)
        self.core.reset(new CNumbering(images, listed(base)))

    def __len__(self):
        return self.core.get().size()

    def number(self, base_images):
        return self.core.get().number(listed(base_images))

    def last_step(self, Id element):
        if element >= self.core.get().size():
            raise IndexError(element)
        return self.core.get().parent[element], self.core.get().via[element]

    def bytes_held(self):
        return self.core.get().bytes()


cdef class Incidence:
    cdef unique_ptr[CIncidence] core

    def __cinit__(self, elements, sets):
        cdef unique_ptr[Lists] packed
        cdef vector[List] generators, no_symmetries
        if isinstance(elements, Numbering):
            fill(generators, sets)
            self.core = (<Numbering>elements).core.get().incidence(generators)
            return
        packed.reset(new Lists())
        for given in sets:
            if not all(0 <= element < elements for element in given):
                raise ValueError("a maximal set holds something that is not an element")
            packed.get().push(listed(set(given)))
        self.core.reset(new CIncidence(elements, packed.get()[0], no_symmetries))

    def generates(self, position):
        return self.core.get().mask(listed(position)).empty()

    def ceiling(self, position):
        return self.core.get().elements_around(listed(position), True)

    def safe_elements(self, position):
        return self.core.get().elements_around(listed(position), False)

    def bytes_held(self):
        return self.core.get().bytes()


cdef class Classes:
    cdef Incidence incidence
    cdef unique_ptr[CClasses] core

    def __cinit__(self, Incidence incidence not None, bint use_symmetries, limit):
        self.incidence = incidence
        cdef string name
        fill(name, limit.name)
        self.core.reset(new CClasses(incidence.core.get()[0], use_symmetries, limit.value, name))

    def sizes(self):
        return self.core.get().sizes

    def options(self, Id number):
        return self.core.get().options(number)

    def generating_class(self):
        return self.core.get().generating_class()

    def locate(self, position):
        return self.core.get().locate(listed(position))

    def witness(self, Id number):
        return self.core.get().witness(number)

    def destinations(self, position):
        return self.core.get().destinations(listed(position))

    def bytes_held(self):
        return self.core.get().bytes()
