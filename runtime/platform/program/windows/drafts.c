/* A draft is written as NAME.partial. Until it is published it is marked for deletion, so Windows removes it however
 * the program ends. */
#include <stdio.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/problem.h"
#include "platform/windows/wide.h"

enum { MOST_NAMES_TRIED = 100, MOST_RENAMES_TRIED = 10, RENAME_MILLISECONDS = 30 };

struct gait_draft {
    FILE *file;
    HANDLE handle;  /* the file's */
    DWORD problem;  /* of the first failure */
    bool is_direct; /* to a device or a pipe */
    gait_wide_path path, partial_path;
};

static bool mark_for_deletion(HANDLE handle, bool is_marked) {
    FILE_DISPOSITION_INFO disposition = {is_marked};
    return SetFileInformationByHandle(handle, FileDispositionInfo, &disposition, sizeof disposition);
}

/* A file that is marked for deletion denies access. */
static bool may_be_another_draft(DWORD problem) {
    return problem == ERROR_SHARING_VIOLATION || problem == ERROR_ACCESS_DENIED || problem == ERROR_DELETE_PENDING;
}

/* A draft that is being written is shared with nobody, so one that can be written over was abandoned. */
static HANDLE create_partial(gait_draft *self, const char *path) {
    for (int number = 1; number <= MOST_NAMES_TRIED; number++) {
        char name[sizeof(gait_file_path) + 16];
        (void)snprintf(name, sizeof name, number == 1 ? "%s.partial" : "%s.%d.partial", path, number);
        if (!gait_widen_path(name, &self->partial_path)) {
            break;
        }
        DeleteFileW(self->partial_path.text);
        HANDLE handle = CreateFileW(self->partial_path.text, GENERIC_WRITE | DELETE, 0, NULL, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, NULL);
        if (handle != INVALID_HANDLE_VALUE) {
            mark_for_deletion(handle, true);
            return handle;
        }
        if (GetLastError() != ERROR_FILE_EXISTS && !may_be_another_draft(GetLastError())) {
            break;
        }
    }
    return INVALID_HANDLE_VALUE;
}

/* It is not if it is read-only, or open in a spreadsheet. */
static bool is_writable(const char *path) {
    HANDLE handle = gait_open_existing(path, GENERIC_WRITE);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

/* A link to a file stays a link. */
static HANDLE open_for(gait_draft *self, const char *path) {
    const gait_file_status old = gait_status_of_file(path);
    if (old.kind == GAIT_DIRECTORY) {
        SetLastError(ERROR_ACCESS_DENIED);
        return INVALID_HANDLE_VALUE;
    }
    self->is_direct = old.kind == GAIT_FILE && !old.is_regular;
    if (self->is_direct) {
        return gait_open_existing(path, GENERIC_WRITE);
    }
    gait_file_path real;
    if (old.is_regular && !(is_writable(path) && gait_real_path(path, &real, NULL))) {
        return INVALID_HANDLE_VALUE;
    }
    path = old.is_regular ? real.text : path;
    return gait_widen_path(path, &self->path) ? create_partial(self, path) : INVALID_HANDLE_VALUE;
}

/* A virus scanner or an indexer often holds a new file for a moment. */
static bool rename_patiently(const gait_draft *self, bool may_replace) {
    const DWORD flags = MOVEFILE_WRITE_THROUGH | (may_replace ? MOVEFILE_REPLACE_EXISTING : 0);
    for (int tries = 1; !MoveFileExW(self->partial_path.text, self->path.text, flags); tries++) {
        if (tries == MOST_RENAMES_TRIED || !may_be_another_draft(GetLastError())) {
            return false;
        }
        Sleep(RENAME_MILLISECONDS);
    }
    return true;
}

static void note_problem(gait_draft *self) {
    self->problem = GetLastError() ? GetLastError() : ERROR_WRITE_FAULT;
}

static void take_name(gait_draft *self, bool may_replace) {
    if (!FlushFileBuffers(self->handle)) {
        note_problem(self);
        return;
    }
    mark_for_deletion(self->handle, false);
    (void)fclose(self->file);
    self->file = NULL;
    if (!rename_patiently(self, may_replace)) {
        note_problem(self);
        DeleteFileW(self->partial_path.text);
    }
}

gait_draft *gait_draft_create(const char *path, gait_error *error) {
    if (!gait_expect_arguments(path, __func__, error)) {
        return NULL;
    }
    gait_draft *draft = gait_allocate(NULL, 1, sizeof *draft);
    if (!draft) {
        gait_fail_memory(error);
        return NULL;
    }
    draft->handle = open_for(draft, path);
    draft->file = draft->handle == INVALID_HANDLE_VALUE ? NULL : gait_stream_of(draft->handle, "wb");
    if (!draft->file) {
        gait_fail(error, "%s", gait_system_problem());
        gait_free(NULL, draft);
        return NULL;
    }
    return draft;
}

void gait_draft_destroy(gait_draft *draft) {
    if (draft && draft->file) {
        (void)fclose(draft->file);
    }
    gait_free(NULL, draft);
}

void gait_draft_write(gait_draft *draft, const void *bytes, size_t size) {
    if (!draft || draft->problem || size == 0) {
        return;
    }
    if (!bytes || !draft->file) {
        draft->problem = ERROR_INVALID_PARAMETER;
    } else if (fwrite(bytes, 1, size, draft->file) != size) {
        note_problem(draft);
    }
}

bool gait_draft_publish(gait_draft *draft, bool may_replace, gait_error *error) {
    if (!gait_expect_arguments(draft, __func__, error)) {
        return false;
    }
    if (!draft->problem && draft->file) {
        if (fflush(draft->file) != 0) {
            note_problem(draft);
        } else if (!draft->is_direct) {
            take_name(draft, may_replace);
        }
    }
    SetLastError(draft->problem);
    return !draft->problem || gait_fail(error, "%s", gait_system_problem());
}
