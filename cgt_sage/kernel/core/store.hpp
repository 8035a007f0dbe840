// The table of all forms, in which equal trees have one id.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/form.hpp"

namespace cgt {

// Lists of options. They never move, so a Span outlives the creation of other forms.
class Arena {
public:
    Id* take(size_t size) {
        if (size > room_) {
            size_t fresh = std::max(size, std::clamp<size_t>(taken_, 1 << 12, 1 << 20));
            chunks_.push_back(std::unique_ptr<Id[]>(new Id[fresh]));
            next_ = chunks_.back().get();
            room_ = fresh;
            taken_ += fresh;
        }
        room_ -= size;
        return std::exchange(next_, next_ + size);
    }
    size_t bytes() const { return taken_ * sizeof(Id); }

private:
    std::vector<std::unique_ptr<Id[]>> chunks_;
    Id* next_ = nullptr;
    size_t room_ = 0, taken_ = 0;
};

constexpr Id zero = 1;

class Forms {
public:
    uint64_t generation = 0;  // changes when ids are reclaimed
    int64_t follower_limit = INT32_MAX;

    Forms() : records_(1024), slots_(2048) {
        // Adding no_form changes no game of either kind, which lets a pair stand for one game.
        records_[no_form].flags = Form::left_stop | Form::right_stop;
        closed({});
    }

    // The reference is good until the next form is made.
    Form& operator[](Id id) const { return records_[id]; }
    Id end() const { return end_; }
    size_t count() const { return end_ - 1 - free_.size(); }
    size_t bytes() const { return end_ * sizeof(Form) + slots_.bytes() + arena_.bytes(); }

    Span options(Id id, Side side) {
        if (!records_[id].options && records_[id].is(Form::closed)) open(id);
        return records_[id].listed(side);
    }

    Id closed(const Closed& x) {
        uint32_t hash = mix(x.number.word() + mix(x.ups.word() + mix(x.nimber.word())));
        auto matches = [&](const Form& form) {
            return form.is(Form::closed) && form.value[0] == x.number && form.ups == x.ups &&
                   form.nimber == x.nimber;
        };
        if (Id known = find(hash, matches)) return known;
        uint32_t flags = Form::closed | Form::canonical | (x.is_number() ? Form::numeric : 0u);
        if (x.is_number() && x.number.is_integer()) {
            if (x.number <= 0) flags |= Form::left_stop;
            if (x.number >= 0) flags |= Form::right_stop;
        }
        return insert({nullptr, {0, 0}, {x.number, x.number}, flags, 0, 0, hash, x.ups, x.nimber});
    }

    // The ordinary game form with these options, in any order and with any repeats.
    Id make(Span left, Span right) { return make(left, right, {}, false); }

    // An empty side of a scoring form needs its stop.
    Id make(Span left, Span right, const Stops& stops, bool scoring) {
        Span given[] = {left, right};
        for (Side side : both_sides) {
            std::vector<Id>& ids = sorted_[side];
            ids.assign(given[side].begin(), given[side].end());
            std::sort(ids.begin(), ids.end());
            ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
        }
        return make_sorted(sorted_[0], sorted_[1], stops, scoring);
    }

    // As make, for options in strictly increasing order of id.
    Id make_sorted(Span left, Span right, const Stops& stops = {}, bool scoring = false) {
        poll(1 + left.size + right.size);
        Form form{};
        form.count[0] = left.size;
        form.count[1] = right.size;
        form.flags = scoring ? Form::scoring : 0u;
        for (Side side : both_sides) {
            if (stops[side] || !form.count[side]) form.flags |= Form::left_stop << side;
            if (stops[side] && form.count[side]) form.flags |= Form::augmented;
            if (stops[side] && scoring) form.value[side] = *stops[side];
        }
        uint64_t hash = mix(form.value[0].word() + form.flags) + form.value[1].word() + left.size;
        for (Span ids : {left, right}) {
            for (Id id : ids) hash = (hash ^ id) * 0x9e3779b97f4a7c15 + (hash >> 37);
        }
        form.hash = mix(hash);
        auto matches = [&](const Form& known) {
            constexpr uint32_t kind =
                Form::closed | Form::scoring | Form::left_stop | Form::right_stop;
            return !((known.flags ^ form.flags) & kind) && known.count[0] == left.size &&
                   known.count[1] == right.size &&
                   std::equal(left.begin(), left.end(), known.options) &&
                   std::equal(right.begin(), right.end(), known.options + left.size) &&
                   (!scoring ||
                    (known.value[0] == form.value[0] && known.value[1] == form.value[1]));
        };
        if (Id known = find(form.hash, matches)) return known;
        if (!form.is(Form::scoring | Form::augmented)) {
            if (std::optional<Closed> value = recognise(left, right)) return closed(*value);
        }
        Id* ids = arena_.take(left.size + right.size);
        std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), ids));
        form.options = ids;
        for (size_t i = 0; i < left.size + right.size; ++i) {
            form.flags |= records_[ids[i]].flags & Form::augmented;
        }
        return insert(form);
    }

    // The value whose canonical tree has exactly these sorted options, if it has a closed form.
    std::optional<Closed> recognise(Span left, Span right) const {
        for (Span ids : {left, right}) {
            for (Id id : ids) {
                if (!records_[id].is(Form::closed)) return std::nullopt;
            }
        }
        if (left.empty() && right.empty()) return Closed{};
        if (left.size == right.size && std::equal(left.begin(), left.end(), right.begin())) {
            if (std::optional<Number> base = base_of_nimbers(left)) {
                return Closed{*base, 0, int32_t(left.size)};
            }
            return std::nullopt;
        }
        if (std::optional<Closed> value = recognise_for(left_side, left, right)) return value;
        return recognise_for(right_side, right, left);
    }

    // Drops every form that is not marked. Marks must be closed under the options of open forms.
    void keep_only(const std::vector<bool>& marked) {
        // All allocation comes first, so that running out of memory changes nothing.
        size_t option_count = 0, kept = 0;
        Id end = zero + 1;
        for (Id id = zero; id < end_; ++id) {
            if (!marked[id]) continue;
            const Form& form = records_[id];
            if (!form.is(Form::closed)) option_count += form.count[0] + form.count[1];
            ++kept;
            end = id + 1;
        }
        Arena arena;
        Id* next = arena.take(option_count);
        size_t slot_count = 2048;
        while (slot_count < 4 * kept) slot_count *= 2;
        Block<Slot> slots(slot_count);
        std::vector<Id> unused;
        unused.reserve(end - kept);

        for (Id id = end - 1; id >= zero; --id) {
            Form& form = records_[id];
            if (!marked[id]) {
                form = {};
                unused.push_back(id);
                continue;
            }
            form.conjugate = no_form;
            if (form.is(Form::closed)) {
                form.options = nullptr;
            } else {
                const Id* old = std::exchange(form.options, next);
                next = std::copy_n(old, form.count[0] + form.count[1], next);
            }
            place({form.hash, id}, slots);
        }
        arena_ = std::move(arena);
        slots_ = std::move(slots);
        free_ = std::move(unused);
        ladders_.clear();
        end_ = end;
        ++generation;
        records_.resize(std::max<size_t>(end, 1024));
    }

private:
    struct Slot {
        uint32_t hash;
        Id id;
    };
    // x, x + *, x + *2, ...: the options of x + *n are its first n rungs.
    struct Ladder {
        Id* rungs = nullptr;
        size_t size = 0, capacity = 0;
    };

    Block<Form> records_;
    Block<Slot> slots_;
    Arena arena_;
    Id end_ = zero;
    std::vector<Id> free_, sorted_[2];
    std::unordered_map<uint64_t, Ladder> ladders_;

    template <class Matches>
    Id find(uint32_t hash, Matches& matches) const {
        size_t mask = slots_.size() - 1;
        for (size_t i = hash & mask; slots_[i].id != no_form; i = (i + 1) & mask) {
            if (slots_[i].hash == hash && matches(records_[slots_[i].id])) return slots_[i].id;
        }
        return no_form;
    }

    static void place(Slot slot, Block<Slot>& slots) {
        size_t mask = slots.size() - 1, i = slot.hash & mask;
        while (slots[i].id != no_form) i = (i + 1) & mask;
        slots[i] = slot;
    }

    Id insert(const Form& form) {
        if (8 * count() >= 5 * slots_.size()) {
            Block<Slot> larger(2 * slots_.size());
            for (size_t i = 0; i < slots_.size(); ++i) {
                if (i % 4096 == 4095) poll(1024);
                if (slots_[i].id != no_form) place(slots_[i], larger);
            }
            slots_ = std::move(larger);
        }
        if (free_.empty()) {
            if (end_ == INT32_MAX) throw std::bad_alloc();
            if (end_ == records_.size()) records_.resize(size_t(end_) + end_ / 2);
            free_.push_back(end_);
            ++end_;
        }
        Id id = free_.back();
        free_.pop_back();
        records_[id] = form;
        place({form.hash, id}, slots_);
        return id;
    }

    // x, if the distinct closed forms are x, x + *, x + *2, ... in some order.
    std::optional<Number> base_of_nimbers(Span ids) const {
        Number base = records_[ids[0]].value[0];
        for (Id id : ids) {
            const Form& form = records_[id];
            bool fits = form.ups == 0 && form.nimber.clamped() < int64_t(ids.size);
            if (!fits || form.value[0] != base) return std::nullopt;
        }
        return base;
    }

    // The closed forms that favour `side`: integers and ups. Fractions are found from either side.
    std::optional<Closed> recognise_for(Side side, Span own, Span opposing) const {
        Number sign = for_side(side, 1);
        if (own.size == 2 && opposing.size == 1) {
            const Form& base = records_[opposing[0]];
            if (base.is(Form::numeric) && base_of_nimbers(own) == base.value[0]) {
                return Closed{base.value[0], sign, 1};
            }
        }
        if (own.size != 1 || opposing.size > 1 || !records_[own[0]].is(Form::numeric)) {
            return std::nullopt;
        }
        Number x = records_[own[0]].value[0];
        if (opposing.empty()) {
            if (!x.is_integer() || prefers(side, 0, x)) return std::nullopt;
            return Closed{x + sign};
        }
        Closed y = records_[opposing[0]].closed_value();
        if (y.is_number()) {
            if (!prefers(side, y.number, x)) return std::nullopt;
            Number middle = (x + y.number).half();
            if (middle.is_integer() || middle - for_side(side, middle.last_place()) != x) {
                return std::nullopt;
            }
            return Closed{middle};
        }
        if (y.number != x || prefers(side, 0, y.ups)) return std::nullopt;
        return Closed{x, y.ups + sign, y.nimber ^ 1};
    }

    [[gnu::noinline]] void open(Id id) {
        Closed x = records_[id].closed_value();
        if (x.ups == 0 && x.nimber != 0) return open_nimber(id, x);
        std::vector<Id> lists[2];
        if (x.is_number()) {
            for (Side side : both_sides) {
                if (records_[id].has_stop(side)) continue;
                lists[side] = {closed({x.number - for_side(side, x.number.last_place())})};
            }
        } else {
            Side side = x.ups > 0 ? left_side : right_side;
            Closed lower{x.number, x.ups - for_side(side, 1), x.nimber ^ 1};
            lists[side] = {closed({x.number})};
            if (lower.is_number()) lists[side].push_back(closed({x.number, 0, 1}));
            lists[other(side)] = {closed(lower)};
        }
        Id* ids = arena_.take(3);
        std::copy(lists[1].begin(), lists[1].end(),
                  std::copy(lists[0].begin(), lists[0].end(), ids));
        Form& form = records_[id];
        form.options = ids;
        for (Side side : both_sides) form.count[side] = lists[side].size();
    }

    void open_nimber(Id id, const Closed& x) {
        if (x.nimber.clamped() > follower_limit) refuse("followers", "this game");
        size_t size = x.nimber.clamped();
        Ladder& ladder = ladders_[x.number.word()];
        if (size > ladder.capacity) {
            size_t capacity = std::max(size, 2 * ladder.capacity);
            Id* rungs = arena_.take(capacity);
            std::copy_n(ladder.rungs, ladder.size, rungs);
            ladder = {rungs, ladder.size, capacity};
        }
        for (; ladder.size < size; ++ladder.size) {
            poll(4);
            ladder.rungs[ladder.size] = closed({x.number, 0, int32_t(ladder.size)});
        }
        Form& form = records_[id];
        form.options = ladder.rungs;
        form.count[0] = form.count[1] = size;
        form.flags |= Form::mirrored;
    }
};

}  // namespace cgt
