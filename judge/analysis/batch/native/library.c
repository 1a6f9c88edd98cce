// Counts the work of the library's functions that are not compiled with the program, from their
// arguments and results. counting.py has the linker send the program's calls to each one here.
#define _GNU_SOURCE
#include "counting.h"

#include <stddef.h>

#define COUNTED(Result, name, parameters, arguments, bytes) \
    __attribute__((weak)) Result __real_##name parameters;  \
    Result __wrap_##name parameters {                       \
        Result result = __real_##name arguments;            \
        judge_count_bytes(FRAME, bytes);                    \
        return result;                                      \
    }

typedef const char *Text;

size_t __real_strlen(Text);

static size_t common_start(Text a, Text b, size_t most, int ends_at_zero) {
    size_t at = 0;
    while (at < most && a[at] == b[at] && (a[at] || !ends_at_zero)) at++;
    return at;
}

static size_t searched(Text text, Text found) { return found ? found - text : __real_strlen(text); }

COUNTED(void *, memcpy, (void *to, Text from, size_t n), (to, from, n), n)
COUNTED(void *, memmove, (void *to, Text from, size_t n), (to, from, n), n)
COUNTED(void *, memset, (void *to, int byte, size_t n), (to, byte, n), n)
COUNTED(Text, memchr, (Text in, int byte, size_t n), (in, byte, n), result ? result - in : n)
COUNTED(int, memcmp, (Text a, Text b, size_t n), (a, b, n), result ? common_start(a, b, n, 0) : n)
COUNTED(size_t, strlen, (Text text), (text), result)
COUNTED(Text, strcpy, (char *to, Text from), (to, from), __real_strlen(to))
COUNTED(Text, strncpy, (char *to, Text from, size_t n), (to, from, n), n)
COUNTED(Text, strcat, (char *to, Text from), (to, from), __real_strlen(to))
COUNTED(int, strcmp, (Text a, Text b), (a, b), common_start(a, b, SIZE_MAX, 1))
COUNTED(int, strncmp, (Text a, Text b, size_t n), (a, b, n), common_start(a, b, n, 1))
COUNTED(Text, strchr, (Text in, int byte), (in, byte), searched(in, result))
COUNTED(Text, strstr, (Text in, Text part), (in, part), searched(in, result))
// This is `std::_Hash_bytes`, which hashes strings.
COUNTED(size_t, _ZSt11_Hash_bytesPKvmm, (Text text, size_t n, size_t seed), (text, n, seed), n)

void __real_qsort(void *, size_t, size_t, void *);

void __wrap_qsort(void *items, size_t count, size_t size, void *compare) {
    for (size_t part = count; part > 1; part /= 2) judge_count_rounds(FRAME, count);
    __real_qsort(items, count, size, compare);
}
