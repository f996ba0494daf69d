#include <cstdio>

extern "C" int mpi_major(void);

int main()
{
    std::printf("MPI %d\n", mpi_major());
}
