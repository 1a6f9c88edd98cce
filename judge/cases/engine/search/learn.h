// Looks for rules under which inputs come out valid with no repair. They are learnt on small
// inputs, where an attempt is cheap, so that a large input takes one attempt.
#pragma once

#include "proposals.h"
#include "roles.h"

namespace judge {

inline double progress(const Attempt& attempt) {
    const double steps = attempt.steps / (attempt.steps + 100.0);
    if (attempt.is_valid()) return 1 + 0.05 * steps;
    return 0.6 * attempt.lines_reached / (attempt.lines_reached + 6.0) + 0.2 * steps;
}

// A rule that only makes the input shorter has dodged the check, not met it.
inline double gain(const Attempt& before, const Attempt& after) {
    const double change = progress(after) - progress(before);
    const bool has_dodged = before.is_valid() ? after.steps < before.steps / 2
                                              : after.steps < before.steps * 0.8 ||
                                                    after.lines_reached < before.lines_reached;
    return has_dodged ? std::min(change, before.is_valid() ? -0.1 : 0.0) : change;
}

inline Recipe trial(Bits seed, Int size, Spread spread, bool is_exact) {
    Recipe recipe;
    recipe.seed = seed;
    recipe.size = size;
    recipe.spread = spread;
    recipe.is_exact = is_exact;
    return recipe;
}

class Learner {
public:
    explicit Learner(const std::vector<Attempt>& examples) : examples_(examples) {}

    void run() {
        std::vector<Recipe> trials;
        // Only small values until the sizes are known: any other might be a count.
        for (Bits seed = 0; seed < 6; seed++)
            trials.push_back(trial(seed, 3 + seed, Spread::tame, seed % 2));
        find_roles();
        for (int round = 0; round < 3; round++) {
            improve(trials, 2'000'000);
            if (!find_roles()) break;
            for (Site& site : sites) site.rules = {};  // they were learnt on a wrong picture
        }
        for (Bits seed = 6; seed < 12; seed++)
            trials.push_back(
                trial(seed, 2 * seed, seed % 2 ? Spread::tame : Spread::random, seed % 3));
        improve(trials, 6'000'000);
        find_roles();
        for (Bits seed = 12; seed < 15; seed++) {
            Recipe& larger = trials.emplace_back(
                trial(seed, 70, seed % 2 ? Spread::tame : Spread::random, true));
            for (int id = 0; id < site_count(); id++)
                if (sites[id].is_outer) larger.set_goal(id, seed == 14 ? 20 : 2);
        }
        improve(trials, 6'000'000);
        drop_needless_rules(trials);
        for (int id = 0; id < site_count(); id++)
            if (sites[id].is_unbounded()) find_greatest(id);
        settle_roles(bases_);
        find_edges(choose(trial(0, 37, Spread::tame, true)));
    }

private:
    const std::vector<Attempt>& examples_;
    std::vector<Attempt> bases_;
    Bits fresh_seeds_ = 0;

    static int roles_found() {
        int count = 0;
        for (const Site& site : sites) count += (site.role == Role::size) + site.has_terminator;
        return count;
    }

    // Returns whether it found anything new.
    bool find_roles() {
        const int known = roles_found();
        bases_ = examples_;
        const Budget budget(2'000'000);
        for (Bits seed = 0; seed < 3; seed++) {
            Attempt base = draw(trial(seed, 4 + seed, Spread::tame, false), Budget(60'000));
            if (base.is_valid() || bases_.empty()) bases_.push_back(std::move(base));
        }
        for (const Attempt& base : bases_) {
            find_terminators(base, Budget(budget.left() / 8));
            if (base.outcome != Outcome::too_long) find_sizes(base, Budget(budget.left() / 3));
        }
        if (!roles_found()) {
            // Values near zero may leave no room for a count, as where M is at most N(N - 1) / 2.
            Recipe roomy = trial(0, 6, Spread::listed, true);
            roomy.numbers = {6};
            if (Attempt base = choose(roomy); base.is_valid()) {
                find_sizes(base, Budget(budget.left() / 3));
                if (roles_found()) bases_.push_back(std::move(base));
            }
        }
        settle_roles(bases_);
        return roles_found() > known;
    }

    // Trials with their results under the present rules.
    struct Baseline {
        std::vector<Recipe> recipes;
        std::vector<Attempt> attempts;

        void add(const Recipe& recipe) {
            recipes.push_back(recipe), attempts.push_back(choose(recipe));
        }
        double gain_with(Proposal& proposal) const {
            std::swap(sites[proposal.site].rules, proposal.rules);
            double sum = 0;
            for (size_t at = 0; at < recipes.size(); at++)
                sum += gain(attempts[at], choose(recipes[at]));
            std::swap(sites[proposal.site].rules, proposal.rules);
            return sum / recipes.size();
        }
    };

    // Among hundreds of proposals some pass by luck, so the final word goes to other seeds.
    Baseline fresh(const std::vector<Recipe>& trials) {
        Baseline baseline;
        for (int copy = 0; copy < (trials.size() < 10 ? 3 : 2); copy++)
            for (Recipe recipe : trials) {
                recipe.seed = mix(recipe.seed, ++fresh_seeds_);
                baseline.add(recipe);
            }
        return baseline;
    }

    // A later rule can make an earlier one needless, and each rule costs variety.
    void drop_needless_rules(const std::vector<Recipe>& trials) {
        const Budget budget(3'000'000);
        for (int id = 0; id < site_count(); id++)
            for (Proposal& fewer : without_each_rule(id))
                if (!budget.is_spent() && fresh(trials).gain_with(fewer) > -0.002) {
                    sites[id--].rules = fewer.rules;
                    break;
                }
    }

    void improve(const std::vector<Recipe>& trials, Int effort) {
        const Budget budget(effort);
        std::vector<int> hopeless;  // lines of checks that no rule helps with
        for (int round = 0; round < 40 && !budget.is_spent(); round++) {
            Baseline failing;  // at one check
            for (const Recipe& recipe : trials) {
                const Attempt attempt = choose(recipe);
                const int line = attempt.failure.line;
                if (attempt.outcome != Outcome::rejected ||
                    std::count(hopeless.begin(), hopeless.end(), line))
                    continue;
                if (failing.attempts.empty() || failing.attempts[0].failure.line == line)
                    failing.add(recipe);
                if (failing.attempts.size() == 4) break;
            }
            if (failing.attempts.empty()) return;
            if (adopt_best(failing, trials, Budget(budget.left() / 2))) {
                settle_roles(bases_);
                hopeless.clear();
            } else
                hopeless.push_back(failing.attempts[0].failure.line);
        }
    }

    bool adopt_best(const Baseline& failing, const std::vector<Recipe>& trials,
                    const Budget& budget) {
        std::vector<Proposal> proposals = Proposals(failing.attempts[0], examples_).all;
        std::vector<std::pair<double, size_t>> ranking;
        for (size_t at = 0; at < proposals.size() && !budget.is_spent(); at++)
            if (const double gain = failing.gain_with(proposals[at]); gain > 0)
                ranking.emplace_back(-gain * proposals[at].freedom, at);
        if (ranking.empty()) return false;
        std::sort(ranking.begin(), ranking.end());
        ranking.resize(std::min<size_t>(ranking.size(), 14));
        const Baseline others = fresh(trials);
        const Proposal* best = nullptr;
        double best_merit = 0.004;
        for (const auto& [rank, at] : ranking) {
            const double merit = others.gain_with(proposals[at]) * proposals[at].freedom;
            if (merit > best_merit) {
                best = &proposals[at];
                best_merit = merit;
            }
        }
        if (!best) return false;
        sites[best->site].rules = best->rules;
        return true;
    }

    // For a read with no bounds. If no check gives one either, the statement may still have had
    // one, so we stay with what the examples show.
    void find_greatest(int id) {
        Site& site = sites[id];
        if (site.rules.at_most || site.rules.range.greatest < LLONG_MAX) return;
        // A text may be a numeral, and one of ten digits need not fit in 32 bits.
        Range shown{site.examples.empty() ? 1 : LLONG_MAX, site.kind == Kind::text ? 9 : 10};
        for (const Value& example : site.examples)
            shown = {std::min(shown.least, example.number),
                     std::max(shown.greatest, example.number)};
        if (site.kind != Kind::text && !site.rules.at_least && site.rules.range.least == LLONG_MIN)
            site.rules.range.least = shown.least;
        Recipe recipe = trial(0, 2, Spread::tame, true);
        recipe.most_bytes = 8 << 20;
        const Budget budget(8'000'000);
        Int good = shown.greatest, bad = site.kind == Kind::text ? 2'100'000 : site.bounds.greatest;
        const auto attempt_at = [&](Int goal) { return recipe.set_goal(id, goal), choose(recipe); };
        const Attempt beyond = attempt_at(bad);
        if (beyond.outcome == Outcome::rejected) {
            for (Int constant : Clues(beyond.failure).numbers)
                if (good < constant && constant < bad &&
                    attempt_at(constant).failure.line != beyond.failure.line) {
                    good = constant;
                    bad = constant + 1;
                }
            while (bad - good > 1 + good / 64 && !budget.is_spent()) {
                const Int middle = std::max<Int>(good + 1, std::sqrt(double(good) * bad));
                (attempt_at(middle).is_valid() ? good : bad) = middle;
            }
        }
        site.rules.range.greatest = good;
    }
};

}  // namespace judge
