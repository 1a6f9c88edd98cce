// Goes with driver.c where nothing is measured. It reports each run's exit status, or -1 for none.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>

#include "driver.h"

static int *exit_status;

// It is registered before the program's own handlers and destructors, so it runs after them.
static void keep_status(int status, void *unused) { *exit_status = status & 255; }

void judge_start(uint64_t most_steps, int wants_memory) {
    exit_status = judge_allocate(sizeof *exit_status, MAP_SHARED);
    *exit_status = -1;
    on_exit(keep_status, NULL);
}

int judge_was_stopped(int has_more_output) { return has_more_output; }

void judge_report(void) {
    judge_add(",\"status\":%d", *exit_status);
    *exit_status = -1;
}
