// Any edge of a graph, computed from its number alone. First comes a spanning tree, then the other
// pairs. So the graph has no loop and no repeated edge, and is connected if it can be.
#pragma once

#include <cmath>

#include "attempt.h"

namespace judge {

using Pair = std::pair<Int, Int>;

struct Graph {
    Int vertices;  // numbered from 0, which is the root
    Shape shape;
    Bits seed;
    Int edges = 0;  // about so many will be asked for

    Int parent_of(Int vertex) const {
        switch (shape) {
            case Shape::random: return mix(seed, vertex) % vertex;
            case Shape::star: return 0;
            case Shape::binary: return (vertex - 1) / 2;
            case Shape::broom: return std::min(vertex - 1, vertices / 2);
            default: return vertex - 1;
        }
    }

    // When all pairs are used, they come again in the other direction.
    Pair edge(Int index, Direction direction) const {
        const Int pairs = vertices * (vertices - 1) / 2;
        auto [low, high] = shape == Shape::layered ? between_layers(index) : pair(index % pairs);
        if (shape == Shape::random && direction != low_first && direction != high_first) {
            low = label(low);
            high = label(high);
        }
        bool is_turned = direction == high_first || direction == child_first;
        // A path keeps one direction, so that it is long in a directed graph too.
        if (direction == either_way && shape == Shape::random)
            is_turned = mix(~seed, index % pairs) % 2;
        if (shape == Shape::one_way && index >= vertices - 1) return {high, low};  // no short cut
        if (index / pairs % 2) is_turned = !is_turned;
        return is_turned ? Pair{high, low} : Pair{low, high};
    }

    Pair pair(Int index) const {
        const Int in_tree = vertices - 1;
        if (index < in_tree) return {parent_of(index + 1), index + 1};
        // Vertex v has v - 1 lower vertices besides its parent.
        Int rank = index - in_tree;
        if (shape != Shape::dense) rank = shuffled(rank, in_tree * (in_tree - 1) / 2, seed);
        const Int high = Int((3 + std::sqrt(1 + 8.0L * rank)) / 2);
        const Int low = rank - (high - 1) * (high - 2) / 2;
        return {low + (low >= parent_of(high)), high};
    }

    // The root leads to all of the first layer, and each layer to all of the next. The layers are
    // as narrow as the number of edges allows.
    Pair between_layers(Int index) const {
        const Int others = vertices - 1;
        const double room = std::max(1.0 * vertices * vertices - 4.0 * edges, 0.0);
        const Int needed = Int(std::ceil((vertices - std::sqrt(room)) / 2));
        const Int width = Range{1, std::max<Int>(others / 2, 1)}.clamp(needed);
        if (index < width || others == width) return {0, 1 + index % width};
        const Int round = (index - width) / (others - width);
        const Int from = (index - width) % (others - width);
        return {1 + from / width * width + (from + round) % width, 1 + from + width};
    }

    Int label(Int vertex) const {
        return vertex ? 1 + shuffled(vertex - 1, vertices - 1, ~seed) : 0;
    }
};

}  // namespace judge
