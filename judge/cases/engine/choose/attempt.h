// One run of the validator's main(): what it is asked to make, and what came of it.
#pragma once

#include <optional>

#include "sites.h"

namespace judge {

// How values lie within their bounds. `mixed` picks one of the others for each site.
enum class Spread {
    tame,
    random,
    least,
    greatest,
    equal,
    ascending,
    descending,
    negative,
    extremes,
    magnitudes,
    few,
    mixed,
    listed,  // the recipe's own numbers and words
    organ_pipe,
    distinct,
    prime,
    by_span,  // an edge's weight, which grows with the distance between the numbers of its ends
};
enum class Shape { random, path, star, binary, broom, one_way, dense, layered };
enum class Layout { repeated, in_parts, winding, walled };
enum class Place { nowhere, first, middle, last };

// How one site's values are chosen. Where it says `random`, the recipe decides.
struct Style {
    Spread spread = Spread::random;
    Shape shape = Shape::random;
    bool is_reversed = false, is_turned = false;  // the order of a tree's edges; each edge's ends
    std::vector<Int> block;  // numbers, letters or indices of words, in place of any spread or rule
    Layout layout = Layout::repeated;
    Place odd_place = Place::nowhere;
    Int odd = 0;
    bool is_grid = false;
    Int greatest = LLONG_MAX;  // of the values' magnitudes
};

constexpr Int no_goal = -1;
constexpr int open_loops = -1;  // stands for a site, so that their rounds can have a goal too

// Values that are fixed beforehand, by site and then by occurrence.
class Pins {
public:
    const Value* find(int site, size_t occurrence) const {
        if (size_t(site) >= values_.size() || occurrence >= values_[site].size()) return nullptr;
        return values_[site][occurrence] ? &*values_[site][occurrence] : nullptr;
    }
    std::optional<Value>& at(int site, size_t occurrence) {
        if (size_t(site) >= values_.size()) values_.resize(site + 1);
        if (occurrence >= values_[site].size()) values_[site].resize(occurrence + 1);
        return values_[site][occurrence];
    }

private:
    std::vector<std::vector<std::optional<Value>>> values_;
};

struct Recipe {
    Bits seed = 0;
    Int size = 0;  // of each size that has no goal
    Spread spread = Spread::tame;
    Shape shape = Shape::random;
    bool is_exact = false;  // otherwise sizes vary below `size`
    bool uses_methods = true;
    size_t most_bytes = 60'000;
    Int rounds = no_goal;    // of each loop that no count ends
    std::vector<Int> goals;  // by site
    std::vector<Int> numbers;
    std::vector<std::string> words;
    std::vector<Style> styles;  // by site
    Pins pins;

    const Style& style(int site) const {
        static const Style usual;
        return size_t(site) < styles.size() ? styles[site] : usual;
    }
    Int goal(int site) const {
        if (site == open_loops) return rounds;
        return size_t(site) < goals.size() ? goals[site] : no_goal;
    }
    void set_goal(int site, Int value) {
        if (site == open_loops) return void(rounds = value);
        goals.resize(std::max<size_t>(goals.size(), site + 1), no_goal);
        goals[site] = value;
    }
};

struct Token {
    int site, occurrence;
    Int number;  // a text's length; a real's digits without the point
    Range bounds;
    uint32_t start, end;
};

enum class Outcome { valid, rejected, too_long };

struct Attempt {
    Outcome outcome = Outcome::rejected;
    std::string text;
    std::vector<Token> tokens;
    Failure failure;
    int lines_reached = 0;  // of the validator
    Int steps = 0;          // reads and passed checks
    Int passes = 0;         // of the check that failed

    bool is_valid() const { return outcome == Outcome::valid; }
    Value value(const Token& token) const {
        if (sites[token.site].kind == Kind::integer) return {token.number, ""};
        return {token.number, text.substr(token.start, token.end - token.start)};
    }
    std::vector<Int> reads() const {
        std::vector<Int> counts(sites.size());
        for (const Token& token : tokens) counts[token.site]++;
        return counts;
    }
    Pins pins() const {
        Pins all;
        for (const Token& token : tokens) all.at(token.site, token.occurrence) = value(token);
        return all;
    }
};

// Where one site stands in the attempt under way.
struct Position {
    int occurrence = 0;
    Int index = 0, row = 0, column = 0;  // in the run
    Int width = 0;                       // of the row before this one
    Int run = 0, line = -1;
    Int last = 0, sum = 0;
    Int expected = 1;                    // reads in this run, as far as we can tell
    Int room_above = 0, room_below = 0;  // left for later sites that must lie beyond this one
    std::optional<Int> promised;         // by its partner
};

// Reads, checks and allocations so far. Searches stop by this and not by the clock, so that the
// same request always gives the same input. A million is roughly 30 ms.
inline Int work = 0;

class Budget {
public:
    explicit Budget(Int amount) : end_(work + amount) {}
    bool is_spent() const { return work >= end_; }
    Int left() const { return end_ - work; }

private:
    Int end_;
};

Attempt choose(const Recipe& recipe);
Attempt record(const std::string& text);

}  // namespace judge
