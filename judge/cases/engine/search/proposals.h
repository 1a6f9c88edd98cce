// The changes to one site's rules that might get an input past a failed check.
#pragma once

#include "clues.h"

namespace judge {

// How much of the problem's variety a rule keeps. Of two that help equally, the freer one wins.
constexpr double sure = 1.1, exact = 1, likely = 0.9, narrow = 0.6, last_resort = 0.25;

struct Proposal {
    int site;
    Rules rules;
    double freedom;
};

inline std::vector<Proposal> without_each_rule(int id) {
    std::vector<Proposal> all;
    const Rules& rules = sites[id].rules;
    const auto add = [&]() -> Rules& { return all.emplace_back(Proposal{id, rules, exact}).rules; };
    if (rules.method != Method::any) add().method = Method::any;
    if (rules.form != Form::any) add().form = Form::any;
    if (rules.range.greatest < LLONG_MAX && !sites[id].is_unbounded())
        add().range.greatest = LLONG_MAX;
    if (rules.at_least) add().at_least = {};
    if (rules.at_most) add().at_most = {};
    if (rules.differs_from) add().differs_from = {};
    if (rules.exact_total) add().exact_total = {};
    if (!rules.border.empty()) add().border = "";
    if (!rules.alphabet.empty()) add().alphabet = "";
    return all;
}

class Proposals {
public:
    std::vector<Proposal> all;

    Proposals(const Attempt& failed, const std::vector<Attempt>& examples)
        : failed_(failed), examples_(examples), clues_(failed.failure) {
        const std::vector<Int> reads = failed.reads();
        for (id_ = site_count() - 1; id_ >= 0; id_--) {
            const Site& site = sites[id_];
            if (!reads[id_] || site.kind == Kind::more) continue;
            add_limits(site, reads[id_] > 1);
            if (site.kind == Kind::text)
                add_text_methods(site);
            else if (site.role != Role::size)
                add_number_methods(site, reads[id_] > 1 || site.role == Role::item);
        }
    }

private:
    const Attempt& failed_;
    const std::vector<Attempt>& examples_;
    const Clues clues_;
    int id_ = 0;

    // Returns the new proposal's rules, for the caller to change.
    Rules& add(double freedom) {
        all.push_back({id_, sites[id_].rules, freedom});
        return all.back().rules;
    }

    Rules& add(double freedom, Method method, Int variant = 0) {
        Rules& rules = add(freedom);
        rules.method = method;
        rules.variant = variant;
        return rules;
    }

    // A limit that a valid example breaks is not one of the problem's.
    void drop_if_refuted() {
        const Rules& rules = all.back().rules;
        // The line that ends an open loop need not keep the limits.
        const bool has_open_loop = std::any_of(
            sites.begin(), sites.end(), [](const Site& site) { return site.has_terminator; });
        for (const Attempt& example : examples_) {
            std::vector<Int> last(sites.size());
            for (const Token& token : example.tokens) {
                const Int value = token.number;
                const auto of = [&](Relative other) { return other.given(last[other.site]); };
                if (token.site == id_ && !(has_open_loop && value <= 0) &&
                    (!rules.range.has(value) || !has_form(value, rules) ||
                     (rules.at_least && value < of(rules.at_least)) ||
                     (rules.at_most && value > of(rules.at_most)) ||
                     (rules.exact_total && value > of(rules.exact_total)) ||
                     (rules.differs_from && value == of(rules.differs_from))))
                    return all.pop_back();
                last[token.site] = value;
            }
            work += example.tokens.size() / 4;
        }
    }

    template <class Change>
    void add_limit(double freedom, Change change) {
        change(add(freedom));
        drop_if_refuted();
    }

    bool is_mentioned() const {
        return std::any_of(failed_.tokens.begin(), failed_.tokens.end(), [&](const Token& token) {
            return token.site == id_ &&
                   std::count(clues_.numbers.begin(), clues_.numbers.end(), token.number);
        });
    }

    void add_limits(const Site& site, bool is_repeated) {
        const bool is_size = site.role == Role::size || site.kind == Kind::text;
        // Nearly any check passes more often on less input, so a size needs a reason to be held
        // down.
        const bool may_lower = !is_size || site.is_unbounded() || is_mentioned();
        for (int other = id_ - 1; other >= 0 && other >= id_ - 10; other--) {
            if (sites[other].kind == Kind::more) continue;
            for (int offset : {0, -1, 1}) {
                const Relative same{other, Scale::once, offset}, twice{other, Scale::twice, offset};
                add_limit(exact, [&](Rules& rules) { rules.at_least = same; });
                if (may_lower) add_limit(exact, [&](Rules& rules) { rules.at_most = same; });
                if (may_lower || site.kind == Kind::text)
                    add_limit(likely, [&](Rules& rules) { rules.at_least = rules.at_most = same; });
                if (site.kind == Kind::text)
                    add_limit(likely,
                              [&](Rules& rules) { rules.at_least = rules.at_most = twice; });
            }
            if (site.kind == Kind::text) continue;
            if (is_size)
                add_limit(sure, [&](Rules& rules) { rules.at_most = {other, Scale::pairs, 0}; });
            else
                add_limit(sure, [&](Rules& rules) { rules.differs_from = {other}; });
            if (!is_size && is_repeated)
                add_limit(narrow, [&](Rules& rules) { rules.exact_total = {other}; });
        }
        for (Int constant : clues_.constants) {
            for (Int step : {0, 1}) {
                add_limit(likely, [&](Rules& rules) { rules.range.least = plus(constant, step); });
                if (may_lower)
                    add_limit(narrow,
                              [&](Rules& rules) { rules.range.greatest = plus(constant, -step); });
            }
            if (may_lower)
                add_limit(narrow / 2, [&](Rules& rules) { rules.range = {constant, constant}; });
            if (constant <= 2) continue;
            add_limit(narrow,
                      [&](Rules& rules) { rules.form = Form::multiple, rules.divisor = constant; });
            if (is_size || !is_repeated) continue;
            for (Int sites_in_sum : {1, 4})
                add(sites_in_sum == 1 ? likely : narrow).total = (constant - 1) / sites_in_sum;
        }
        for (Form form : {Form::nonzero, Form::even, Form::odd})
            add_limit(likely, [&](Rules& rules) { rules.form = form; });
        for (Form form : {Form::power_of_two, Form::below_power_of_two, Form::prime})
            add_limit(narrow, [&](Rules& rules) { rules.form = form; });
    }

    // The site that is read right after this one.
    int follower() const {
        for (size_t at = 0; at + 1 < failed_.tokens.size(); at++)
            if (failed_.tokens[at].site == id_) return failed_.tokens[at + 1].site;
        return -1;
    }

    void add_number_methods(const Site& site, bool is_repeated) {
        for (Method method : {Method::small, Method::large}) add(narrow / 2, method);
        for (Method method : {Method::least, Method::greatest, Method::example})
            add(last_resort, method);
        if (!is_repeated || site.role == Role::size) return;
        for (Scope scope : {in_run, in_line, in_input}) add(exact, Method::distinct, scope);
        for (Scope scope : {in_run, in_line})
            for (Method method :
                 {Method::rising, Method::falling, Method::ascending, Method::descending})
                add(likely - 0.1, method, scope);
        for (int variant = 0; variant < 4; variant++) add(narrow, Method::parents, variant);
        for (int start : {0, 1}) add(last_resort, Method::cycle, start);
        for (int bits = 1; bits < 8; bits++) add(likely, Method::matrix, bits);
        const int partner = follower();
        if (partner < id_ || sites[partner].kind != site.kind || sites[partner].role == Role::size)
            return;
        add(exact, Method::points).partner = partner;
        for (Direction direction : {either_way, parent_first, child_first, low_first, high_first})
            add(likely, Method::edges, direction).partner = partner;
        add(narrow, Method::intervals).partner = partner;
    }

    void add_text_methods(const Site& site) {
        std::string letters;
        for (const Repeat& repeat : site.pattern.branches[0])
            for (char letter : letters_of(site, repeat))
                if (!has(letters, letter)) letters += letter;
        for (const std::string& alphabet :
             {clues_.letters, site.example_letters, letters_between('a', 'z'),
              letters_between('A', 'Z'), letters_between('0', '9'), letters_between('1', '9')})
            if (!alphabet.empty())
                add(alphabet.size() > 1 ? likely : last_resort, site.rules.method,
                    site.rules.variant)
                    .alphabet = alphabet;
        if (letters.size() <= 12) add_letter_rules(site, letters);
        for (Scope scope : {in_run, in_input}) add(exact, Method::distinct, scope);
        for (Method method : {Method::numeral, Method::brackets, Method::distinct_letters})
            add(likely, method);
        for (int start : {0, 1})
            if (site.pattern.branches.size() > 1) add(narrow, Method::cycle, start);
        add(narrow, Method::sorted_letters);
        add(narrow, Method::distinct_letters, true);
        add(last_resort, Method::example);
        add(likely, Method::matrix, symmetric);
        for (char letter : letters.substr(0, 4))
            for (int bits : {int(zero_diagonal), symmetric | zero_diagonal})
                add(likely, Method::matrix, bits).diagonal = letter;
    }

    void add_letter_rules(const Site& site, const std::string& letters) {
        std::string rare;  // in every example
        for (char letter : letters) {
            std::string others = letters;
            add(narrow / 2).alphabet = others.erase(others.find(letter), 1);
            add(last_resort / 2).alphabet = letter;
            add(likely).border = letter;
            if (letters.size() == 1) continue;
            add(likely).once += letter;
            if (is_rare(letter)) rare += letter;
        }
        if (rare.size() > 1 && rare.size() < letters.size())
            add(likely).once = site.rules.once + rare;
    }

    bool is_rare(char letter) const {
        return !examples_.empty() &&
               std::all_of(examples_.begin(), examples_.end(), [&](const Attempt& example) {
                   return std::count(example.text.begin(), example.text.end(), letter) == 1;
               });
    }
};

}  // namespace judge
