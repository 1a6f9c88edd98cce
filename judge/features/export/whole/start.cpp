// Reads a case, calls the function at the end of this file, and prints its result.
#include <cstdio>
#include <string>

namespace judge_whole {

long long number(const std::string& text) { return std::stoll(text); }

std::string rest() {
    std::string text;
    for (int letter; (letter = getchar()) != EOF;) text += letter;
    return text;
}

std::string read(long long rows, long long columns, const std::string& kinds) {
    std::string text;
    if (rows >= 0 || columns >= 0) {
        for (long long at = 0; at < (rows >= 0 ? rows : columns); at++) {
            if (at) text += ',';
            text += rows >= 0 ? read(-1, columns, kinds) : read(-1, -1, {kinds[at % kinds.size()]});
        }
        return '[' + text + ']';
    }
    int letter = getchar();
    while (letter != EOF && letter <= ' ') letter = getchar();
    for (; letter > ' '; letter = getchar()) {
        if (letter == '"' || letter == '\\') text += '\\';
        text += letter;
    }
    return kinds == "s" ? '"' + text + '"' : text;
}

std::string arguments() {
    return rest();
}

size_t fill(char* buffer, size_t room) {
    static const std::string request = "HEADER" + arguments();
    static size_t given = 0;
    size_t count = request.copy(buffer, room, given);
    given += count;
    return count;
}

}  // namespace judge_whole

// The harness reads the request in place of standard input.
#define fread(buffer, size, count, file) judge_whole::fill(buffer, count)
#include "judge_text.cpp"
#undef fread
#include "judge_main.cpp"
