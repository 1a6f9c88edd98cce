// Counts the blocks of a program's own code, and the work that the library does for each call.
#define _GNU_SOURCE
#include "counting.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

// The kinds of code, as `Kind` in listing.py has them.
enum { OUTSIDE, LIBRARY, LIBRARY_LOOP, AMORTISED, SORT, HARNESS, OWN, OWN_IO };
// What other work takes, in steps.
enum { IO_STEPS = 20, ROUND_STEPS = 4, BYTES_A_STEP = 64 };

// Both arrays have an item for each call in the program: to our hook, or into the library.
static uint64_t *times, *bytes_handled;
static struct totals {
    uint64_t steps[2];  // the harness's, then the solution's
} *totals;

static uint8_t *kinds;  // by distance from the start of the program
static uintptr_t code_bytes;  // 0 until counting starts
static uint64_t most_steps, most_stack_bytes;
static uintptr_t stack_start;
static int in_solution;  // whether the last block outside the library was the solution's

static inline uintptr_t place_of(struct frame *frame) {
    return frame->returns_to - (uintptr_t)__executable_start;
}

static inline int kind_at(uintptr_t place) { return place < code_bytes ? kinds[place] : OUTSIDE; }

// JUDGE_CODE has `START END KIND` for each stretch of code. A later one covers an earlier one.
static void read_kinds(void) {
    char *text = getenv("JUDGE_CODE");
    while (text && *text) {
        uintptr_t start = strtoull(text, &text, 16), end = strtoull(text, &text, 16);
        int kind = strtoull(text, &text, 16);
        for (; start < end; start++) kinds[start - (uintptr_t)__executable_start] = kind;
    }
}

void judge_start(uint64_t steps, int wants_memory) {
    uintptr_t bytes = __etext - __executable_start;
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    most_stack_bytes = stack.rlim_cur;
    stack_start = (uintptr_t)FRAME;
    most_steps = steps;
    times = judge_allocate((bytes / CALL_BYTES + 1) * sizeof *times, MAP_SHARED);
    bytes_handled = judge_allocate((bytes / CALL_BYTES + 1) * sizeof *bytes_handled, MAP_SHARED);
    totals = judge_allocate(sizeof *totals, MAP_SHARED);
    judge_usage = judge_allocate(sizeof *judge_usage, MAP_SHARED);
    kinds = judge_allocate(bytes, MAP_PRIVATE);
    read_kinds();
    code_bytes = bytes;
    signal(SIGXFSZ, SIG_IGN);  // output past the limit is lost, and the run goes on
    if (wants_memory) judge_start_memory();
}

static inline void spend(uint64_t steps) {
    if ((totals->steps[in_solution] += steps) > most_steps && in_solution) _exit(1);
}

// Returns the place of the nearest call from code that is of `least_kind` or a later one. Code
// from outside may have no frame pointer, so the walk ends there too.
static inline uintptr_t caller_of(struct frame *frame, int least_kind) {
    for (;; frame = frame->caller) {
        int kind = kind_at(place_of(frame));
        if (kind == OUTSIDE || kind >= least_kind) return place_of(frame);
    }
}

static inline void charge(uint64_t *counts, struct frame *frame, uint64_t amount) {
    uintptr_t place = caller_of(frame, AMORTISED);
    if (kind_at(place) >= OWN) counts[place / CALL_BYTES] += amount;
}

void judge_count_bytes(struct frame *frame, uint64_t bytes) {
    if (!code_bytes) return;
    charge(bytes_handled, frame, bytes);
    spend(bytes / BYTES_A_STEP);
}

void judge_count_rounds(struct frame *frame, uint64_t rounds) {
    if (!code_bytes) return;
    charge(times, frame, rounds);
    spend(rounds * ROUND_STEPS);
}

// This replaces `std::__lg`, under its name before GCC 13 and since. `std::sort` calls it once,
// with the number of items. Its true rounds depend on luck with pivots, so we count n log n.
long judge_log(long n) __asm__("_ZSt4__lgl");
long judge_log_template(long n) __asm__("_ZSt4__lgIlET_S0_") __attribute__((alias("_ZSt4__lgl")));

long judge_log(long n) {
    long log = 63 - __builtin_clzl(n);
    if (kind_at(place_of(FRAME)) == SORT) {
        // The line between two powers of two is close to the curve.
        charge(times, FRAME->caller, n * (log + 2) - (2L << log));
    }
    return log;
}

int judge_is_for_solution(struct frame *frame) {
    int kind = kind_at(caller_of(frame, HARNESS));
    return kind == OUTSIDE ? in_solution : kind >= OWN;
}

static inline void note_depth(struct frame *frame) {
    uint64_t depth = stack_start - (uintptr_t)frame;  // another thread's stack is too far away
    if (depth > judge_usage->stack_bytes && depth < most_stack_bytes) {
        judge_usage->stack_bytes = depth;
    }
}

static inline void count_own_block(struct frame *frame, uint64_t steps) {
    note_depth(frame);
    judge_usage->freed_after_bytes = 0;
    in_solution = 1;
    times[place_of(frame) / CALL_BYTES]++;
    spend(steps);
}

// The compiler calls it at the start of each block. Only the library's loops count as its work,
// since an ordinary build leaves little of the rest.
void __sanitizer_cov_trace_pc(void) {
    int kind = kind_at(place_of(FRAME));
    if (kind >= OWN) {
        count_own_block(FRAME, kind == OWN_IO ? IO_STEPS : 1);
    } else if (kind == LIBRARY_LOOP) {
        if (in_solution) note_depth(FRAME);  // as `sort` recurses
        judge_count_rounds(FRAME, 1);
    } else if (kind != OUTSIDE) {
        if (kind == HARNESS) in_solution = 0;
        spend(1);
    }
}

int judge_was_stopped(int has_more_output) { return totals->steps[1] > most_steps; }

// A key is a letter, and the address after a call divided by CALL_BYTES.
static void add_counts(char letter, uint64_t *counts, uint64_t unit) {
    uintptr_t first = (uintptr_t)__executable_start / CALL_BYTES;
    for (uintptr_t at = 0; at <= code_bytes / CALL_BYTES; at++) {
        if (!counts[at]) continue;
        uint64_t count = (counts[at] + unit - 1) / unit;
        judge_add("%s\"%c%" PRIuPTR "\":%" PRIu64, judge_separator(), letter, first + at, count);
        counts[at] = 0;
    }
}

void judge_report(void) {
    judge_add(",\"spent_steps\":%" PRIu64 ",\"counts\":{", totals->steps[0] + totals->steps[1]);
    add_counts('t', times, 1);
    add_counts('w', bytes_handled, sizeof(uint64_t));
    judge_add("}");
    judge_report_memory();
    *totals = (struct totals){0};
}
