#include <cstdio>

#include "square.h"

int main()
{
    std::printf("square: %d\n", square(7));
}
