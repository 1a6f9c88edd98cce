// The functions that -fsanitize-coverage=trace-pc,trace-cmp makes a program call.
#define _GNU_SOURCE
#include "coverage.h"

#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <sys/mman.h>

enum { NOT_REACHED = 0, IGNORED = UINT16_MAX };

struct trace *judge_trace;
static uint16_t *site_numbers;  // by place, counted from 1
static uintptr_t code_bytes;  // 0 until tracing starts

#define CALLER ((uintptr_t)__builtin_return_address(0) - (uintptr_t)__executable_start)

static int starts_with(const char *text, const char *start) {
    while (*start && *text == *start) text++, start++;
    return !*start;
}

// Says whether a mangled name is in `std`, in `__gnu_cxx` or in our harness.
static int is_library(const char *name) {
    if (!starts_with(name, "_Z")) return 0;
    name += 2;
    while (*name == 'Z' || *name == 'N' || *name == 'K') name++;  // local, nested, const
    return *name == 'S' || starts_with(name, "9__gnu_cxx") || starts_with(name, "13judge_harness");
}

// Templates are compiled with the program. Their steps count, but their branches are only noise.
static void ignore_library_functions(void) {
    long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/exe", O_RDONLY);
    long size = syscall(SYS_lseek, file, 0L, SEEK_END);
    char *image = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    syscall(SYS_close, file);
    if (image == MAP_FAILED) return;
    ElfW(Ehdr) *header = (void *)image;
    ElfW(Shdr) *sections = (void *)(image + header->e_shoff);
    uintptr_t start = header->e_type == ET_EXEC ? (uintptr_t)__executable_start : 0;
    for (ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB) continue;
        const char *names = image + sections[table->sh_link].sh_offset;
        ElfW(Sym) *symbol = (void *)(image + table->sh_offset);
        for (ElfW(Sym) *end = symbol + table->sh_size / sizeof *symbol; symbol < end; symbol++) {
            uintptr_t first = symbol->st_value - start, last = first + symbol->st_size;
            if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || last >= code_bytes) continue;
            if (first >= last || !is_library(names + symbol->st_name)) continue;
            for (uintptr_t at = first / CALL_BYTES + 1; at <= last / CALL_BYTES; at++) {
                site_numbers[at] = IGNORED;
            }
        }
    }
    munmap(image, size);
}

void judge_start(uint64_t most_steps, int wants_memory) {
    uintptr_t bytes = __etext - __executable_start;
    judge_trace = judge_allocate(sizeof *judge_trace, MAP_SHARED);
    judge_trace->most_steps = most_steps;
    site_numbers = judge_allocate((bytes / CALL_BYTES + 1) * sizeof *site_numbers, MAP_SHARED);
    code_bytes = bytes;
    ignore_library_functions();
}

// Sites are numbered as they are reached, so the driver has only a short list to scan.
static inline struct site *site_at(uintptr_t place) {
    uint16_t *number = &site_numbers[place / CALL_BYTES];
    if (*number == NOT_REACHED) {
        uint32_t count = __atomic_add_fetch(&judge_trace->site_count, 1, __ATOMIC_RELAXED);
        if (count <= MOST_SITES) judge_trace->sites[count - 1].place = place;
        *number = count <= MOST_SITES ? count : IGNORED;
    }
    return *number == IGNORED ? NULL : &judge_trace->sites[*number - 1];
}

void __sanitizer_cov_trace_pc(void) {
    if (CALLER >= code_bytes) return;
    if (++judge_trace->steps > judge_trace->most_steps) _exit(1);
    struct site *site = site_at(CALLER);
    if (site) site->times_taken++;
}

static inline void compare(uintptr_t place, int64_t left, int64_t right) {
    struct site *site = place < code_bytes ? site_at(place) : NULL;
    if (!site) return;
    uint64_t closest = distance_between(site->left, site->right);
    if (site->was_compared && distance_between(left, right) >= closest) return;
    site->was_compared = site->came_closer = 1;
    site->left = left;
    site->right = right;
}

// The compiler does not say whether the values have a sign. Most do, except for bytes.
#define COMPARISONS_OF(bytes, Given, Meant)                            \
    void __sanitizer_cov_trace_cmp##bytes(Given left, Given right) {   \
        compare(CALLER, (Meant)left, (Meant)right);                    \
    }                                                                  \
    void __sanitizer_cov_trace_const_cmp##bytes(Given constant, Given value) { \
        compare(CALLER, (Meant)value, (Meant)constant);                \
    }

COMPARISONS_OF(1, uint8_t, uint8_t)
COMPARISONS_OF(2, uint16_t, int16_t)
COMPARISONS_OF(4, uint32_t, int32_t)
COMPARISONS_OF(8, uint64_t, int64_t)

// `cases` holds their number, their size in bits, and then their values.
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
    for (uint64_t at = 0; at < cases[0]; at++) compare(CALLER, value, cases[2 + at]);
}

// GCC calls these too, but a `Comparison` holds no fractions.
void __sanitizer_cov_trace_cmpf(float left, float right) {}
void __sanitizer_cov_trace_cmpd(double left, double right) {}

static void add_branch(struct site *site) {
    if (!site->times_taken) return;
    int count_class = 32 - __builtin_clz(site->times_taken);
    if (count_class == COUNT_CLASSES) count_class--;
    site->times_taken = 0;
    if (site->classes_seen >> count_class & 1) return;
    site->classes_seen |= 1u << count_class;
    judge_add("%s%" PRIu64, judge_separator(), (uint64_t)site->place * COUNT_CLASSES + count_class);
}

static void add_comparison(struct site *site) {
    if (!site->came_closer) return;
    site->came_closer = 0;
    judge_add("%s[%" PRIu32 ",%" PRIu64 ",%" PRId64 ",%" PRId64 "]", judge_separator(),
              site->place, distance_between(site->left, site->right), site->left, site->right);
}

int judge_was_stopped(int has_more_output) {
    return has_more_output || judge_trace->steps > judge_trace->most_steps;
}

void judge_report(void) {
    struct trace *trace = judge_trace;
    uint32_t sites = trace->site_count < MOST_SITES ? trace->site_count : MOST_SITES;
    judge_add(",\"steps\":%" PRIu64 ",\"branches\":[", trace->steps);
    for (uint32_t at = 0; at < sites; at++) add_branch(&trace->sites[at]);
    judge_add("],\"comparisons\":[");
    for (uint32_t at = 0; at < sites; at++) add_comparison(&trace->sites[at]);
    judge_add("],\"undefined\":\"%.*s\"", UNDEFINED_BYTES, trace->undefined);
    trace->steps = trace->undefined[0] = 0;
}
