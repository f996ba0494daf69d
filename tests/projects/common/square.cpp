#include "square.h"

class Square;

#ifdef ON_DEVICE
#include <sycl/detail/core.hpp>
#include <sycl/usm.hpp>

int square(int number)
{
    sycl::queue queue;
    int *shared = sycl::malloc_shared<int>(1, queue);
    queue.single_task<Square>([=] { *shared = number * number; }).wait();
    int result = *shared;
    sycl::free(shared, queue);
    return result;
}
#else
template <class Name, class Body> [[clang::sycl_kernel]] void kernel(const Body &body)
{
    body();
}

int square(int number)
{
    int result, *out = &result;
    kernel<Square>([=] { *out = number * number; });
    return result;
}
#endif
