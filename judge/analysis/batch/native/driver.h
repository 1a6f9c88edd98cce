// What the driver's files share. Its names start with `judge_`, so that none is the program's too.
#pragma once

#include <stdint.h>

// A C program may have a `read` or a `kill` of its own, so we call the kernel by number.
#include <sys/syscall.h>
#include <unistd.h>

enum { CALL_BYTES = 4 };  // no two calls are closer than this

extern const char __executable_start[], __etext[];  // from the linker

// In driver.c.
void *judge_allocate(uint64_t bytes, int sharing);  // it ends the driver if there is no memory
__attribute__((format(printf, 1, 2))) void judge_add(const char *format, ...);  // to the reply
const char *judge_separator(void);  // what goes before the next item of a list or an object

// In coverage.c for the search, or else in counting.c.
void judge_start(uint64_t most_steps, int wants_memory);
int judge_was_stopped(int has_more_output);
void judge_report(void);  // adds its fields to the reply, and clears them for the next run
