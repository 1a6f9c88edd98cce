// Chooses one number: within the validator's bounds, by the site's rules, in the recipe's style.
#pragma once

#include "blocks.h"
#include "forms.h"
#include "graph.h"

namespace judge {

// The state that all choices of one attempt share.
struct Drawing {
    const Recipe& recipe;
    std::deque<Position> positions;
    Int line = 0;
    std::optional<Int> closing;   // after a terminator, the rest of its line repeats it
    Int latest = 0, earlier = 0;  // the last two numbers that were read
};

class NumberChoice {
public:
    NumberChoice(Drawing& drawing, int id, Range bounds)
        : drawing_(drawing),
          recipe_(drawing.recipe),
          id_(id),
          site_(sites[id]),
          rules_(site_.rules),
          style_(recipe_.style(id)),
          at_(drawing.positions[id]),
          bounds_(bounds),
          site_seed_(mix(recipe_.seed, id)),
          run_seed_(mix(site_seed_, at_.run)),
          random_{mix(~site_seed_, at_.occurrence)},
          shape_(style_.shape == Shape::random ? recipe_.shape : style_.shape),
          spread_(style_.spread == Spread::random ? recipe_.spread : style_.spread) {
        if (spread_ == Spread::mixed) spread_ = mixed_spread();
        if (at_.index == 0) at_.expected = expected_reads();
        range_ = allowed();
    }

    Int number() {
        if (site_.kind != Kind::text) {
            if (site_.has_terminator && !goes_on()) drawing_.closing = site_.terminator.number;
            if (drawing_.closing) return bounds_.clamp(*drawing_.closing);
        }
        if (at_.promised) {
            const Int value = *at_.promised;
            at_.promised.reset();
            return bounds_.clamp(value);
        }
        Int value = nearest_of_form(range_.clamp(by_method()), range_, rules_);
        if (rules_.differs_from && value == latest(rules_.differs_from))
            value = range_.clamp(value < range_.greatest ? value + 1 : value - 1);
        const bool would_end =
            site_.has_terminator && site_.kind != Kind::text && value == site_.terminator.number;
        return would_end ? range_.clamp(plus(value, 1)) : value;
    }

    // Whether a loop that no count ends should go on.
    bool goes_on() const {
        if (recipe_.rounds != no_goal) return at_.index < recipe_.rounds;
        const Int most = Range{1, site_.role == Role::size ? 3 : 9}.clamp(recipe_.size);
        return at_.index < (recipe_.is_exact ? most : 1 + Int(run_seed_ % most));
    }

protected:
    Drawing& drawing_;
    const Recipe& recipe_;
    const int id_;
    const Site& site_;
    const Rules& rules_;
    const Style& style_;
    Position& at_;
    const Range bounds_;
    const Bits site_seed_, run_seed_;
    Random random_;
    const Shape shape_;
    Spread spread_;
    Range range_;

    Method method() const {
        if (rules_.may_be_edges && shape_ != Shape::random) return Method::edges;
        if (spread_ == Spread::distinct && rules_.method == Method::any) return Method::distinct;
        return recipe_.uses_methods ? rules_.method : Method::any;
    }

    Cell own_cell() const {
        Int count = 1, sides = 0;
        for (int other = 0; other < id_ && style_.is_grid; other++)
            if (sites[other].is_count_of(id_) && !sites[other].is_outer) {
                count *= Range{1, 1'000'000}.clamp(drawing_.positions[other].last);
                if (++sides == 3) break;
            }
        count = sides == 0 ? at_.expected : sides == 1 ? count * count : count;
        return {at_.index, count, at_.row, at_.column, at_.width};
    }

    Int size() {
        const Int goal = recipe_.goal(id_);
        if (goal != no_goal) return range_.clamp(goal);
        if (recipe_.is_exact) return range_.clamp(recipe_.size);
        const Int least = range_.clamp(0);
        const Int most = std::max(recipe_.size, plus(least, recipe_.size / 2));
        const Range sizes =
            range_.within({least, site_.is_outer ? plus(least, 1) + most / 3 : most});
        return std::max(random_.in(sizes), random_.in(sizes));
    }

    Int index_in_scope() const {
        return rules_.variant == in_line    ? at_.column
               : rules_.variant == in_input ? at_.occurrence
                                            : at_.index;
    }
    Bits seed_of_scope() const {
        return rules_.variant == in_line    ? mix(run_seed_, at_.row)
               : rules_.variant == in_input ? site_seed_
                                            : run_seed_;
    }

private:
    Int latest(Relative other) const { return other.given(drawing_.positions[other.site].last); }

    Spread mixed_spread() const {
        Random random{site_seed_};
        using S = Spread;
        if (mix(recipe_.seed, 0xa11) % 2)  // some programs are slow on any large value
            return random.pick({S::tame, S::tame, S::tame, S::negative});
        return random.pick({S::tame, S::tame, S::random, S::random, S::extremes, S::magnitudes,
                            S::magnitudes, S::few, S::few, S::equal, S::greatest, S::least,
                            S::ascending, S::descending, S::negative});
    }

    Int expected_reads() const {
        for (int other = id_ - 1; other >= 0; other--)
            if (sites[other].is_count_of(id_))
                return std::max<Int>(drawing_.positions[other].last, 1);
        return std::max<Int>(recipe_.size, 30);
    }

    Range allowed() const {
        Range range = bounds_.within(rules_.range);
        if (site_.has_terminator && site_.kind != Kind::text &&
            site_.terminator.number == range.least)
            range = range.within({plus(range.least, 1), LLONG_MAX});
        range = range.within(
            {plus(range.least, at_.room_below), plus(range.greatest, -at_.room_above)});
        if (rules_.at_least) range = range.within({latest(rules_.at_least), LLONG_MAX});
        if (rules_.at_most) range = range.within({LLONG_MIN, latest(rules_.at_most)});
        if (rules_.total || rules_.exact_total) {
            const Int total = rules_.exact_total ? latest(rules_.exact_total) : rules_.total;
            const Int left = std::max<Int>(at_.expected - at_.index, 1);
            const Int share = plus(total, -std::max<Int>(at_.sum, 0)) / left;
            range = range.within({rules_.exact_total ? share : LLONG_MIN, share});
        }
        if (style_.greatest == LLONG_MAX) return range;
        const bool needs_room = method() == Method::distinct || method() == Method::ascending ||
                                method() == Method::descending;
        const Int top = std::max(style_.greatest, plus(range.clamp(0), needs_room * at_.expected));
        return range.within({-top, top});
    }

    // The part of the range that the spread uses, with at least `needed` values if there are so
    // many.
    Range window(Int needed = 1) const {
        const Int reach = Random{recipe_.seed}.pick<Int>({2, 3, 5, 9, recipe_.size + 2});
        const Int zero = range_.clamp(0), width = std::max(reach, needed);
        switch (spread_) {
            case Spread::negative:
                if (range_.least <= -width) return range_.within({plus(zero, -width), -1});
                [[fallthrough]];
            case Spread::listed:
            case Spread::tame: return range_.within({plus(zero, -width), plus(zero, width)});
            case Spread::least: return range_.within({LLONG_MIN, plus(range_.least, needed - 1)});
            case Spread::greatest:
                return range_.within({plus(range_.greatest, 1 - needed), LLONG_MAX});
            default: return range_;
        }
    }

    // Part `index` of `count` equal parts, so that values come out sorted with no sorting.
    static Range part(Range range, Int index, Int count) {
        const Bits width = range.size() / count;
        if (width == 0) {
            const Int value = range.at(index * range.size() / count);
            return {value, value};
        }
        return {range.at(width * index), range.at(width * index + width - 1)};
    }

    Int sorted(bool is_ascending, bool is_strict, Int index) {
        const Range range = window(is_strict ? at_.expected : 1);
        const Int value = random_.in(part(range, index, at_.expected));
        return is_ascending ? value : range.at(Bits(range.greatest) - Bits(value));
    }

    // The even ranks go up, and then the odd ones go down.
    Int organ_pipe(bool is_strict, Int index) {
        const Int from_end = at_.expected - 1 - index;
        return sorted(true, is_strict, index <= from_end ? 2 * index : 2 * from_end + 1);
    }

    Int squared_span() const {
        const Range modest{-1'000'000'000, 1'000'000'000};
        const Int span = modest.clamp(drawing_.latest) - modest.clamp(drawing_.earlier);
        return span * span;
    }

    Int prime_near(Int number) const {
        Rules prime;
        prime.form = Form::prime;
        return nearest_of_form(number, range_, prime);
    }

    Int by_spread(Random& random) {
        switch (spread_) {
            case Spread::equal: return Random{run_seed_}.in(range_);
            case Spread::few: return Random{mix(run_seed_, random.below(3))}.in(range_);
            case Spread::ascending: return sorted(true, false, at_.index % at_.expected);
            case Spread::descending: return sorted(false, false, at_.index % at_.expected);
            case Spread::organ_pipe: return organ_pipe(false, at_.index % at_.expected);
            case Spread::by_span: return squared_span();
            case Spread::prime: return at_.index ? at_.last : prime_near(range_.greatest);
            case Spread::extremes: {
                const Int step = random.pick({0, 0, 0, 1, 2});
                return random.one_in(2) ? plus(range_.least, step) : plus(range_.greatest, -step);
            }
            case Spread::magnitudes: {
                const Int reach =
                    range_.size() >> 1 >> random.below(64 - __builtin_clzll(range_.size()));
                const Int zero = range_.clamp(0);
                return random.in(range_.within({plus(zero, -reach), plus(zero, reach)}));
            }
            case Spread::listed: return listed(random);
            default: return random.in(window());
        }
    }

    // A single number fills the whole input. Of several, one that is out of range is passed over.
    Int listed(Random& random) const {
        if (recipe_.numbers.size() == 1) return range_.clamp(recipe_.numbers[0]);
        for (int tries = 0; tries < 3 && !recipe_.numbers.empty(); tries++)
            if (const Int value = random.pick(recipe_.numbers); range_.has(value)) return value;
        return random.in(window());
    }

    Int by_role() {
        const Int goal = recipe_.goal(id_);
        if (goal == no_goal) return by_spread(random_);
        const Int top = range_.clamp(goal);
        if (spread_ == Spread::prime) return prime_near(top);
        // Not always the top: a window as long as its array, for one, makes an easy input.
        const bool is_top = spread_ == Spread::greatest || top <= 0 || goal < LLONG_MAX;
        return is_top ? top : random_.in(range_.within({top - top / 2, top}));
    }

    Int by_method() {
        if (site_.kind == Kind::text || site_.role == Role::size) return size();
        if (const auto value = from_block(style_, own_cell())) return *value;
        const Int index = index_in_scope();
        switch (method()) {
            case Method::distinct: return distinct(index);
            case Method::rising: return sorted(true, false, index);
            case Method::falling: return sorted(false, false, index);
            case Method::ascending: return sorted(true, true, index);
            case Method::descending: return sorted(false, true, index);
            case Method::edges: return promise(edge());
            case Method::points: return promise(point());
            case Method::intervals: return promise(interval());
            case Method::parents: return parent();
            case Method::cycle: return range_.at((at_.index + rules_.variant) % range_.size());
            case Method::matrix: return cell();
            case Method::least: return range_.least;
            case Method::greatest: return range_.greatest;
            case Method::small: spread_ = Spread::tame; return by_spread(random_);
            case Method::large: return random_.in(part(window(), 1, 2));
            case Method::example:
                return site_.examples.empty() ? by_role() : random_.pick(site_.examples).number;
            default: return by_role();
        }
    }

    Int distinct(Int index) {
        if (spread_ == Spread::organ_pipe && at_.expected > index) return organ_pipe(true, index);
        if (spread_ == Spread::ascending || spread_ == Spread::descending)
            if (rules_.variant != in_input && at_.expected > index)
                return sorted(spread_ == Spread::ascending, true, index);
        const Range range = window(rules_.variant == in_input ? 1 : at_.expected);
        if (Bits(index) < range.size())
            return range.at(shuffled(index, range.size(), seed_of_scope()));
        const Int above = plus(range.least, index);
        return range_.has(above) ? above : plus(range_.greatest, -index);
    }

    Int cell() {
        if (rules_.variant & zero_diagonal && at_.row == at_.column) return 0;
        if (rules_.variant & positive) range_ = range_.within({1, LLONG_MAX});
        if (!(rules_.variant & symmetric)) return by_spread(random_);
        if (spread_ == Spread::ascending || spread_ == Spread::descending) spread_ = Spread::random;
        Random shared{
            mix(mix(run_seed_, std::min(at_.row, at_.column)), std::max(at_.row, at_.column))};
        return by_spread(shared);
    }

    // The variant's low bit is the first vertex's number. The next says that the root is left out.
    Int parent() const {
        const Int vertex = at_.index + rules_.variant / 2;
        const Graph tree{at_.expected, shape_, run_seed_};
        return vertex ? rules_.variant % 2 + tree.parent_of(vertex) : range_.least;
    }

    Int promise(Pair pair) {
        drawing_.positions[rules_.partner].promised = pair.second;
        return pair.first;
    }

    Int pair_index() const { return rules_.partner == id_ ? at_.index / 2 : at_.index; }

    Pair edge() const {
        // With bounds such as u < n and u < v <= n, the last vertex is beyond this site's range.
        const bool is_short = sites[rules_.partner].last_greatest == plus(site_.last_greatest, 1);
        const Int count =
            std::min<Bits>(bounds_.size() + (is_short && rules_.variant == low_first), INT_MAX);
        if (count < 2) return {range_.least, range_.least};
        const Int in_tree = std::min(count - 1, at_.expected), at = pair_index();
        const Int index = style_.is_reversed && at < in_tree ? in_tree - 1 - at : at;
        auto [u, v] =
            Graph{count, shape_, run_seed_, at_.expected}.edge(index, Direction(rules_.variant));
        if (style_.is_turned) std::swap(u, v);
        return {plus(bounds_.least, u), plus(bounds_.least, v)};
    }

    // The partner's bounds are not known yet, so we go by those that it had last time.
    Pair point() {
        const Site& partner = sites[rules_.partner];
        const Range xs = window(at_.expected);
        Range ys{partner.bounds.least, std::max(partner.bounds.least, partner.last_greatest)};
        if (xs.size() < range_.size()) ys = ys.within({-at_.expected - 2, at_.expected + 2});
        const Bits width = std::min<Bits>(xs.size(), INT_MAX),
                   height = std::min<Bits>(ys.size(), INT_MAX);
        const Bits cell = shuffled(pair_index(), width * height, run_seed_);
        return {xs.at(cell % width), ys.at(cell / width)};
    }

    Pair interval() {
        const Int parts = 2 * at_.expected, index = 2 * pair_index();
        const Range range = window(parts);
        return {random_.in(part(range, index, parts)), random_.in(part(range, index + 1, parts))};
    }
};

}  // namespace judge
