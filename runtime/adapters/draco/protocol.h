/* What passes between the reader of glTF and the program gait-draco, in the byte order of their machine. The program
 * greets, and then answers each request on its input before it reads the next. It ends when its input does. */
#pragma once

#include "gait/base.h"

#define GAIT_DRACO_PROGRAM "gait-draco"
#define GAIT_DRACO_GREETING GAIT_DRACO_PROGRAM " " GAIT_VERSION "\n" /* with no terminating zero */

/* The program may use the base amounts, and more in proportion to all that it has been sent. */
enum {
    GAIT_DRACO_BASE_MIB = 512,
    GAIT_DRACO_MEMORY_PER_BYTE = 100,
    GAIT_DRACO_BASE_SECONDS = 5,
    GAIT_DRACO_SECONDS_PER_MIB = 1,
};

/* The compressed bytes follow. */
typedef struct gait_draco_request {
    uint32_t size, position_id;
    uint32_t triangle_count; /* as the file declares it */
} gait_draco_request;

/* Three floats for each point follow, as stored, with no normalizing. Then a uint32_t for each corner. */
typedef struct gait_draco_answer {
    uint32_t is_decoded;
    uint32_t point_count, corner_count;
} gait_draco_answer;
