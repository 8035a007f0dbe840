// Exact rationals in one word. Short dyadics are fixed-point; all others are interned Python
// numbers, so that equal numbers always have equal words.
#pragma once

#include <optional>
#include <vector>

#include "core/tables.hpp"

namespace cgt {

class BigNumbers {
public:
    template <class... Arguments>
    Object call(const char* function, const char* format, Arguments... arguments) {
        poll(200);
        return Object(PyObject_CallMethod(helpers_.get(), function, format, arguments...));
    }

    size_t intern(PyObject* value) {
        Object key = call("key", "(O)", value);
        PyObject* known = PyDict_GetItemWithError(index_.get(), key.get());
        if (known) return PyLong_AsSize_t(known);
        if (PyErr_Occurred()) throw PythonError{};
        if (free_.empty()) {
            values_.emplace_back();
            free_.push_back(values_.size() - 1);
        }
        size_t slot = free_.back();
        Object number(PyLong_FromSize_t(slot));
        if (PyDict_SetItem(index_.get(), key.get(), number.get()) != 0) throw PythonError{};
        free_.pop_back();
        values_[slot] = Object(Py_NewRef(value));
        return slot;
    }

    PyObject* operator[](size_t slot) const { return values_[slot].get(); }
    size_t size() const { return values_.size(); }

    void keep_only(const std::vector<bool>& used) {
        free_.reserve(values_.size());
        for (size_t slot = 0; slot < used.size(); ++slot) {
            if (used[slot] || !values_[slot].get()) continue;
            Object key = call("key", "(O)", values_[slot].get());
            if (PyDict_DelItem(index_.get(), key.get()) != 0) throw PythonError{};
            values_[slot] = {};
            free_.push_back(slot);
        }
    }

private:
    Object helpers_{PyImport_ImportModule("cgt_sage.kernel.core.big_numbers")};
    Object index_{PyDict_New()};
    std::vector<Object> values_;
    std::vector<size_t> free_;
};

inline BigNumbers* big_numbers = nullptr;

class Number {
public:
    Number() = default;
    constexpr Number(int32_t integer) : word_(integer * one) {}

    static Number from_python(PyObject* value) {
        if (PyLong_CheckExact(value)) {
            int overflow = 0;
            long long n = PyLong_AsLongLongAndOverflow(value, &overflow);
            if (!overflow && -one < n && n < one) return Number(int32_t(n));
        }
        Object exact = big_numbers->call("exact", "(O)", value);
        Object word = big_numbers->call("to_word", "(O)", exact.get());
        if (word.get() != Py_None) return from_word(PyLong_AsLongLong(word.get()));
        return from_word(big_numbers->intern(exact.get()) << 1 | 1);
    }

    Object to_python() const {
        if (is_big()) return Object(Py_NewRef((*big_numbers)[slot()]));
        if (word_ % one == 0) return Object(PyLong_FromLongLong(word_ / one));
        return big_numbers->call("from_word", "(L)", (long long)word_);
    }

    bool is_big() const { return word_ & 1; }
    size_t slot() const { return word_ >> 1; }
    uint64_t word() const { return word_; }

    bool is_integer() const {
        return is_big() ? PyLong_CheckExact((*big_numbers)[slot()]) : word_ % one == 0;
    }
    // For a natural number: itself, or something above every limit if it is big.
    int64_t clamped() const { return is_big() ? INT64_MAX : word_ / one; }

    friend bool operator==(Number a, Number b) { return a.word_ == b.word_; }
    friend bool operator!=(Number a, Number b) { return a.word_ != b.word_; }
    friend bool operator<(Number a, Number b) {
        return both_small(a, b) ? a.word_ < b.word_ : slow_less(a, b);
    }
    friend bool operator>(Number a, Number b) { return b < a; }
    friend bool operator<=(Number a, Number b) { return !(b < a); }
    friend bool operator>=(Number a, Number b) { return !(a < b); }
    static bool both_small(Number a, Number b) { return !((a.word_ | b.word_) & 1); }

    friend Number operator+(Number a, Number b) {
        if (both_small(a, b) && fits(a.word_ + b.word_)) return from_word(a.word_ + b.word_);
        return slow(PyNumber_Add, a, b);
    }
    Number operator-() const {
        return is_big() ? slow(PyNumber_Subtract, 0, *this) : from_word(-word_);
    }
    friend Number operator-(Number a, Number b) { return a + -b; }
    friend Number operator^(Number a, Number b) {
        return both_small(a, b) ? from_word(a.word_ ^ b.word_) : slow(PyNumber_Xor, a, b);
    }
    Number abs() const { return *this < 0 ? -*this : *this; }

    Number half() const { return word_ % 4 == 0 ? from_word(word_ / 2) : ask("half"); }

    // One over the denominator.
    Number last_place() const {
        if (is_big()) return ask("last_place");
        return word_ % one == 0 ? Number(1) : from_word(word_ & -word_);
    }

    Number birthday() const {
        if (is_big()) return ask("birthday");
        if (is_integer()) return abs();
        return Number(int32_t(std::abs(word_) / one)) + (32 - __builtin_ctzll(word_));
    }

    uint64_t digest() const {
        if (!is_big()) return mix(word_);
        Object hash = big_numbers->call("digest", "(O)", to_python().get());
        return PyLong_AsUnsignedLongLong(hash.get());
    }

    // The simplest dyadic in a nonempty interval of positive numbers, unbounded if `high` is unset.
    static Number simplest_positive(Number low, bool low_open, std::optional<Number> high,
                                    bool high_open) {
        if (both_small(low, high.value_or(0))) {
            int64_t least = low.word_ + low_open, whole = (least + one - 1) / one * one;
            int64_t most = high ? high->word_ - high_open : INT64_MAX;
            int free_bits = 63 - __builtin_clzll((least - 1) ^ most);
            int64_t word = whole <= most ? whole : most >> free_bits << free_bits;
            if (word % 2 == 0 && fits(word)) return from_word(word);
        }
        Object bound = high ? high->to_python() : Object(Py_NewRef(Py_None));
        Object result = big_numbers->call("simplest_positive", "(OiOi)", low.to_python().get(),
                                          int(low_open), bound.get(), int(high_open));
        return from_python(result.get());
    }

private:
    // A small number is an even word: its value times 2^31. An odd word holds a slot.
    static constexpr int64_t one = int64_t(1) << 31;
    int64_t word_;

    static Number from_word(int64_t word) {
        Number number;
        number.word_ = word;
        return number;
    }
    static bool fits(int64_t word) { return std::abs(word) < int64_t(1) << 62; }

    [[gnu::noinline]] static Number slow(binaryfunc operation, Number a, Number b) {
        return from_python(Object(operation(a.to_python().get(), b.to_python().get())).get());
    }
    [[gnu::noinline]] static bool slow_less(Number a, Number b) {
        if (a == b) return false;
        poll(100);
        int less = PyObject_RichCompareBool(a.to_python().get(), b.to_python().get(), Py_LT);
        if (less < 0) throw PythonError{};
        return less;
    }
    [[gnu::noinline]] Number ask(const char* function) const {
        return from_python(big_numbers->call(function, "(O)", to_python().get()).get());
    }
};

}  // namespace cgt
