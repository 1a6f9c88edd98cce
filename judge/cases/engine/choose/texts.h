// Chooses one word or line that matches the site's pattern.
#pragma once

#include "numbers.h"

namespace judge {

inline bool has(const std::string& letters, char letter) {
    return letters.find(letter) != std::string::npos;
}

inline std::string letters_between(char first, char last) {
    std::string letters;
    while (first <= last) letters += first++;
    return letters;
}

// What a site's repeat is filled with. A pattern that allows nearly anything says little about the
// problem, so the examples' letters are safer.
inline std::string letters_of(const Site& site, const Repeat& repeat) {
    static const std::string lowercase = letters_between('a', 'z');
    const std::string* wanted = &site.rules.alphabet;
    if (wanted->empty() && repeat.allowed.count() > 200)
        wanted = site.example_letters.empty() ? &lowercase : &site.example_letters;
    if (wanted->empty() && site.rules.once.empty()) return repeat.printable;
    std::string letters;
    for (char letter : wanted->empty() ? repeat.printable : *wanted)
        if (repeat.allows(letter) && !has(site.rules.once, letter)) letters += letter;
    return letters.empty() ? repeat.printable : letters;
}

inline std::string letters_of(const Site& site) {
    std::string letters;
    for (const Branch& branch : site.pattern.branches)
        for (const Repeat& repeat : branch)
            for (char letter : letters_of(site, repeat))
                if (!has(letters, letter)) letters += letter;
    return letters;
}

// The few words that a site chooses among, such as the names of operations. Most sites have none.
inline std::vector<std::string> words_of(const Site& site) {
    constexpr size_t most = 12;
    std::vector<std::string> words;
    const auto add = [&](const std::string& word) {
        const bool ends_loop = site.has_terminator && word == site.terminator.text;
        if (!ends_loop && words.size() < most && !std::count(words.begin(), words.end(), word))
            words.push_back(word);
    };
    if (site.rules.method == Method::example) {
        for (const Value& example : site.examples) add(example.text);
    } else if (site.pattern.branches.size() > 1) {
        for (const Branch& branch : site.pattern.branches) {
            std::string word;
            for (const Repeat& repeat : branch) word += repeat.printable;
            if (Int(word.size()) == length_of(branch).greatest) add(word);
        }
    }
    return words;
}

class TextChoice : NumberChoice {
public:
    TextChoice(Drawing& drawing, int id, Extent extent)
        : NumberChoice(drawing, id, sites[id].pattern.length), extent_(extent) {}

    std::string text() {
        if (site_.has_terminator && !goes_on()) {
            drawing_.closing = 0;
            return site_.terminator.text;
        }
        if (drawing_.closing && site_.pattern.matches("0")) return "0";
        if (const auto index = from_block(style_, own_cell()))
            if (const auto words = words_of(site_); !words.empty())
                return words[Bits(*index) % words.size()];
        if (method() == Method::example && !site_.examples.empty()) {
            for (int tries = 0; tries < 9; tries++)
                if (const Value example = random_.pick(site_.examples);
                    example.text != site_.terminator.text)
                    return example.text;
        }
        std::string text = fill(branch(), std::max<Int>(number(), extent_ == Extent::word));
        if (!text.empty()) {
            if (spread_ == Spread::listed) write_words(text);
            arrange(text);
            decorate(text);
        }
        return text;
    }

    // A pinned text, made to fit when the size that it follows has changed.
    std::string fitted(std::string text) const {
        const Range lengths = rules_.is_tied() ? range_ : bounds_;
        text.resize(capped(lengths.clamp(text.size())), text.empty() ? 'a' : text.back());
        return text;
    }

private:
    const Extent extent_;

    Int capped(Int length) const { return std::min<Int>(length, recipe_.most_bytes + 1); }

    const Branch& branch() {
        const auto& branches = site_.pattern.branches;
        const Bits turn = method() == Method::cycle ? at_.index + rules_.variant : random_.next();
        return branches[turn % branches.size()];
    }

    std::string fill(const Branch& branch, Int length) {
        std::string text;
        Range rest = length_of(branch);
        length = capped(rest.clamp(length));
        for (const Repeat& repeat : branch) {
            rest.least -= repeat.count.least;
            rest.greatest = 0;
            for (auto later = &repeat + 1; later != branch.data() + branch.size(); later++)
                rest.greatest += later->count.greatest;
            const Int left = length - Int(text.size());
            append(
                text, repeat,
                capped(random_.in(repeat.count.within({left - rest.greatest, left - rest.least}))));
        }
        return text;
    }

    void append(std::string& text, const Repeat& repeat, Int count) {
        std::string letters = letters_of(site_, repeat);
        const bool has_spaces = has(letters, ' ') && extent_ != Extent::word;
        if (has(letters, ' ') && (letters.size() > 1 || !has_spaces))
            letters.erase(letters.find(' '), 1);
        if (letters.empty()) return;
        const bool is_tame =
            spread_ == Spread::tame || spread_ == Spread::few || spread_ == Spread::listed;
        if (is_tame && letters.size() > 9 && method() == Method::any && site_seed_ % 4)
            letters.resize(2 + site_seed_ % 3);  // few letters make repeats likely
        Bits rank = method() == Method::distinct ? word_rank(letters.size(), count) : 0;
        for (Int at = 0; at < count; at++) {
            // Spaces go singly and between words: most statements promise that, checked or not.
            const bool may_break = has_spaces && at && at + 1 < count && text.back() != ' ';
            const auto given = from_block(style_, letter_cell(at, count));
            if (given && repeat.allows(char(*given))) {
                text += char(*given);
            } else if (method() == Method::distinct && (rank || count <= 12)) {
                text += letters[rank % letters.size()];
                rank /= letters.size();
            } else if (method() == Method::distinct_letters) {
                text += letters[shuffled(at, letters.size(), mix(run_seed_, at_.index))];
            } else {
                text += may_break && random_.one_in(5) ? ' '
                                                       : letters[letter(letters.size(), at, count)];
            }
        }
    }

    // A text is a row of a grid, or a list by itself. Single letters form a list together.
    Cell letter_cell(Int at, Int length) const {
        if (bounds_.greatest == 1 || range_.greatest == 1) return own_cell();
        if (!style_.is_grid) return {at, length, 0, at, length};
        return {at_.index * length + at, at_.expected * length, at_.index, at, length};
    }

    Bits word_rank(Bits letters, Int length) const {
        Bits words = 1;
        for (Int at = 0; at < std::min<Int>(length, 40) && words < 1ULL << 50; at++)
            words *= letters;
        return shuffled(index_in_scope(), words, seed_of_scope());
    }

    Bits letter(Bits letters, Int at, Int count) {
        if (method() == Method::matrix && rules_.variant & symmetric)
            return mix(mix(run_seed_, std::min(at_.index, at)), std::max(at_.index, at)) % letters;
        switch (spread_) {
            case Spread::least: return 0;
            case Spread::greatest: return letters - 1;
            case Spread::equal: return run_seed_ % letters;
            case Spread::listed:
                if (recipe_.numbers.size() != 1) return random_.below(letters);
                return Bits(recipe_.numbers[0]) % letters;
            case Spread::ascending: return at * letters / count;
            case Spread::descending: return letters - 1 - at * letters / count;
            default: return random_.below(letters);
        }
    }

    // Writes the recipe's words over parts of the text, where its pattern allows them.
    void write_words(std::string& text) {
        for (int tries = 0; tries < 4 && !recipe_.words.empty(); tries++) {
            const std::string word = random_.pick(recipe_.words);
            if (extent_ == Extent::word && has(word, ' ')) continue;
            const bool is_known = word.find_first_not_of(letters_of(site_)) == std::string::npos;
            const std::string changed =
                std::string(text).replace(random_.below(text.size()), word.size(), word);
            if (is_known && range_.has(changed.size()) && site_.pattern.matches(changed))
                text = changed;
        }
    }

    void arrange(std::string& text) {
        if (method() == Method::sorted_letters ||
            (method() == Method::distinct_letters && rules_.variant))
            std::sort(text.begin(), text.end());
        if (method() == Method::numeral && text[0] == '0') text[0] = char('1' + random_.below(9));
        if (method() == Method::matrix && rules_.variant & zero_diagonal &&
            at_.index < Int(text.size()))
            text[at_.index] = rules_.diagonal[0];
        if (method() != Method::brackets) return;
        text.resize(std::max<size_t>(text.size() / 2 * 2, 2));
        size_t depth = 0;
        for (size_t at = 0; at < text.size(); at++) {
            const bool wants_more =
                shape_ == Shape::path || spread_ == Spread::greatest || random_.one_in(2);
            const bool opens = depth == 0 || (depth < text.size() - at && wants_more);
            text[at] = opens ? '(' : ')';
            depth += opens ? 1 : -1;
        }
    }

    void decorate(std::string& text) const {
        const Int margin = !rules_.border.empty(), rows = at_.expected, columns = text.size();
        if (margin) {
            if (at_.index == 0 || at_.index == rows - 1) text.assign(columns, rules_.border[0]);
            text.front() = text.back() = rules_.border[0];
        }
        const Int height = site_.role == Role::item ? rows - 2 * margin : 1,
                  width = columns - 2 * margin;
        for (size_t at = 0; at < rules_.once.size() && height > 0 && width > 0; at++) {
            const Int cell = shuffled(at, height * width, run_seed_);
            if (site_.role != Role::item || cell / width + margin == at_.index)
                text[cell % width + margin] = rules_.once[at];
        }
    }
};

}  // namespace judge
