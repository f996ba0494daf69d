#include "base/socket.h"

#include <fcntl.h>
#include <stdio.h>

struct sockaddr_un socket_address(const char *folder, const char *name)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s",
             open(folder, O_PATH | O_CLOEXEC), name);
    return address;
}
