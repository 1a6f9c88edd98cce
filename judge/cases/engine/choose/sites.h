// A site is one read in the validator's source. This is what we know about each.
#pragma once

#include <cctype>
#include <deque>

#include "pattern.h"

namespace judge {

// `more` is the answer to eof() or eoln(). It has no text, and the number 1 while a loop goes on.
enum class Kind { integer, real, text, more };

enum class Role {
    item,     // one of many
    setting,  // read once for each test
    size,     // says how many items follow, or how large they may be
};

// How a site's values are made so that they pass the checks which come after the read.
enum class Method {
    any,
    distinct,
    rising,
    falling,
    ascending,
    descending,  // `rising` and `falling` allow ties
    edges,
    points,
    intervals,  // together with a partner site
    parents,
    cycle,
    matrix,
    least,
    greatest,
    small,
    large,
    example,
    brackets,
    numeral,
    distinct_letters,
    sorted_letters,
};

// What `distinct` and the orders apply to. A run ends when an earlier size is read again.
enum Scope { in_run, in_line, in_input };
enum Direction { either_way, low_first, high_first, parent_first, child_first };
enum MatrixBits { symmetric = 1, zero_diagonal = 2, positive = 4 };

enum class Form { any, even, odd, multiple, power_of_two, below_power_of_two, prime, nonzero };

enum class Scale { once, twice, pairs };

// The latest value of another site, scaled, plus `offset`.
struct Relative {
    int site = -1;
    Scale scale = Scale::once;
    int offset = 0;

    explicit operator bool() const { return site >= 0; }
    Int given(Int value) const {
        const Int count = Range{0, INT_MAX}.clamp(value);
        if (scale == Scale::once) return plus(value, offset);
        return (scale == Scale::twice ? 2 * count : count * (count - 1) / 2) + offset;
    }
};

// For a text, the rules about numbers apply to its length.
struct Rules {
    Method method = Method::any;
    Int variant = 0;  // a Scope, a Direction, MatrixBits, or where a cycle starts
    int partner = -1;
    bool may_be_edges = false;  // no check asks for a graph, but a path or a star can be made
    Form form = Form::any;
    Int divisor = 1;
    Range range;
    Relative at_least, at_most, differs_from;
    Int total = 0;  // of a run, at most. 0 means any
    Relative exact_total;
    std::string alphabet;
    std::string once;  // letters that appear once in a run, such as the start of a maze
    std::string border, diagonal;

    bool is_strict() const {
        return method != Method::any || form != Form::any || exact_total || !once.empty();
    }
    bool is_tied() const {
        return at_least && at_least.site == at_most.site && at_least.given(9) == at_most.given(9);
    }
};

struct Value {
    Int number = 0;
    std::string text;
};

struct Site {
    int line = 0;
    Kind kind = Kind::integer;
    std::string name;
    Role role = Role::item;
    std::vector<int> counts;  // the sites that are read more often when this one is greater
    bool is_outer = false;    // it counts things that have sizes of their own
    bool is_limited = false;  // on request, to less than its bound
    Range bounds{LLONG_MAX, LLONG_MIN};  // the widest that the validator has stated
    bool has_terminator = false;         // a value that ends the loop in which the site is read
    Value terminator;
    Rules rules;

    Pattern pattern;
    std::vector<Value> examples;
    std::string example_letters;
    Int last_greatest = 0;

    bool is_unbounded() const {
        const bool is_wide = bounds.greatest == INT_MAX || bounds.greatest == LLONG_MAX;
        return kind == Kind::text ? is_wide : is_wide && bounds.least < -bounds.greatest;
    }
    bool has_free_length() const {
        return kind == Kind::text && bounds.least < bounds.greatest && !rules.is_tied() &&
               pattern.branches.size() == 1 && rules.method != Method::example;
    }
    bool is_count_of(int site) const { return std::count(counts.begin(), counts.end(), site); }
    bool is_open_loop() const { return kind == Kind::more || has_terminator; }
};

// In the order of first reading. A deque, because reading adds sites while others are in use.
inline std::deque<Site> sites;

inline int site_count() { return int(sites.size()); }

// Digits are skipped, because names such as "a[17]" are often made in a loop.
inline bool is_named(const Site& site, const char* name) {
    for (const char* known = site.name.c_str();; known++, name++) {
        while (*known >= '0' && *known <= '9') known++;
        while (*name >= '0' && *name <= '9') name++;
        if (*known != *name) return false;
        if (!*name) return true;
    }
}

inline int site_of(Call call, Kind kind) {
    static std::vector<std::vector<int>> by_line;
    static int indexed = 0;
    for (;;) {
        for (; indexed < site_count(); indexed++) {
            by_line.resize(std::max<size_t>(by_line.size(), sites[indexed].line + 1));
            by_line[sites[indexed].line].push_back(indexed);
        }
        if (size_t(call.line) < by_line.size())
            for (int id : by_line[call.line])
                if (sites[id].kind == kind && is_named(sites[id], call.name)) return id;
        Site& site = sites.emplace_back();
        site.line = call.line;
        site.kind = kind;
        site.name = call.name;
    }
}

}  // namespace judge
