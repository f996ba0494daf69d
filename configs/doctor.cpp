// What `sycl-cc --doctor PROFILE` builds. The math call draws in each target's device libraries.
#include <sycl/sycl.hpp>

int main()
{
    sycl::queue queue;
    float *values = sycl::malloc_shared<float>(64, queue);
    queue.parallel_for(sycl::range<1>(64),
                       [=](sycl::id<1> i) { values[i] = sycl::sqrt(float(i[0])); });
    queue.wait();
    sycl::free(values, queue);
}
