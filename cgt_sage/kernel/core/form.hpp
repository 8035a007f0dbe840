// The record of one literal form.
#pragma once

#include <array>
#include <vector>

#include "core/number.hpp"

namespace cgt {

// 0 is Left and 1 is Right. Code is written once, for the player on a given side.
using Side = int;
constexpr Side left_side = 0, right_side = 1;
constexpr Side both_sides[] = {left_side, right_side};
constexpr Side other(Side side) { return 1 - side; }

// Turns a number counted for Left into one counted for `side`, and back.
inline Number for_side(Side side, Number x) { return side == left_side ? x : -x; }
inline bool prefers(Side side, Number a, Number b) { return side == left_side ? a > b : a < b; }

struct Span {
    const Id* data = nullptr;
    size_t size = 0;

    Span() = default;
    Span(const Id* data, size_t size) : data(data), size(size) {}
    Span(const std::vector<Id>& ids) : data(ids.data()), size(ids.size()) {}

    const Id* begin() const { return data; }
    const Id* end() const { return data + size; }
    Id operator[](size_t i) const { return data[i]; }
    bool empty() const { return size == 0; }
};

// A dyadic number, plus a multiple of up, plus a nimber.
struct Closed {
    Number number = 0, ups = 0, nimber = 0;

    bool is_number() const { return ups == 0 && nimber == 0; }
    Closed operator-() const { return {-number, -ups, nimber}; }
    Closed operator+(const Closed& x) const {
        return {number + x.number, ups + x.ups, nimber ^ x.nimber};
    }
};

// What a player scores by stopping, counted for Left. It is 0 in game forms, and unset if the side
// has options and no tombstone.
using Stop = std::optional<Number>;
using Stops = std::array<Stop, 2>;

struct Form {
    enum Flag : uint32_t {
        left_stop = 1,
        right_stop = 2,
        scoring = 4,
        augmented = 8,
        closed = 16,
        numeric = 32,     // a closed form that is a number
        mirrored = 64,    // both sides share one list of options
        canonical = 128,  // in normal play
        misere_known = 256,
        left_wins_misere = 512,  // moving first
        right_wins_misere = 1024,
    };

    // Left's options and then Right's. A closed form has none here until it is opened.
    const Id* options;
    uint32_t count[2];
    // The scores of a scoring form's stops; the Left and Right stops of a canonical form.
    Number value[2];
    uint32_t flags;
    uint32_t note;  // for the use of one reduction at a time
    Id conjugate;
    uint32_t hash;
    Number ups, nimber;

    bool is(uint32_t flag) const { return flags & flag; }
    bool has_stop(Side side) const { return is(left_stop << side); }
    Stop stop(Side side) const {
        if (!has_stop(side)) return std::nullopt;
        return is(scoring) ? value[side] : Number(0);
    }
    Stops stops() const { return {stop(left_side), stop(right_side)}; }
    Closed closed_value() const { return {value[0], ups, nimber}; }

    Span listed(Side side) const {
        return {options + (side == right_side && !is(mirrored) ? count[0] : 0), count[side]};
    }
    bool has_options(Side side) const { return is(closed) ? !has_stop(side) : count[side] > 0; }
};

}  // namespace cgt
