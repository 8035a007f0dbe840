from libc.stdint cimport int64_t

cdef extern from "include/runtime.hpp" namespace "cgt":
    void translate_exception()
    void poll(int64_t steps) except +translate_exception
    void poll(int64_t steps, int64_t done) except +translate_exception

cdef extern from "include/filling.hpp":
    """
    template <class Target>
    void cgt_fill(Target& target, PyObject* source) { cgt::fill(target, source); }
    """
    void fill "cgt_fill"[Target](Target&, object) except +translate_exception
