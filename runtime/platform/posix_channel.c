#include "platform/posix_channel.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

bool gait_send_all(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}

bool gait_receive_all(int socket, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(socket, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return true;
}
