// Filling C++ containers from Python. Cython's own conversions copy their result where nothing
// catches std::bad_alloc, so a shortage of memory would end the process.
#pragma once

#include <type_traits>
#include <vector>

#include "include/runtime.hpp"

namespace cgt {

template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
void fill(Integer& target, PyObject* source) {
    Object index(PyNumber_Index(source));
    std::conditional_t<std::is_signed_v<Integer>, long long, unsigned long long> value;
    if constexpr (std::is_signed_v<Integer>) {
        value = PyLong_AsLongLong(index.get());
    } else {
        value = PyLong_AsUnsignedLongLong(index.get());
    }
    if (value == decltype(value)(-1) && PyErr_Occurred()) throw PythonError{};
    target = Integer(value);
    if (target != value) {
        PyErr_SetString(PyExc_OverflowError, "this integer is too large for the kernel");
        throw PythonError{};
    }
}

inline void fill(std::string& target, PyObject* source) {
    const char* text = PyUnicode_AsUTF8(source);
    if (!text) throw PythonError{};
    target = text;
}

template <class First, class Second>
void fill(std::pair<First, Second>& target, PyObject* source) {
    fill(target.first, Object(PySequence_GetItem(source, 0)).get());
    fill(target.second, Object(PySequence_GetItem(source, 1)).get());
}

template <class Item>
void fill(std::vector<Item>& target, PyObject* source) {
    const Py_ssize_t expected = PyObject_LengthHint(source, 0);
    if (expected < 0) throw PythonError{};
    target.clear();
    target.reserve(expected);
    Object items(PyObject_GetIter(source));
    while (PyObject* item = PyIter_Next(items.get())) {
        Object held(item);
        fill(target.emplace_back(), item);
    }
    if (PyErr_Occurred()) throw PythonError{};
}

}  // namespace cgt
