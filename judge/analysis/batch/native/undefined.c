// The functions that the undefined-behaviour checks call when one fails. They replace the
// sanitizer's own library, which makes each fork slower. GCC and clang pass the same structures.
#include "coverage.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct location {
    const char *file;
    uint32_t line, column;
};

struct type {
    uint16_t kind;
    uint16_t info;  // of an integer: twice the logarithm of its bits, plus 1 if it has a sign
    char name[];  // in quotes
};

struct check {
    struct location location;
    const struct type *types[2];  // as many as the kind of check has
};

typedef uintptr_t Value;  // or its address, if it is wider than this

// JUDGE_OWN_FILES has a line for each of the user's files: `NAME IN THE BUILD<tab>USER'S NAME`.
static const char *users_name(const char *file) {
    if (!strncmp(file, "./", 2)) file += 2;
    size_t length = strlen(file);
    const char *line = getenv("JUDGE_OWN_FILES");
    for (; line && *line; line = strchr(line, '\n') + 1) {
        if (!strncmp(line, file, length) && line[length] == '\t') return line + length + 1;
    }
    return NULL;
}

__attribute__((format(printf, 2, 3))) static void report(struct check *check, const char *format,
                                                         ...) {
    if (!judge_trace || judge_trace->undefined[0] || !check->location.file) return;
    const char *name = users_name(check->location.file);
    if (!name) return;
    char what[200];
    va_list values;
    va_start(values, format);
    vsnprintf(what, sizeof what, format, values);
    va_end(values);
    for (char *at = what; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\') *at = '?';  // for JSON
    }
    snprintf(judge_trace->undefined, UNDEFINED_BYTES, "%.*s:%u: %s", (int)strcspn(name, "\n"), name,
             check->location.line, what);
}

struct digits {
    char text[24];
};

static struct digits number(const struct type *type, Value value) {
    struct digits digits = {"a wide number"};
    unsigned bits = 1u << (type->info >> 1);
    if (bits > 8 * sizeof value) return digits;
    long long with_sign = (long long)((uint64_t)value << (64 - bits)) >> (64 - bits);
    if (type->info & 1) {
        sprintf(digits.text, "%lld", with_sign);
    } else {
        sprintf(digits.text, "%llu", (unsigned long long)value);
    }
    return digits;
}

static void overflow(struct check *check, Value left, char operator, Value right) {
    if (judge_trace && judge_trace->undefined[0]) return;  // a hash may overflow at every step
    const struct type *type = check->types[0];
    report(check, "signed integer overflow: %s %c %s does not fit in %s", number(type, left).text,
           operator, number(type, right).text, type->name);
}

void __ubsan_handle_add_overflow(void *check, Value left, Value right) {
    overflow(check, left, '+', right);
}

void __ubsan_handle_sub_overflow(void *check, Value left, Value right) {
    overflow(check, left, '-', right);
}

void __ubsan_handle_mul_overflow(void *check, Value left, Value right) {
    overflow(check, left, '*', right);
}

void __ubsan_handle_negate_overflow(void *check, Value value) { overflow(check, 0, '-', value); }

void __ubsan_handle_divrem_overflow(void *check, Value left, Value right) {
    if (right) {
        overflow(check, left, '/', right);
    } else {
        report(check, "division by zero");
    }
}

void __ubsan_handle_shift_out_of_bounds(struct check *check, Value left, Value right) {
    report(check, "shift of %s by %s is out of range for %s", number(check->types[0], left).text,
           number(check->types[1], right).text, check->types[0]->name);
}

void __ubsan_handle_out_of_bounds(struct check *check, Value index) {
    report(check, "index %s is out of bounds for %s", number(check->types[1], index).text,
           check->types[0]->name);
}

// No code follows this call, so the run cannot go on.
void __ubsan_handle_missing_return(struct check *check) {
    report(check, "the function ended without returning a value");
    _exit(1);
}
