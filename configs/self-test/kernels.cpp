// Part of the self-test: SYCL as programs use it. The targets must get equal modules, with debug
// information, although the compiler's headers read the target's macros.
#if __has_include(<sycl/sycl.hpp>)
#include <sycl/sycl.hpp>
#else
#include <CL/sycl.hpp>
#endif

#if defined(SYCL_EXT_ONEAPI_DEVICE_GLOBAL)
static sycl::ext::oneapi::experimental::device_global<int> counter;
#else
static constexpr int counter = 0;
#endif

SYCL_EXTERNAL double halve(double x)
{
    return x / 2;
}

static const auto doubled = [](float x) { return 2 * x; };

void launch(sycl::queue &queue, float *data, int *total)
{
    queue.submit([&](sycl::handler &group) {
        group.parallel_for<class Mathematics>(
            sycl::nd_range<1>(64, 16), [=](sycl::nd_item<1> item) {
                float x = data[item.get_global_id(0)];
                sycl::half small = sycl::sqrt(x) / sycl::sin(x) + doubled(x) + counter;
                sycl::group_barrier(item.get_group());
                data[0] =
                    sycl::reduce_over_group(item.get_sub_group(), float(small), sycl::plus<>());
                sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(
                    *total) += int(halve(x));
            });
    });
    queue.parallel_for(sycl::range<1>(64), [=](sycl::id<1> at) { data[at] *= data[at] + 1; });
}
