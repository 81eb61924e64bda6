#include "platform/windows/spawn.h"

#include <string.h>
#include <wchar.h>

enum { LONGEST_COMMAND = 32767, PIPE_BYTES = 1 << 16, STREAM_COUNT = 3 };

static void close_if_open(HANDLE handle) {
    const DWORD problem = GetLastError();
    if (handle) {
        CloseHandle(handle);
    }
    SetLastError(problem);
}

/* The command line --------------------------------------------------------------------------------------------------*/

typedef struct command_line {
    char text[3 * LONGEST_COMMAND]; /* UTF-8 */
    size_t length;                  /* which goes on counting when the text is full */
    wchar_t wide[LONGEST_COMMAND];
} command_line;

static void add_repeated(command_line *line, char character, size_t count) {
    for (; count > 0; count--, line->length++) {
        if (line->length < sizeof line->text) {
            line->text[line->length] = character;
        }
    }
}

/* The C library takes backslashes as they are, except before a quote, where two stand for one. */
static void add_quoted(command_line *line, const char *word) {
    size_t backslashes = 0;
    add_repeated(line, '"', 1);
    for (; *word; word++) {
        add_repeated(line, '\\', *word == '"' ? backslashes + 1 : 0);
        add_repeated(line, *word, 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    add_repeated(line, '\\', backslashes);
    add_repeated(line, '"', 1);
}

static bool write_command(const char *const *words, command_line *line) {
    for (; *words; words++) {
        add_quoted(line, *words);
        add_repeated(line, words[1] ? ' ' : '\0', 1);
    }
    SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return line->length <= sizeof line->text &&
           MultiByteToWideChar(CP_UTF8, 0, line->text, -1, line->wide, LONGEST_COMMAND);
}

/* Programs ----------------------------------------------------------------------------------------------------------*/

/* Windows refuses a list with a gap or a repeat. Returns their count. */
static size_t list_handles(const gait_spawn_def *def, HANDLE *list) {
    HANDLE all[STREAM_COUNT + GAIT_MOST_OTHER_HANDLES] = {def->input, def->output, def->errors};
    memcpy(all + STREAM_COUNT, def->others, sizeof def->others);
    size_t count = 0;
    for (size_t i = 0; i < ARRAYSIZE(all); i++) {
        bool is_new = all[i] != NULL;
        for (size_t earlier = 0; earlier < count; earlier++) {
            is_new = is_new && list[earlier] != all[i];
        }
        list[count] = all[i];
        count += is_new;
    }
    return count;
}

static bool create_suspended(const gait_spawn_def *def, wchar_t *command, PROCESS_INFORMATION *created) {
    HANDLE handles[STREAM_COUNT + GAIT_MOST_OTHER_HANDLES];
    const size_t count = list_handles(def, handles);
    uint64_t attributes[32]; /* one takes 48 bytes */
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = def->input,
                                              .hStdOutput = def->output,
                                              .hStdError = def->errors},
                              .lpAttributeList = (void *)attributes};
    gait_wide_path program;
    if (!gait_widen_path(def->words[0], &program) ||
        !InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        return false;
    }
    wchar_t no_variables[2] = {0};
    const DWORD flags = CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT |
                        (def->is_isolated ? DETACHED_PROCESS : 0);
    const bool ok =
        (count == 0 || UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles,
                                                 count * sizeof *handles, NULL, NULL)) &&
        CreateProcessW(program.text, command, NULL, NULL, count > 0, flags, def->is_isolated ? no_variables : NULL,
                       NULL, &startup.StartupInfo, created);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return ok;
}

/* Should that be refused, the program still runs, and ends when it finds its pipe closed. */
static HANDLE put_in_job(HANDLE process) {
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    if (job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits)) {
        AssignProcessToJobObject(job, process);
    }
    return job;
}

bool gait_spawn(const gait_spawn_def *def, gait_spawned *spawned) {
    command_line *line = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, sizeof *line);
    PROCESS_INFORMATION created;
    SetLastError(ERROR_OUTOFMEMORY);
    const bool ok = line && write_command(def->words, line) && create_suspended(def, line->wide, &created);
    const DWORD problem = GetLastError();
    HeapFree(GetProcessHeap(), 0, line);
    if (!ok) {
        SetLastError(problem);
        return false;
    }
    *spawned = (gait_spawned){created.hProcess, put_in_job(created.hProcess)};
    ResumeThread(created.hThread);
    CloseHandle(created.hThread);
    return true;
}

/* NULL when this process has no such stream. */
static HANDLE inheritable_copy(DWORD stream) {
    HANDLE own = GetStdHandle(stream), self = GetCurrentProcess(), copy;
    const bool is_copied =
        own != INVALID_HANDLE_VALUE && DuplicateHandle(self, own, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return is_copied ? copy : NULL;
}

bool gait_spawn_on_own_streams(gait_spawn_def def, gait_spawned *spawned) {
    def.input = inheritable_copy(STD_INPUT_HANDLE);
    def.output = inheritable_copy(STD_OUTPUT_HANDLE);
    def.errors = inheritable_copy(STD_ERROR_HANDLE);
    const bool ok = gait_spawn(&def, spawned);
    close_if_open(def.input);
    close_if_open(def.output);
    close_if_open(def.errors);
    return ok;
}

DWORD gait_await_spawned(gait_spawned spawned) {
    DWORD status = 0;
    WaitForSingleObject(spawned.process, INFINITE);
    GetExitCodeProcess(spawned.process, &status);
    CloseHandle(spawned.process);
    close_if_open(spawned.job);
    return status;
}

/* Pipes -------------------------------------------------------------------------------------------------------------*/

bool gait_open_pipes(gait_pipe_ends *ours, gait_pipe_ends *theirs) {
    *ours = *theirs = (gait_pipe_ends){0};
    return CreatePipe(&ours->incoming, &theirs->outgoing, NULL, PIPE_BYTES) &&
           CreatePipe(&theirs->incoming, &ours->outgoing, NULL, PIPE_BYTES) &&
           SetHandleInformation(theirs->incoming, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
           SetHandleInformation(theirs->outgoing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
}

void gait_close_pipes(gait_pipe_ends ends) {
    close_if_open(ends.incoming);
    close_if_open(ends.outgoing);
}

static DWORD next_piece(size_t left) {
    return left < PIPE_BYTES ? (DWORD)left : PIPE_BYTES;
}

bool gait_send_all(gait_pipe_ends ends, const void *bytes, size_t size) {
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile(ends.outgoing, (const char *)bytes + done, next_piece(size - done), &count, NULL)) {
            return false;
        }
    }
    return true;
}

bool gait_receive_all(gait_pipe_ends ends, void *bytes, size_t size) {
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!ReadFile(ends.incoming, (char *)bytes + done, next_piece(size - done), &count, NULL)) {
            return false;
        }
    }
    return true;
}
