/* Unix sockets between our own processes. */
#ifndef BASE_SOCKET_H
#define BASE_SOCKET_H

#include <sys/socket.h>
#include <sys/un.h>

/* The address of the socket NAME in FOLDER. An address must be short, so it leads through a
 * descriptor of FOLDER, which stays open. */
struct sockaddr_un socket_address(const char *folder, const char *name);

#endif
