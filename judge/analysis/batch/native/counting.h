// What the files that count a program's work share.
#pragma once

#include "driver.h"

#define FRAME ((struct frame *)__builtin_frame_address(0))

// As x86-64 and AArch64 lay it out, in code that keeps its frame pointer.
struct frame {
    struct frame *caller;
    uintptr_t returns_to;
};

// It is in shared memory, so that a run which crashes still reports.
struct usage {
    int64_t heap_bytes, stack_bytes, static_bytes;
    int64_t peak_heap_bytes;
    int64_t freed_after_bytes;  // by the harness, since the solution's last step
};

extern struct usage *judge_usage;

// In counting.c. Each takes the frame of the function that calls it.
void judge_count_bytes(struct frame *frame, uint64_t bytes);
void judge_count_rounds(struct frame *frame, uint64_t rounds);
int judge_is_for_solution(struct frame *frame);

// In memory.c.
void judge_start_memory(void);
void judge_report_memory(void);
