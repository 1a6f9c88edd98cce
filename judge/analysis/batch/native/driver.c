// Forks the program once for each input, before any of the program's own code has run.
// The driver reads and writes through no stream, so each fork finds them as a new process would.
#define _GNU_SOURCE
#include "driver.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

enum {
    REPLIES = 100,  // the descriptor
    WALL_TIME_FACTOR = 4,  // for a program that sleeps. Less would stop runs on a busy machine
    REPLY_LINE_BYTES = 16 << 20,
};

static uint64_t most_milliseconds, most_output_bytes;
static char *request, *request_end;
static char *reply, *reply_end;

// The constructor and the destructor of `std::ios_base::Init`. A C program has neither.
extern void construct_init(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void destroy_init(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static long checked(long result) {
    if (result < 0) _exit(1);
    return result;
}

void *judge_allocate(uint64_t bytes, int sharing) {
    int flags = sharing | MAP_ANONYMOUS;
    return (void *)checked((long)mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0));
}

// Forks do not get this memory, so they neither copy it nor write over it.
static char *allocate_own(uint64_t bytes) {
    char *memory = judge_allocate(bytes, MAP_PRIVATE);
    madvise(memory, bytes, MADV_DONTFORK);
    return memory;
}

static void read_request(void) {
    long size = checked(syscall(SYS_lseek, 0, 0L, SEEK_END));
    request = allocate_own(size + 1);
    request_end = request + checked(syscall(SYS_pread64, 0, request, size, 0L));
}

static uint64_t next_number(void) {
    uint64_t number = strtoull(request, &request, 10);
    request++;
    return number;
}

static void open_as(int descriptor, const char *path, int flags) {
    long opened = checked(syscall(SYS_openat, AT_FDCWD, path, flags, 0600));
    checked(syscall(SYS_dup3, opened, descriptor, 0));
    syscall(SYS_close, opened);
}

static void open_streams(void) {
    checked(syscall(SYS_dup3, 1, REPLIES, 0));
    open_as(0, ".judge-input", O_RDWR | O_CREAT);
    open_as(1, ".judge-output", O_RDWR | O_CREAT);
    open_as(2, "/dev/null", O_WRONLY);
}

// The first `Init` makes them for good. Ours must not stay, since the last to go flushes `cout`.
static void make_cin_and_cout(void) {
    char init;
    if (!construct_init || !destroy_init) return;
    construct_init(&init);
    destroy_init(&init);
}

static void give_next_input(void) {
    uint64_t length = next_number();
    checked(syscall(SYS_pwrite64, 0, request, length, 0L));
    checked(syscall(SYS_ftruncate, 0, length));
    request += length;
    syscall(SYS_lseek, 0, 0L, SEEK_SET);
    // Emptying the output would be slow. Its position tells how much of it a run has written.
    syscall(SYS_lseek, 1, 0L, SEEK_SET);
}

static void start_timer(int kind, uint64_t milliseconds) {
    struct itimerval timer = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    syscall(SYS_setitimer, kind, &timer, NULL);
}

static void limit_this_run(void) {
    struct rlimit output = {most_output_bytes + 1, most_output_bytes + 1};
    setrlimit(RLIMIT_FSIZE, &output);
    start_timer(ITIMER_PROF, most_milliseconds);
    start_timer(ITIMER_REAL, WALL_TIME_FACTOR * most_milliseconds);
    syscall(SYS_close, REPLIES);
}

// A process that the run left could disturb the next. The driver ends, and the runner kills it.
static int wait_for(pid_t run) {
    int status;
    checked(syscall(SYS_wait4, run, &status, 0, NULL));
    if (syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0) _exit(1);
    return status;
}

static const char *ending_of(int status, int has_more_output) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    int is_late = signal == SIGPROF || signal == SIGALRM;
    if (is_late || judge_was_stopped(has_more_output)) return "stopped";
    return status ? "crashed" : "returned";
}

void judge_add(const char *format, ...) {
    va_list values;
    va_start(values, format);
    reply_end += vsprintf(reply_end, format, values);
    va_end(values);
}

const char *judge_separator(void) { return reply_end[-1] == '[' || reply_end[-1] == '{' ? "" : ","; }

static void send_reply(int status) {
    uint64_t written = checked(syscall(SYS_lseek, 1, 0L, SEEK_CUR));
    uint64_t length = written < most_output_bytes ? written : most_output_bytes;
    reply_end = reply;
    const char *ending = ending_of(status, written > length);
    judge_add("{\"ending\":\"%s\",\"length\":%" PRIu64, ending, length);
    judge_report();
    judge_add("}\n");
    checked(syscall(SYS_pread64, 1, reply_end, length, 0L));
    checked(syscall(SYS_write, REPLIES, reply, reply_end - reply + length));
}

// Only a fork returns from here. It goes on to the program's constructors and its `main`.
__attribute__((constructor(101))) static void serve(void) {
    read_request();
    uint64_t most_steps = next_number();
    most_milliseconds = next_number();
    most_output_bytes = next_number();
    int wants_memory = request[-1] == ' ' && next_number();
    reply = allocate_own(REPLY_LINE_BYTES + most_output_bytes);
    open_streams();
    make_cin_and_cout();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    judge_start(most_steps ? most_steps : UINT64_MAX, wants_memory);
    while (request < request_end) {
        give_next_input();
        pid_t run = checked(fork());
        if (!run) {
            limit_this_run();
            return;
        }
        send_reply(wait_for(run));
    }
    _exit(0);
}
