#include <stdio.h>

#include "square.h"

int main(void)
{
    int class = 7; /* Not valid as C++. */
    printf("square: %d\n", square(class));
    return 0;
}
