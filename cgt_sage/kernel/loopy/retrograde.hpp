// Working backwards from the ends of play.
#pragma once

#include "core/tables.hpp"
#include "loopy/graph.hpp"

namespace cgt::loopy {

using Lengths = std::array<std::vector<int32_t>, 2>;

// Entry [side][v] is the length of best play when that side starts from v, or -1 for a draw.
// The winner hurries and the loser delays, so the parity of the length tells who wins.
inline Lengths remoteness(const Game& game, bool misere) {
    constexpr size_t ahead = 16;
    const Adjacency sources[2] = {reversed(*game.moves[0]), reversed(*game.moves[1])};
    // Until a state is decided, its entry is minus the number of its moves not known to lose.
    Lengths lengths;
    std::vector<Id> decided[2];
    for (int side : {0, 1}) {
        lengths[side].resize(game.size());
        decided[side].reserve(game.size());
        for (Id v = 0; v < game.size(); ++v) {
            lengths[side][v] = -int32_t(game.options(v, side).size());
            if (lengths[side][v] == 0) decided[side].push_back(v);
        }
    }
    size_t done[2] = {0, 0};
    for (int32_t length = 0; done[0] < decided[0].size() || done[1] < decided[1].size(); ++length) {
        const bool is_lost = length % 2 == misere;
        const size_t ends[2] = {decided[0].size(), decided[1].size()};
        for (int side : {0, 1}) {
            const Adjacency& back = sources[1 - side];
            int32_t* const earlier = lengths[1 - side].data();
            const Id* const queue = decided[side].data();
            for (size_t i = done[side]; i < ends[side]; ++i) {
                if (i + 3 * ahead < ends[side]) {
                    __builtin_prefetch(&back.offsets[queue[i + 3 * ahead]]);
                    __builtin_prefetch(back[queue[i + 2 * ahead]].first);
                    for (Id u : back[queue[i + ahead]]) __builtin_prefetch(earlier + u, 1);
                }
                Row row = back[queue[i]];
                for (Id u : row) {
                    if (earlier[u] < 0 && (is_lost || ++earlier[u] == 0)) {
                        earlier[u] = length + 1;
                        decided[1 - side].push_back(u);
                    }
                }
                poll(1 + row.size());
            }
            done[side] = ends[side];
        }
    }
    for (auto& side : lengths) {
        for (int32_t& length : side) length = std::max(length, -1);
    }
    return lengths;
}

// For the player to move. The bits are chosen so that a state is judged by or-ing its options.
enum Result : uint8_t { won = 0, drawn = 1, lost = 2 };
using Results = std::array<std::vector<uint8_t>, 2>;

// Decides what can be decided of the `open` states, which are labelled as drawn until then.
//
// The moves into a state are chained, which takes one pass where sorting them takes two. The queue
// holds single links, so that the next few are known and can be fetched ahead.
inline void decide_backwards(const Game& game, const std::vector<Id> (&open)[2], Results& labels) {
    constexpr size_t ahead = 16;
    struct Link {
        Id source, next;  // link 0 ends a chain
    };
    struct Visit {
        Id link : 31, is_win : 1;
    };
    Block<Link> links[2];
    Block<Id> chains[2], unrefuted[2];
    std::vector<Visit> visits, later[2];
    for (int side : {0, 1}) {
        const Adjacency& moves = *game.moves[side];
        links[side] = Block<Link>(moves.targets.size() + 1);
        chains[side] = Block<Id>(game.size());
        unrefuted[side] = Block<Id>(game.size());
        Link* const link = links[side].begin();
        Id* const chain = chains[side].begin();
        const Id* const last = moves.targets.data() + moves.targets.size();
        Id used = 0;
        for (Id v : open[side]) {
            const Row row = moves[v];
            unrefuted[side][v] = row.size();
            for (const Id& w : row) {
                __builtin_prefetch(chain + (&w)[std::min<ptrdiff_t>(2 * ahead, last - &w - 1)], 1);
                link[++used] = {v, chain[w]};
                chain[w] = used;
            }
            poll(1 + row.size());
        }
        for (Id w = 0; w < game.size(); ++w) {
            const uint8_t label = labels[1 - side][w];
            if (label != drawn && chain[w]) later[side].push_back({chain[w], label == lost});
        }
    }
    for (int side = 0; !later[0].empty() || !later[1].empty(); side = 1 - side) {
        visits.clear();
        visits.swap(later[side]);
        const Link* const link = links[side].begin();
        for (size_t i = 0; i < visits.size(); ++i) {
            if (i + 2 * ahead < visits.size()) {
                __builtin_prefetch(link + visits[i + 2 * ahead].link);
                __builtin_prefetch(&unrefuted[side][link[visits[i + ahead].link].source], 1);
            }
            const bool is_win = visits[i].is_win;
            const auto [v, next] = link[visits[i].link];
            if (next) visits.push_back({next, is_win});
            if (labels[side][v] == drawn && (is_win || --unrefuted[side][v] == 0)) {
                labels[side][v] = is_win ? won : lost;
                if (Id first = chains[1 - side][v]) later[1 - side].push_back({first, !is_win});
            }
            poll();
        }
    }
}

// Entry [side][v] is the result in normal play when that side starts from v.
//
// Following moves backwards jumps about in memory. So the moves are first read in their own order,
// for as long as each sweep decides a fixed share of the open states, which keeps the time linear.
inline Results results(const Game& game) {
    constexpr size_t least_share = 6;
    Results labels;
    std::vector<Id> open[2];
    for (int side : {0, 1}) {
        labels[side].assign(game.size(), drawn);
        open[side].resize(game.size());
        std::iota(open[side].begin(), open[side].end(), 0);
    }
    for (size_t before = SIZE_MAX, now = 2 * game.size(); now < before - before / least_share;) {
        for (int side : {0, 1}) {
            const Adjacency& moves = *game.moves[side];
            const uint8_t* const theirs = labels[1 - side].data();
            uint8_t* const ours = labels[side].data();
            Id* const vertices = open[side].data();
            size_t kept = 0;
            for (size_t i = 0, count = open[side].size(); i < count; ++i) {
                const Id v = vertices[i];
                uint8_t seen = 0;
                for (Id w : moves[v]) seen |= theirs[w];
                ours[v] = seen == won ? lost : seen == drawn;
                vertices[kept] = v;
                kept += seen == drawn;
                if (i % 256 == 0) poll(1024);
            }
            open[side].resize(kept);
        }
        before = std::exchange(now, open[0].size() + open[1].size());
    }
    if (!open[0].empty() || !open[1].empty()) decide_backwards(game, open, labels);
    return labels;
}

struct SmithLabels {
    std::vector<int32_t> values;    // -1 where the value is infinite
    std::vector<int32_t> counters;  // the order in which the finite values were found
};

// Smith's generalised nim-values of an impartial game. Each value costs one pass over the moves.
inline SmithLabels smith_labels(const Game& game) {
    const Adjacency& moves = *game.moves[0];
    const Adjacency sources = reversed(moves);
    SmithLabels labels{std::vector<int32_t>(moves.size(), -1),
                       std::vector<int32_t>(moves.size(), -1)};
    std::vector<Id> open(moves.size()), threats(moves.size()), ready;
    std::iota(open.begin(), open.end(), 0);
    // For each vertex, the latest value among its options. A vertex is open if none was skipped.
    std::vector<int32_t> reaches(moves.size(), -1);
    std::vector<bool> is_open(moves.size(), true);
    int32_t counter = 0;
    for (int32_t value = 0; !open.empty(); ++value) {
        // A threat is an option with no finite value and no way back to the present one.
        for (Id v : open) {
            threats[v] = 0;
            for (Id w : moves[v]) threats[v] += labels.values[w] < 0;
            if (threats[v] == 0) ready.push_back(v);
            poll(1 + moves[v].size());
        }
        for (size_t next = 0; next < ready.size(); ++next) {
            Id w = ready[next];
            labels.values[w] = value;
            labels.counters[w] = counter++;
            for (Id v : sources[w]) {
                if (std::exchange(reaches[v], value) == value || labels.values[v] >= 0) continue;
                for (Id u : sources[v]) {
                    if (is_open[u] && --threats[u] == 0) ready.push_back(u);
                }
                poll(sources[v].size());
            }
            poll(1 + sources[w].size());
        }
        ready.clear();
        auto closes = [&](Id v) { return !(is_open[v] = reaches[v] == value); };
        open.erase(std::remove_if(open.begin(), open.end(), closes), open.end());
    }
    return labels;
}

}  // namespace cgt::loopy
