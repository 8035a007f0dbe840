// Reading the lists of options that users type, at the speed of memory.
#pragma once

#include "core/tables.hpp"
#include "loopy/graph.hpp"

namespace cgt::loopy {

// The vertex that `item` names, or `nobody`.
inline Id vertex_named(PyObject* item, Py_ssize_t size) {
    Py_ssize_t vertex =
        PyLong_CheckExact(item) ? PyLong_AsSsize_t(item) : PyNumber_AsSsize_t(item, nullptr);
    if (vertex == -1 && PyErr_Occurred()) {
        if (!PyErr_ExceptionMatches(PyExc_TypeError) &&
            !PyErr_ExceptionMatches(PyExc_OverflowError)) {
            throw PythonError{};
        }
        PyErr_Clear();
    }
    return 0 <= vertex && vertex < size ? Id(vertex) : nobody;
}

// `rows` is a list or tuple with one entry for each of `size` vertices.
inline Adjacency read_rows(PyObject* rows, Py_ssize_t size, const char* player) {
    Adjacency result;
    result.offsets.reserve(size + 1);
    // Only the pages that are filled cost memory.
    result.targets.reserve(4 * size);
    prefer_huge_pages(result.targets.data(), 4 * size * sizeof(Id));
    // Other Python code may run in this loop, so lengths are read afresh and items are held.
    for (Py_ssize_t v = 0; v < size; ++v) {
        const bool is_listed = PyList_CheckExact(rows) && v < PyList_GET_SIZE(rows);
        Object row(is_listed ? Py_NewRef(PyList_GET_ITEM(rows, v)) : PySequence_GetItem(rows, v));
        if (!PyList_CheckExact(row.get()) && !PyTuple_CheckExact(row.get())) {
            if (!Py_TYPE(row.get())->tp_iter || PyUnicode_Check(row.get())) {
                PyErr_Format(PyExc_TypeError,
                             "%s's moves from vertex %zd must be a list of vertices, not %.80R",
                             player, v, row.get());
                throw PythonError{};
            }
            row = Object(PySequence_List(row.get()));
        }
        for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(row.get()); ++i) {
            Object item(Py_NewRef(PySequence_Fast_GET_ITEM(row.get(), i)));
            Id w = vertex_named(item.get(), size);
            if (w == nobody) {
                PyErr_Format(PyExc_ValueError,
                             "%s's move from vertex %zd leads to %.80R, "
                             "but the vertices are the integers from 0 to %zd",
                             player, v, item.get(), size - 1);
                throw PythonError{};
            }
            result.add(w);
        }
        result.end_row();
        check_size(size, result.targets.size());
        poll(1 + result[v].size());
    }
    return result;
}

inline Game read_game(PyObject* left, PyObject* right, Py_ssize_t size, Id start) {
    check_size(size, 0);
    Adjacency left_rows = read_rows(left, size, "Left");
    Adjacency right_rows = left == right ? left_rows : read_rows(right, size, "Right");
    check_size(size, left_rows.targets.size() + right_rows.targets.size());
    return Game(std::move(left_rows), std::move(right_rows), start);
}

}  // namespace cgt::loopy
