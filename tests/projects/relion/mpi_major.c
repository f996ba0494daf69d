#include <mpi.h>

int mpi_major(void)
{
    int major, minor;
    MPI_Get_version(&major, &minor);
    return major;
}
