// What a shortcut could break without a word: specialization constants, a device
// global, a reduction, SYCL_EXTERNAL, and the optional features that a kernel needs of its device.
#include <cstdio>
#include <vector>

#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> factor(1);
sycl::ext::oneapi::experimental::device_global<int> offset;

SYCL_EXTERNAL int twice(int x)
{
    return 2 * x;
}

int main()
{
    sycl::queue queue;
    int *sum = sycl::malloc_shared<int>(1, queue);
    double *root = sycl::malloc_shared<double>(1, queue);
    *sum = 0;
    *root = 16;
    const int five = 5;
    queue.memcpy(offset, &five).wait();
    queue
        .submit([&](sycl::handler &handler) {
            handler.set_specialization_constant<factor>(3);
            handler.single_task([=](sycl::kernel_handler kernel) {
                *sum = twice(kernel.get_specialization_constant<factor>()) + offset;
            });
        })
        .wait();
    queue
        .parallel_for(sycl::nd_range<1>(8, 4), sycl::reduction(sum, sycl::plus<>()),
                      [](sycl::nd_item<1> item, auto &total) {
                          total += static_cast<int>(item.get_global_id(0));
                      })
        .wait();
    queue.single_task([=] { *root = sycl::sqrt(*root) + sycl::half(*sum); }).wait();
    std::printf("features: %d %g\n", *sum, *root);
}
