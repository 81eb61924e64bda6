/* A draft is a file that is written as NAME.partial, and takes its name only once it is whole and on the disk. */
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for realpath
#include "drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_TYPE "gait.draft"

enum { MOST_NAMES_TRIED = 100 };

typedef struct draft {
    struct draft *volatile next;
    FILE *file;
    int problem; /* the errno of the first failure */
    pid_t owner; /* a worker process must leave its parent's drafts alone */
    char path[PATH_MAX];
    char partial_path[PATH_MAX + 16]; /* empty for a device or a pipe, which is written directly */
} draft;

/* Signals ---------------------------------------------------------------------------------------------------------- */

static draft *volatile open_drafts;

static void remove_drafts_and_end(int number) {
    for (const draft *each = open_drafts; each; each = each->next) {
        if (each->owner == getpid()) {
            unlink(each->partial_path);
        }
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

static void watch(draft *added) {
    added->next = open_drafts;
    open_drafts = added;
    swap_handlers(SIG_DFL, remove_drafts_and_end);
}

static void stop_watching(const draft *removed) {
    draft *volatile *link = &open_drafts;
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

static FILE *create_partial(draft *self) {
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
static FILE *open_for(draft *self, const char *path) {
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

static void close_draft(draft *self) {
    if (self->file) {
        stop_watching(self);
        if (*self->partial_path && self->owner == getpid()) {
            unlink(self->partial_path);
        }
        (void)fclose(self->file);
        self->file = NULL;
    }
}

/* Lua -------------------------------------------------------------------------------------------------------------- */

static int push_problem(lua_State *L, int problem) {
    lua_pushnil(L);
    lua_pushstring(L, strerror(problem));
    return 2;
}

static draft *check_open(lua_State *L) {
    draft *self = luaL_checkudata(L, 1, DRAFT_TYPE);
    luaL_argcheck(L, self->file, 1, "the draft is closed");
    return self;
}

static int open_draft(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    draft *self = memset(lua_newuserdatauv(L, sizeof *self, 0), 0, sizeof *self);
    luaL_setmetatable(L, DRAFT_TYPE);
    self->owner = getpid();
    self->file = open_for(self, path);
    if (!self->file) {
        return push_problem(L, errno);
    }
    watch(self);
    return 1;
}

static int write_texts(lua_State *L) {
    draft *self = check_open(L);
    for (int i = 2; !self->problem && i <= lua_gettop(L); i++) {
        size_t size;
        const char *text = luaL_checklstring(L, i, &size);
        self->problem = fwrite(text, 1, size, self->file) == size ? 0 : errno;
    }
    return 0;
}

static int get_partial_path(lua_State *L) {
    const draft *self = check_open(L);
    lua_pushstring(L, *self->partial_path ? self->partial_path : NULL);
    return 1;
}

static bool take_name(draft *self, bool may_replace) {
    const char *from = self->partial_path;
    if (fsync(fileno(self->file)) != 0 ||
        !(may_replace ? rename(from, self->path) == 0 : rename_unless_taken(from, self->path))) {
        return false;
    }
    *self->partial_path = '\0';
    return true;
}

static int publish(lua_State *L) {
    draft *self = check_open(L);
    if (!self->problem && (fflush(self->file) != 0 || (*self->partial_path && !take_name(self, lua_toboolean(L, 2))))) {
        self->problem = errno;
    }
    close_draft(self);
    lua_pushboolean(L, true);
    return self->problem ? push_problem(L, self->problem) : 1;
}

static int discard(lua_State *L) {
    close_draft(luaL_checkudata(L, 1, DRAFT_TYPE));
    return 0;
}

void gait_open_drafts(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"write", write_texts},
                                       {"partial_path", get_partial_path},
                                       {"publish", publish},
                                       {"discard", discard},
                                       {"__close", discard},
                                       {"__gc", discard},
                                       {NULL, NULL}};
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a limit on the size of files is an error like a full disk */
    luaL_newmetatable(L, DRAFT_TYPE);
    luaL_setfuncs(L, METHODS, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
    lua_pushcfunction(L, open_draft);
    lua_setfield(L, -2, "open_draft");
}
