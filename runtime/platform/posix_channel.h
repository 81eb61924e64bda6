/* Bytes over a socket between two processes. Only for the other POSIX files of this folder. */
#pragma once

#include "gait.h"

/* Both return false when the other end is gone, which raises no signal. */
bool gait_send_all(int socket, const void *bytes, size_t size);
bool gait_receive_all(int socket, void *bytes, size_t size);
