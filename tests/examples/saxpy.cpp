// y = a * x + y on the default device, checked on the host.
#include <cstdio>
#include <sycl/sycl.hpp>

int main()
{
    constexpr size_t count = 1024;
    sycl::queue queue;
    float *x = sycl::malloc_shared<float>(count, queue);
    float *y = sycl::malloc_shared<float>(count, queue);
    for (size_t i = 0; i < count; i++) {
        x[i] = static_cast<float>(i);
        y[i] = 1;
    }
    queue.parallel_for<class saxpy>(sycl::range<1>(count), [=](sycl::id<1> i) { y[i] += 2 * x[i]; })
        .wait();
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += y[i] != static_cast<float>(2 * i + 1);
    sycl::free(x, queue);
    sycl::free(y, queue);
    std::puts(wrong ? "saxpy: WRONG" : "saxpy: ok");
    return wrong != 0;
}
