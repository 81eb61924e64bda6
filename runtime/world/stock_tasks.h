/* The tasks that every tree can use. They are native, so a tree of them runs no Lua. */
#pragma once

#include "actor/actor.h"
#include "core/fields.h"

/* What its `subject` counts among. */
typedef enum gait_subject_kind {
    GAIT_ANY_SUBJECT,
    GAIT_BUTTON_SUBJECT,
    GAIT_MONTAGE_SUBJECT,
    GAIT_ABILITY_SUBJECT,
    GAIT_EVENT_SUBJECT
} gait_subject_kind;

typedef struct gait_stock_task {
    const char *name;
    gait_struct layout; /* its parameters, then its state */
    const void *fresh;
    gait_handler handler;
    gait_subject_kind subject;
    bool only_listens; /* see gait_task_use */
} gait_stock_task;

/* Ends with a NULL name. */
extern const gait_stock_task gait_stock_tasks[];
