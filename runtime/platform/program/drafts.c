/* A draft is a file that is written as NAME.partial, and takes its name only once it is whole and on the disk. */
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for realpath
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "gait/memory.h"
#include "gait/program.h"
#include "platform/problem.h"

enum { MOST_NAMES_TRIED = 100 };

struct gait_draft {
    gait_draft *volatile next;
    FILE *file;
    int problem; /* the errno of the first failure */
    char path[PATH_MAX];
    char partial_path[PATH_MAX + 16]; /* empty for a device or a pipe, which is written directly */
};

/* Signals ---------------------------------------------------------------------------------------------------------- */

static gait_draft *volatile open_drafts;

static void remove_drafts_and_end(int number) {
    for (const gait_draft *each = open_drafts; each; each = each->next) {
        unlink(each->partial_path);
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* Leaves alone a signal that a command handles itself, or that is ignored. */
static void swap_handlers(void (*from)(int), void (*to)(int)) {
    static const int ENDINGS[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof ENDINGS[0]; i++) {
        struct sigaction present;
        if (sigaction(ENDINGS[i], NULL, &present) == 0 && present.sa_handler == from) {
            sigaction(ENDINGS[i], &(struct sigaction){.sa_handler = to}, NULL);
        }
    }
}

static void watch(gait_draft *added) {
    added->next = open_drafts;
    open_drafts = added;
    swap_handlers(SIG_DFL, remove_drafts_and_end);
}

static void stop_watching(const gait_draft *removed) {
    gait_draft *volatile *link = &open_drafts;
    while (*link != removed) {
        link = &(*link)->next;
    }
    *link = removed->next;
    if (!open_drafts) {
        swap_handlers(remove_drafts_and_end, SIG_DFL);
    }
}

/* Files ------------------------------------------------------------------------------------------------------------ */

/* A draft is locked while it is written, so one with no lock was left by a process that was killed. */
static void remove_if_abandoned(const char *partial_path) {
    const int file = open(partial_path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (file >= 0) {
        if (lockf(file, F_TLOCK, 0) == 0) {
            unlink(partial_path);
        }
        close(file);
    }
}

static FILE *create_partial(gait_draft *self) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 1; !file && errno == EEXIST && number <= MOST_NAMES_TRIED; number++) {
        (void)snprintf(self->partial_path, sizeof self->partial_path, number == 1 ? "%s.partial" : "%s.%d.partial",
                       self->path, number);
        remove_if_abandoned(self->partial_path);
        file = fopen(self->partial_path, "wbx");
    }
    if (file && lockf(fileno(file), F_TLOCK, 0) != 0) {
        errno = 0; /* some file systems have no locks, and then no draft counts as abandoned */
    }
    return file;
}

/* A link to a file stays a link, and the file keeps its permissions. */
static FILE *open_for(gait_draft *self, const char *path) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return fopen(path, "wb");
    }
    if (exists && (access(path, W_OK) != 0 || !realpath(path, self->path))) {
        return NULL;
    }
    if (!exists && snprintf(self->path, sizeof self->path, "%s", path) >= (int)sizeof self->path) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    FILE *file = create_partial(self);
    if (file && exists) {
        fchmod(fileno(file), old.st_mode & 0777);
    }
    return file;
}

static bool rename_unless_taken(const char *from, const char *to) {
    if (link(from, to) == 0) {
        unlink(from);
        return true;
    }
    struct stat status; /* some file systems have no links */
    if (lstat(to, &status) == 0) {
        errno = EEXIST;
        return false;
    }
    return rename(from, to) == 0;
}

static bool take_name(gait_draft *self, bool may_replace) {
    const char *from = self->partial_path;
    if (fsync(fileno(self->file)) != 0 ||
        !(may_replace ? rename(from, self->path) == 0 : rename_unless_taken(from, self->path))) {
        return false;
    }
    *self->partial_path = '\0';
    return true;
}

/* Drafts ----------------------------------------------------------------------------------------------------------- */

gait_draft *gait_draft_create(const char *path, gait_error *error) {
    if (!gait_expect_arguments(path, __func__, error)) {
        return NULL;
    }
    gait_draft *draft = gait_allocate(NULL, 1, sizeof *draft);
    if (!draft) {
        gait_fail_memory(error);
        return NULL;
    }
    draft->file = open_for(draft, path);
    if (!draft->file) {
        gait_fail(error, "%s", gait_system_problem());
        gait_free(NULL, draft);
        return NULL;
    }
    watch(draft);
    return draft;
}

void gait_draft_destroy(gait_draft *draft) {
    if (!draft) {
        return;
    }
    stop_watching(draft);
    if (*draft->partial_path) {
        unlink(draft->partial_path);
    }
    (void)fclose(draft->file);
    gait_free(NULL, draft);
}

void gait_draft_write(gait_draft *draft, const void *bytes, size_t size) {
    if (draft && !draft->problem && size > 0) {
        draft->problem = !bytes ? EINVAL : fwrite(bytes, 1, size, draft->file) == size ? 0 : errno;
    }
}

bool gait_draft_publish(gait_draft *draft, bool may_replace, gait_error *error) {
    if (!gait_expect_arguments(draft, __func__, error)) {
        return false;
    }
    if (!draft->problem && (fflush(draft->file) != 0 || (*draft->partial_path && !take_name(draft, may_replace)))) {
        draft->problem = errno;
    }
    return !draft->problem || gait_fail(error, "%s", strerror(draft->problem));
}
