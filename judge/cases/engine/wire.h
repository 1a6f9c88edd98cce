// The bytes of requests and replies. A text is sent as its length, a space and its bytes; a list as
// its length and its items.
#pragma once

#include <cstdlib>

#include "choose/texts.h"

namespace judge {

class Reader {
public:
    std::string word() {
        char word[32];
        return std::scanf("%31s", word) == 1 ? word : "";
    }
    Int number() { return std::strtoll(word().c_str(), nullptr, 10); }
    std::string text() {
        std::string text(number(), '\0');
        std::getchar();
        text.resize(std::fread(text.data(), 1, text.size(), stdin));
        return text;
    }
    template <class... Fields>
    void operator()(Fields&... fields) {
        (read(fields), ...);
    }

private:
    void read(std::string& field) { field = text(); }
    void read(Style& style) {
        (*this)(style.spread, style.shape, style.is_reversed, style.is_turned, style.layout,
                style.odd_place, style.odd, style.is_grid, style.greatest, style.block);
    }
    template <class Item>
    void read(std::vector<Item>& items) {
        items.resize(number());
        for (Item& item : items) read(item);
    }
    template <class Number>
    void read(Number& field) {
        field = Number(number());
    }
};

class Writer {
public:
    std::string bytes;

    template <class... Fields>
    void operator()(const Fields&... fields) {
        (write(fields), ...);
    }

private:
    void write(const std::string& text) { write(text.size()), bytes += text + ' '; }
    void write(const std::vector<int>& items) {
        write(items.size());
        for (int item : items) write(item);
    }
    template <class Number>
    void write(Number number) {
        bytes += std::to_string(Int(number)) + ' ';
    }
};

// What was learnt travels between runs, and only this function knows its layout.
template <class Transfer>
void transfer_sites(Transfer& transfer) {
    size_t count = sites.size();
    transfer(count);
    sites.resize(count);
    for (Site& site : sites) {
        Rules& rules = site.rules;
        transfer(site.line, site.kind, site.name, site.role, site.counts, site.is_outer,
                 site.bounds.least, site.bounds.greatest, site.last_greatest, site.pattern.source,
                 site.has_terminator, site.terminator.number, site.terminator.text);
        transfer(rules.method, rules.variant, rules.partner, rules.may_be_edges, rules.form,
                 rules.divisor, rules.range.least, rules.range.greatest, rules.total,
                 rules.alphabet, rules.once, rules.border, rules.diagonal);
        for (Relative* other :
             {&rules.at_least, &rules.at_most, &rules.differs_from, &rules.exact_total})
            transfer(other->site, other->scale, other->offset);
        site.pattern = Pattern(std::string(site.pattern.source));
    }
}

inline std::string in_quotes(const std::string& text) {
    std::string json = "\"";
    for (char letter : text) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter < ' ' || letter > '~' ? '_' : letter;
    }
    return json + '"';
}

// The members of a JSON object.
class Json {
public:
    Json& raw(const char* key, const std::string& value) {
        members_ += (members_.empty() ? "\"" : ",\"") + std::string(key) + "\":" + value;
        return *this;
    }
    Json& number(const char* key, Int value) { return raw(key, std::to_string(value)); }
    Json& flag(const char* key, bool value) { return raw(key, value ? "true" : "false"); }
    Json& word(const char* key, const std::string& value) { return raw(key, in_quotes(value)); }
    template <class Items, class Show>
    Json& list(const char* key, const Items& items, Show show) {
        std::string all;
        for (const auto& item : items) (all += all.empty() ? "" : ",") += show(item);
        return raw(key, '[' + all + ']');
    }
    std::string object() const { return '{' + members_ + '}'; }

private:
    std::string members_;
};

inline void reply(Json json, const std::string& bytes) {
    std::puts(json.number("length", bytes.size()).object().c_str());
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
}

inline std::string described(const Site& site) {
    const char* const kinds[] = {"integer", "real", "text", "more"};
    const char* const roles[] = {"item", "setting", "size"};
    const Range bounds = site.bounds.within(site.rules.range);
    const Method method = site.rules.method;
    return Json()
        .word("name", site.name)
        .number("line", site.line)
        .word("kind", kinds[int(site.kind)])
        .word("role", roles[int(site.role)])
        .number("least", bounds.least)
        .number("greatest", bounds.greatest)
        .list("counts", site.counts, [](int id) { return std::to_string(id); })
        .word("letters", letters_of(site))
        .word("example_letters", site.example_letters)
        .list("words", words_of(site), in_quotes)
        .number("partner", site.rules.partner)
        .flag("has_rules", site.rules.is_strict())
        .flag("is_outer", site.is_outer)
        .flag("is_open_loop", site.is_open_loop())
        .flag("has_free_length", site.has_free_length())
        .flag("is_graph",
              method == Method::edges || method == Method::parents || site.rules.may_be_edges)
        .object();
}

inline void reply_with_sites() {
    Writer writer;
    transfer_sites(writer);
    reply(Json().list("sites", sites, described), writer.bytes);
}

inline void reply_with_input(const Attempt& attempt, bool is_at_bounds) {
    std::vector<Int> greatest(sites.size());
    for (const Token& token : attempt.tokens)
        greatest[token.site] =
            std::max(greatest[token.site], std::abs(std::max(token.number, -LLONG_MAX)));
    const auto digits = [](Int value) { return std::to_string(value); };
    Json json;
    json.flag("is_valid", attempt.is_valid()).flag("is_at_bounds", is_at_bounds);
    json.list("greatest", greatest, digits).list("reads", attempt.reads(), digits);
    reply(json, attempt.is_valid() ? attempt.text : "");
}

inline void reply_with_tokens(const Attempt& attempt, size_t most) {
    const std::vector<Token> first(attempt.tokens.begin(),
                                   attempt.tokens.begin() + std::min(most, attempt.tokens.size()));
    const auto row = [](const Token& token) {
        std::string numbers;
        for (Int number : {Int(token.site), token.number, token.bounds.least, token.bounds.greatest,
                           Int(token.start), Int(token.end)})
            (numbers += numbers.empty() ? '[' : ',') += std::to_string(number);
        return numbers + ']';
    };
    reply(Json()
              .flag("is_valid", attempt.is_valid())
              .list("sites", sites, described)
              .list("tokens", first, row),
          "");
}

}  // namespace judge
