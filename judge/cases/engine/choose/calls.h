// Answers the validator's calls, either from a given text or by choosing values.
#pragma once

#include <charconv>
#include <cstring>
#include <utility>

#include "texts.h"

int main(int, char**);  // the validator's

namespace judge {

Operands last_false;

// Thrown through the validator to end an attempt. Not a std::exception, which it might catch.
struct Stop {
    Outcome outcome;
};

class Run {
public:
    Attempt attempt;

    explicit Run(const Recipe& recipe) : drawing_{recipe, {}, 0, {}}, is_recording_(false) {
        drawing_.positions.resize(sites.size());
        for (int id = site_count() - 1; id >= 0; id--) leave_room(id);
    }
    Run(const Recipe& recipe, const std::string& text) : Run(recipe) {
        attempt.text = text;
        is_recording_ = true;
    }

    Int integer(Range bounds, Call call) {
        const int id = enter(call, Kind::integer, bounds);
        const size_t start = cursor();
        Int value = 0;
        if (is_recording_) {
            const std::string word = take(Extent::word);
            value = std::strtoll(word.c_str(), nullptr, 10);
            require(std::to_string(value) == word && bounds.has(value), call.line);
        } else {
            const Value* pin = pinned(id);
            value = pin ? bounds.clamp(pin->number) : NumberChoice(drawing_, id, bounds).number();
            char digits[24];
            attempt.text.append(digits, std::to_chars(digits, digits + 24, value).ptr - digits);
        }
        leave(id, value, bounds, start);
        return value;
    }

    // A real is chosen as a whole number of hundredths, or of the nearest unit that is allowed.
    double real(double least, double greatest, Range digits, Call call) {
        const int places = int(digits.clamp(greatest - least < 0.1 ? 6 : 2));
        const long double unit = std::pow(10.0L, places);
        const auto scaled = [&](long double value) {
            return std::clamp(value * unit, -9e18L, 9e18L);
        };
        const Range bounds{Int(std::ceil(scaled(least) - 1e-6L)),
                           Int(std::floor(scaled(greatest) + 1e-6L))};
        const int id = enter(call, Kind::real, bounds);
        const size_t start = cursor();
        const Value* pin = pinned(id);
        std::string word = is_recording_ ? take(Extent::word) : pin ? pin->text : "";
        if (word.empty() && !is_recording_) {
            const Int units =
                pin ? bounds.clamp(pin->number) : NumberChoice(drawing_, id, bounds).number();
            word = std::to_string(units < 0 ? -units : units);
            if (Int(word.size()) <= places) word.insert(0, places + 1 - word.size(), '0');
            if (places) word.insert(word.size() - places, ".");
            if (units < 0) word.insert(0, "-");
        }
        if (!is_recording_) attempt.text += word;
        char* end;
        const double value = std::strtod(word.c_str(), &end);
        require(!word.empty() && !*end && least <= value && value <= greatest, call.line);
        leave(id, std::llround(scaled(value)), bounds, start);
        return value;
    }

    std::string text(const std::string& pattern, Extent extent, Call call) {
        Site& site = sites[site_of(call, Kind::text)];
        if (site.pattern.source != pattern || site.pattern.branches.empty())
            site.pattern = Pattern(pattern);
        const int id = enter(call, Kind::text, site.pattern.length);
        const size_t start = cursor();
        std::string text;
        if (is_recording_) {
            text = take(extent);
        } else {
            TextChoice choice(drawing_, id, extent);
            attempt.text += text = pinned(id) ? choice.fitted(pinned(id)->text) : choice.text();
        }
        work += text.size() / 2;
        leave(id, text.size(), site.pattern.length, start);
        const bool is_word = !text.empty() && !has(text, ' ');
        require(site.pattern.matches(text) && (is_word || extent != Extent::word), call.line);
        if (extent == Extent::line) exactly('\n');
        return text;
    }

    void exactly(char character) {
        if (is_recording_) {
            require(next() == character, 0);
            cursor_++;
        } else
            attempt.text += character;
        if (character == '\n') {
            drawing_.line++;
            drawing_.closing.reset();
        }
        require_room();
    }

    bool goes_on(int line, bool does_in_text) {
        const int id = enter({"", line}, Kind::more, {0, 1});
        const Value* pin = pinned(id);
        const bool more = is_recording_ ? does_in_text
                          : pin         ? pin->number
                                        : NumberChoice(drawing_, id, {0, 1}).goes_on();
        leave(id, more, {0, 1}, cursor());
        if (!more) restart(id);
        require(attempt.tokens.size() <= 2 * drawing_.recipe.most_bytes || is_recording_, line);
        return more;
    }

    void skip_blanks() {
        while (is_recording_ && is_blank(next())) cursor_++;
        if (!is_recording_ && !attempt.text.empty() && !is_blank(attempt.text.back()))
            exactly('\n');
    }

    // While choosing, nothing lies ahead yet.
    char next() const {
        return !is_recording_ ? '\n' : is_used_up() ? char(255) : attempt.text[cursor_];
    }
    bool is_used_up() const { return cursor() >= attempt.text.size(); }

    void step(int line) {
        if (size_t(line) >= visits_.size()) visits_.resize(line + 1);
        attempt.lines_reached += !visits_[line]++;
        attempt.steps++;
        work++;
    }

    [[noreturn]] void reject(Failure failure) {
        attempt.passes = size_t(failure.line) < visits_.size() ? visits_[failure.line] : 0;
        attempt.failure = std::move(failure);
        throw Stop{Outcome::rejected};
    }

    void require(bool holds, int line) {
        if (!holds) reject({line, "", {}, {}});
    }

private:
    Drawing drawing_;
    bool is_recording_;
    size_t cursor_ = 0;
    std::vector<Int> visits_;  // by line

    static bool is_blank(char character) { return character && std::strchr(" \t\r\n", character); }

    size_t cursor() const { return is_recording_ ? cursor_ : attempt.text.size(); }

    const Value* pinned(int id) const {
        return drawing_.recipe.pins.find(id, drawing_.positions[id].occurrence);
    }

    std::string take(Extent extent) {
        const size_t start = cursor_;
        if (extent == Extent::character)
            cursor_ += !is_used_up();
        else
            while (!is_used_up() && (extent == Extent::line ? next() != '\n' : !is_blank(next())))
                cursor_++;
        return attempt.text.substr(start, cursor_ - start);
    }

    void leave_room(int id) {
        const Rules& rules = sites[id].rules;
        const Position& own = drawing_.positions[id];
        if (rules.at_least && rules.at_least.offset > 0 && !rules.is_tied())
            drawing_.positions[rules.at_least.site].room_above = own.room_above + 1;
        if (rules.at_most && rules.at_most.offset < 0 && !rules.is_tied())
            drawing_.positions[rules.at_most.site].room_below = own.room_below + 1;
    }

    void require_room() const {
        if (!is_recording_ && attempt.text.size() > drawing_.recipe.most_bytes)
            throw Stop{Outcome::too_long};
    }

    void restart(int id) {
        Position& at = drawing_.positions[id];
        if (at.index) {
            at.index = at.sum = 0;
            at.line = -1;
            at.run++;
        }
    }

    int enter(Call call, Kind kind, Range bounds) {
        const int id = site_of(call, kind);
        if (size_t(id) >= drawing_.positions.size()) drawing_.positions.resize(id + 1);
        if (bounds.least > bounds.greatest)
            reject({call.line, "", {Comparison::at_most, bounds.least, bounds.greatest}, {}});
        Site& site = sites[id];
        site.bounds = {std::min(site.bounds.least, bounds.least),
                       std::max(site.bounds.greatest, bounds.greatest)};
        Position& at = drawing_.positions[id];
        if (at.line != drawing_.line) {
            at.width = at.line < 0 ? 0 : at.column;
            at.row = at.line < 0 ? 0 : at.row + 1;
            at.column = 0;
        }
        at.line = drawing_.line;
        return id;
    }

    void leave(int id, Int number, Range bounds, size_t start) {
        Position& at = drawing_.positions[id];
        attempt.tokens.push_back(
            {id, at.occurrence++, number, bounds, uint32_t(start), uint32_t(cursor())});
        at.index++;
        at.column++;
        at.last = number;
        drawing_.earlier = std::exchange(drawing_.latest, number);
        at.sum = plus(at.sum, number);
        sites[id].last_greatest = bounds.greatest;
        if (drawing_.closing && sites[id].has_terminator) restart(id);
        if (sites[id].role == Role::size)
            for (size_t later = id + 1; later < drawing_.positions.size(); later++) restart(later);
        step(sites[id].line);
        work += 2;
        require_room();
    }
};

inline Run* run = nullptr;
inline int argument_count;
inline char** arguments;

inline Attempt finish(Run& started) {
    run = &started;
    last_false = {};
    work += 200;
    try {
        ::main(argument_count, arguments);
        started.attempt.outcome = Outcome::valid;
    } catch (const Stop& stop) {
        started.attempt.outcome = stop.outcome;
    } catch (const std::exception&) {  // as from std::stoi, which would end the real validator too
    }
    return std::move(started.attempt);
}

Attempt choose(const Recipe& recipe) {
    Run started(recipe);
    return finish(started);
}

Attempt record(const std::string& text) {
    const Recipe nothing;
    Run started(nothing, text);
    return finish(started);
}

Int read_integer(Int least, Int greatest, Call call) {
    return run->integer({least, greatest}, call);
}
double read_real(double least, double greatest, int least_digits, int most_digits, Call call) {
    return run->real(least, greatest, {least_digits, most_digits}, call);
}
std::string read_text(const std::string& pattern, Extent extent, Call call) {
    return run->text(pattern, extent, call);
}
void read_exactly(char character) { run->exactly(character); }
void read_end() { run->require(run->is_used_up(), 0); }
void skip_blanks() { run->skip_blanks(); }
char peek() { return run->next(); }
bool is_at_end(int line) { return !run->goes_on(line, !run->is_used_up()); }
bool take_line_end(int line) {
    if (run->goes_on(line, run->next() != '\n')) return false;
    run->exactly('\n');
    return true;
}
bool matches(const std::string& pattern, const std::string& text) {
    return Pattern(pattern).matches(text);
}
void pass(int line) { last_false = {}, run->step(line); }
void fail(Failure failure) { run->reject(std::move(failure)); }
void accept() { throw Stop{Outcome::valid}; }

}  // namespace judge
