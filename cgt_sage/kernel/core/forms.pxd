# A module that uses the shared store starts with `attach(shared_kernel())`. A function that uses
# ids declares `cdef Guard guard` and calls `guard.enter()`; the lock is released when it returns.

from cpython.object cimport PyObject
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from cgt_sage.kernel.runtime cimport translate_exception

cdef extern from "core/kernel.hpp" namespace "cgt":
    ctypedef uint32_t Id

    cdef cppclass Kernel:
        pass

    cdef cppclass Guard:
        void enter() except +translate_exception

    cdef cppclass Object:
        PyObject* get()

    cdef cppclass Number:
        @staticmethod
        Number from_python(object) except +translate_exception
        Object to_python() except +translate_exception

    void attach(Kernel*)


cdef class Node:
    cdef Id id


cdef Kernel* shared_kernel() noexcept
# These three need the lock.
cdef Node wrap(Id id)
cdef list wrap_all(const vector[Id]& ids)
cdef object to_python(Number x)
# The ids are safe only while the caller keeps the nodes.
cdef int add_ids(vector[Id]& ids, tuple nodes, bint scoring) except -1
cdef Id id_of(Node node, bint scoring) except 0
cdef int checked_side(int side) except -1
