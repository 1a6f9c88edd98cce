// What a run tells the search.
#pragma once

#include "driver.h"

enum { COUNT_CLASSES = 32, MOST_SITES = 1 << 15, UNDEFINED_BYTES = 2048 };

// A branch or a comparison in the program's own code, which some run of the batch has reached.
struct site {
    uint32_t place;  // its distance from the start of the program
    uint32_t classes_seen;  // a bit for each class of count that a reply has had
    uint32_t times_taken;  // in this run
    uint8_t was_compared;
    uint8_t came_closer;  // in this run
    int64_t left, right;  // the closest values so far
};

// It is in shared memory, so that a run which crashes still reports.
struct trace {
    uint64_t steps, most_steps;
    uint32_t site_count;
    char undefined[UNDEFINED_BYTES];  // escaped for JSON
    struct site sites[MOST_SITES];
};

extern struct trace *judge_trace;

static inline uint64_t distance_between(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - left : (uint64_t)left - right;
}
