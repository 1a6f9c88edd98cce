// Measures the heap, the stack and the static arrays that a solution uses.
#define _GNU_SOURCE
#include "counting.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

extern char __bss_start[], _end[];  // from the linker

struct usage *judge_usage;
static bool is_wanted, is_paused;
static int64_t static_bytes_at_start;

// The linker's --wrap sends the program's calls here. Those inside the C library, as for the
// buffers of its streams, do not come.
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
void __real_free(void *);

static void *note(struct frame *frame, void *block, int sign) {
    if (!is_wanted || is_paused) return block;
    struct usage *usage = judge_usage;
    int64_t bytes = sign * (int64_t)malloc_usable_size(block);
    if (!judge_is_for_solution(frame)) {
        if (bytes < 0) usage->freed_after_bytes -= bytes;
    } else if ((usage->heap_bytes += bytes) > usage->peak_heap_bytes) {
        usage->peak_heap_bytes = usage->heap_bytes;
    }
    return block;
}

void *__wrap_malloc(size_t bytes) { return note(FRAME, __real_malloc(bytes), 1); }

void *__wrap_calloc(size_t count, size_t bytes) {
    judge_count_bytes(FRAME, count * bytes);
    return note(FRAME, __real_calloc(count, bytes), 1);
}

void *__wrap_realloc(void *block, size_t bytes) {
    return note(FRAME, __real_realloc(note(FRAME, block, -1), bytes), 1);
}

void __wrap_free(void *block) { __real_free(note(FRAME, block, -1)); }

// The other forms of `new` and `delete` call these two. A program may replace them with its own.
__attribute__((weak)) void *judge_new(size_t) __asm__("_Znwm");
__attribute__((weak)) void judge_delete(void *) __asm__("_ZdlPv");

void *judge_new(size_t bytes) {
    void *block = __real_malloc(bytes ? bytes : 1);
    if (!block) abort();
    return note(FRAME, block, 1);
}

void judge_delete(void *block) { __real_free(note(FRAME, block, -1)); }

// It makes the buffers of `cin` and `cout`.
__attribute__((weak)) bool __real__ZNSt8ios_base15sync_with_stdioEb(bool);

bool __wrap__ZNSt8ios_base15sync_with_stdioEb(bool is_on) {
    is_paused = true;
    bool was_on = __real__ZNSt8ios_base15sync_with_stdioEb(is_on);
    is_paused = false;
    return was_on;
}

// We count the words that are no longer zero. Whole pages would make the corner of a large
// table seem to grow with its rows alone.
static int64_t used_static_bytes(void) {
    uintptr_t page_bytes = getpagesize(), start = (uintptr_t)__bss_start / page_bytes * page_bytes;
    uintptr_t pages = ((uintptr_t)_end - start + page_bytes - 1) / page_bytes;
    unsigned char *is_resident = judge_allocate(pages + 1, MAP_PRIVATE);
    syscall(SYS_mincore, start, pages * page_bytes, is_resident);
    int64_t words = 0;
    for (uintptr_t page = 0; page < pages; page++) {
        if (!(is_resident[page] & 1)) continue;
        const uint64_t *word = (void *)(start + page * page_bytes);
        for (uintptr_t at = 0; at < page_bytes / sizeof *word; at++) words += word[at] != 0;
    }
    return words * sizeof(uint64_t);
}

// It comes just after the driver's constructor, and so runs in each fork.
__attribute__((constructor(102))) static void note_start(void) {
    if (is_wanted) static_bytes_at_start = used_static_bytes();
}

__attribute__((destructor)) static void note_static_arrays(void) {
    if (is_wanted) judge_usage->static_bytes = used_static_bytes() - static_bytes_at_start;
}

void judge_start_memory(void) { is_wanted = true; }

// The answer is what the solution left on the heap, as far as the harness then freed it.
void judge_report_memory(void) {
    struct usage used = *judge_usage;
    *judge_usage = (struct usage){0};
    if (!is_wanted) return;
    int64_t left = used.heap_bytes > 0 ? used.heap_bytes : 0;
    judge_add(",\"memory_bytes\":%" PRId64 ",\"answer_bytes\":%" PRId64,
              used.peak_heap_bytes + used.stack_bytes + used.static_bytes,
              left < used.freed_after_bytes ? left : used.freed_after_bytes);
}
