/* A job object limits the memory. A timer watches the time, since a job's own limit is checked only now and then, and
 * knows nothing of a program that only waits. */
#include "platform/program/confinement.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdio.h>

#include "platform/windows/spawn.h"

enum { PATIENCE = 20 }; /* seconds on the clock for each second of CPU time */
enum { WATCH_MILLISECONDS = 100, TICKS_A_SECOND = 10000000, BYTES_AT_START = 16 << 20 };

static HANDLE job;
static atomic_uint_least64_t allowed_ticks = UINT64_MAX, deadline = UINT64_MAX; /* of 100 ns; on GetTickCount64 */

static uint64_t ticks_of(FILETIME time) {
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

static void CALLBACK end_if_out_of_time(void *context, BOOLEAN is_due) {
    (void)context;
    (void)is_due;
    FILETIME created, ended, in_kernel = {0}, in_program = {0};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &in_kernel, &in_program);
    if (ticks_of(in_kernel) + ticks_of(in_program) > allowed_ticks || GetTickCount64() > deadline) {
        TerminateProcess(GetCurrentProcess(), GAIT_STATUS_OUT_OF_TIME);
    }
}

static LONG WINAPI end_without_a_dialog(EXCEPTION_POINTERS *exception) {
    return TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
}

void gait_confine_program(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_without_a_dialog);
    job = CreateJobObjectW(NULL, NULL);
    AssignProcessToJobObject(job, GetCurrentProcess());
    HANDLE timer;
    CreateTimerQueueTimer(&timer, NULL, end_if_out_of_time, NULL, WATCH_MILLISECONDS, WATCH_MILLISECONDS,
                          WT_EXECUTEINTIMERTHREAD);
}

void gait_set_allowance(size_t bytes, uint32_t seconds) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY,
        .ProcessMemoryLimit = BYTES_AT_START + bytes,
    };
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    allowed_ticks = (uint64_t)seconds * TICKS_A_SECOND;
    deadline = GetTickCount64() + (uint64_t)seconds * PATIENCE * 1000;
}
