// Serves the requests that judge/inputs/choices/requests.py writes. A request is a word and its
// arguments. A reply is a line of JSON, and then as many bytes as its "length" says.
#include <cstdlib>
#include <new>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "choose/calls.h"
#include "search/grow.h"
#include "search/learn.h"
#include "wire.h"

// Counted as work, so that a validator which fills large tables gets fewer attempts.
void* operator new(std::size_t bytes) {
    judge::work += 2 + bytes / 256;
    if (void* memory = std::malloc(bytes ? bytes : 1)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace judge {

class Server {
public:
    void serve() {
        for (std::string request; !(request = in_.word()).empty(); std::fflush(stdout)) {
            if (request == "sites")
                transfer_sites(in_);
            else if (request == "example")
                add_example(record(in_.text()));
            else if (request == "limit")
                serve_limit();
            else if (request == "learn")
                serve_learn();
            else if (request == "draw")
                serve_draw();
            else if (request == "grow")
                serve_grow();
            else if (request == "base")
                base_ = record(in_.text());
            else if (request == "record")
                reply_with_tokens(base_, in_.number());
            else if (request == "check")
                reply_with_input(record(in_.text()), false);
            else if (request == "edit")
                serve_edit();
            else
                std::exit(2);
        }
    }

private:
    Reader in_;
    std::vector<Attempt> examples_;
    Attempt base_;

    void add_example(Attempt example) {
        if (!example.is_valid()) return;
        for (const Token& token : example.tokens) {
            Site& site = sites[token.site];
            const Value value = example.value(token);
            if (site.examples.size() < 500) site.examples.push_back(value);
            for (char letter : value.text)
                if (!has(site.example_letters, letter) && letter >= ' ' && letter <= '~')
                    site.example_letters += letter;
            std::sort(site.example_letters.begin(), site.example_letters.end());
        }
        examples_.push_back(std::move(example));
    }

    Recipe read_recipe() {
        Recipe recipe;
        in_(recipe.seed, recipe.size, recipe.spread, recipe.shape, recipe.is_exact,
            recipe.uses_methods, recipe.most_bytes, recipe.rounds, recipe.goals, recipe.numbers,
            recipe.words, recipe.styles);
        return recipe;
    }

    void serve_limit() {
        Site& site = sites.at(in_.number());
        site.is_limited = true;
        site.rules.range.greatest = in_.number();
    }

    void serve_learn() {
        Learner(examples_).run();
        reply_with_sites();
    }

    void serve_draw() {
        const Recipe recipe = read_recipe();
        reply_with_input(draw(recipe, Budget(in_.number())), false);
    }

    void serve_grow() {
        const Recipe recipe = read_recipe();
        const Growth growth(recipe, in_.number());
        reply_with_input(growth.best(), growth.is_at_bounds());
    }

    // Replays the base without some tokens, with some twice, and with other values for some.
    void serve_edit() {
        std::vector<Int> removed, repeated, changed;  // the first two hold both ends of each range
        std::vector<std::string> texts;
        int repairs;
        Recipe recipe;
        in_(removed, repeated, changed, texts, repairs, recipe.seed, recipe.most_bytes);
        recipe.size = 1;
        if (!recipe.most_bytes) recipe.most_bytes = 2 * base_.text.size() + 100;
        std::vector<std::optional<Value>> values;
        for (const Token& token : base_.tokens) values.push_back(base_.value(token));
        for (size_t at = 0; at < changed.size(); at++)
            values.at(changed[at]) = Value{std::strtoll(texts[at].c_str(), nullptr, 10), texts[at]};
        for (size_t at = 0; at < removed.size(); at += 2)
            for (Int index = removed[at]; index < removed[at + 1]; index++)
                values.at(index).reset();
        std::vector<size_t> kept(sites.size());
        const auto pin = [&](const Token& token, Value value) {
            recipe.pins.at(token.site, kept[token.site]++) = std::move(value);
        };
        for (Int index = 0; index < Int(values.size()); index++) {
            if (values[index]) pin(base_.tokens[index], std::move(*values[index]));
            for (size_t at = 0; at < repeated.size(); at += 2)
                for (Int copy = repeated[at]; repeated[at + 1] == index + 1 && copy <= index; copy++)
                    pin(base_.tokens[copy], base_.value(base_.tokens[copy]));
        }
        reply_with_input(repaired(recipe, repairs, Budget(200'000), true), false);
    }
};

void start(int argc, char** argv) {
    if (run) return;
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    argument_count = argc;
    arguments = argv;
    Server().serve();
    std::_Exit(0);
}

}  // namespace judge
