// Makes an input as large as the validator allows, by raising its sizes for as long as it is valid.
#pragma once

#include "repair.h"

namespace judge {

class Growth {
public:
    // With `many`, the number of tests goes up first. Otherwise the size of each test does.
    Growth(Recipe recipe, bool many) : recipe_(std::move(recipe)) {
        std::vector<int> inner, outer, settings;
        for (int id = 0; id < site_count(); id++) {
            const Site& site = sites[id];
            if (site.is_outer)
                outer.push_back(id);
            else if (site.role == Role::size || site.has_free_length())
                inner.push_back(id);
            else if (site.role == Role::setting && site.kind != Kind::text)
                settings.push_back(id);
        }
        for (const auto& group : {inner, outer})
            sizes_.insert(sizes_.end(), group.begin(), group.end());
        if (sizes_.empty()) sizes_ = settings;
        if (std::any_of(sites.begin(), sites.end(),
                        [](const Site& site) { return site.is_open_loop(); }))
            outer.push_back(open_loops);
        inner.insert(inner.end(), settings.begin(), settings.end());
        for (int id : inner) recipe_.set_goal(id, many ? 1 : recipe_.size);
        for (int id : outer) recipe_.set_goal(id, 1);
        best_ = attempt_with(recipe_);
        if (many) recipe_.most_bytes = std::min(recipe_.most_bytes, repeated_bytes);
        raise_all(many ? outer : inner);
        recipe_.most_bytes =
            std::min(recipe_.most_bytes, std::max(repeated_bytes, best_.text.size()));
        raise_all(many ? inner : outer);
    }

    const Attempt& best() const { return best_; }

    // Each size is near its bound, or was stopped by a limit on the whole input.
    bool is_at_bounds() const {
        for (int id = 0; id < site_count(); id++)
            if (sites[id].kind == Kind::text && sites[id].rules.method == Method::example &&
                sites[id].bounds.greatest > 100 && !sites[id].is_unbounded() && !is_full(id))
                return false;
        return best_.is_valid() && std::all_of(sizes_.begin(), sizes_.end(), [&](int id) {
                   return is_full(id) || std::count(held_.begin(), held_.end(), id);
               });
    }

private:
    // The validator states no bound on these, and real tests have few.
    static constexpr Int most_rounds = 100;
    // Real tests seldom repeat the largest test as often as the bounds allow.
    static constexpr size_t repeated_bytes = 3'000'000;

    Recipe recipe_;
    const Budget budget_{50'000'000};
    std::vector<int> sizes_, held_;
    Attempt best_;
    bool was_over_a_limit_ = false;  // the last attempt that failed

    static Int top_of(int id) { return id == open_loops ? most_rounds : LLONG_MAX; }

    bool is_full(int id) const {
        if (id == open_loops) return recipe_.rounds >= most_rounds;
        const Site& site = sites[id];
        const Relative at_most = site.rules.at_most;
        Int other = 0;
        bool is_read = false;
        for (const Token& token : best_.tokens) {
            if (token.site == at_most.site) other = token.number;
            if (token.site != id) continue;
            Int bound = token.bounds.greatest;
            if (site.is_unbounded() || site.is_limited || site.rules.range.greatest > 100)
                bound = std::min(bound, site.rules.range.greatest);
            if (at_most) bound = std::min(bound, at_most.given(other));
            const bool is_loose = site.role == Role::setting || site.rules.form > Form::multiple;
            if (token.number >= bound - std::abs(bound) / (is_loose ? 2 : 10) - 1) return true;
            is_read = true;
        }
        return best_.is_valid() && !is_read && site.role != Role::size;
    }

    static bool is_over_a_limit(const Attempt& attempt) {
        const Operands& compared = attempt.failure.operands;
        const bool is_upper =
            compared.comparison == Comparison::less || compared.comparison == Comparison::at_most;
        return attempt.outcome == Outcome::too_long || (is_upper && compared.right >= 100);
    }

    // Other values may pass where these do not: a bound on the answer, say, needs small ones.
    Attempt attempt_with(Recipe& recipe) const {
        Attempt attempt = choose(recipe);
        if (attempt.outcome != Outcome::rejected) return attempt;
        const Spread wanted = recipe.spread;
        const bool is_early = attempt.tokens.size() < 20;  // so it is the sizes that it objects to
        for (Spread spread : {Spread::random, Spread::tame}) {
            if (spread == wanted || (spread == Spread::random && is_over_a_limit(attempt)))
                continue;
            recipe.spread = spread;
            Attempt other = choose(recipe);
            if (other.is_valid()) return other;
            if (other.steps > attempt.steps && !is_over_a_limit(other) &&
                wanted != Spread::random && spread == Spread::random)
                return attempt_with(recipe);
            if (is_over_a_limit(attempt) && !is_over_a_limit(other)) attempt = std::move(other);
        }
        recipe.spread = wanted;
        if (is_over_a_limit(attempt) && !is_early) return attempt;
        const Budget effort(Range{300'000, 4'000'000}.clamp(20 * attempt.steps));
        Attempt mended = repaired(recipe, 400, effort, true);
        return mended.is_valid() ? mended : attempt;
    }

    void raise_all(std::vector<int> group) {
        if (is_nearly_too_long()) return hold(group);
        if (group.empty() || try_goal(group, LLONG_MAX)) return;
        if (group.size() > 1 && !was_over_a_limit_) {  // then one of them may be all that objects
            const auto is_free = [&](int id) { return try_goal({id}, LLONG_MAX); };
            group.erase(std::remove_if(group.begin(), group.end(), is_free), group.end());
        }
        if (!group.empty()) bisect(group);
        for (int id : group)
            if (group.size() > 1 && !is_full(id)) raise_all({id});
    }

    bool is_nearly_too_long() const { return 2 * best_.text.size() > recipe_.most_bytes; }

    bool try_goal(const std::vector<int>& group, Int goal) {
        if (budget_.is_spent()) return was_over_a_limit_ = false;
        Recipe recipe = recipe_;
        for (int id : group) {
            const Int kept = best_.is_valid() ? recipe.goal(id) : 0;
            recipe.set_goal(id, std::max(kept, std::min(goal, top_of(id))));
        }
        Attempt attempt = attempt_with(recipe);
        if (!attempt.is_valid()) {
            was_over_a_limit_ = is_over_a_limit(attempt);
            return false;
        }
        recipe_ = recipe;
        best_ = std::move(attempt);
        return true;
    }

    // Gives the group one goal: the greatest that works, found by halving the ratio.
    void bisect(const std::vector<int>& group) {
        Int good = LLONG_MAX, bad = 0;
        for (int id : group) {
            good = std::min(good, best_.is_valid() ? recipe_.goal(id) : 1);
            bad = std::max(bad, id == open_loops
                                    ? most_rounds
                                    : sites[id].bounds.within(sites[id].rules.range).greatest);
        }
        while (bad - good > 1 + good / 8 && !budget_.is_spent() && !is_nearly_too_long()) {
            // An input that turns out too long is the dearest attempt, so we aim below that.
            const double fitting = 0.8 * good * recipe_.most_bytes / (best_.text.size() + 1);
            const Int goal =
                std::max<Int>(good + 1, std::min(fitting, std::sqrt(double(good) * bad)));
            (try_goal(group, goal) ? good : bad) = goal;
        }
        // A limit that holds an input this short is more likely on its contents than on its size.
        if (was_over_a_limit_ && best_.text.size() > 10'000) hold(group);
    }

    void hold(const std::vector<int>& group) {
        held_.insert(held_.end(), group.begin(), group.end());
    }
};

}  // namespace judge
