// Part of the self-test: a kernel_handler gives JIT another module than the two other targets,
// which must agree with each other.
#if __has_include(<sycl/kernel_handler.hpp>)
#include <sycl/detail/defines_elementary.hpp>
#include <sycl/kernel_handler.hpp>
#else
#include <CL/sycl.hpp>
#endif

template <class Name, class Body>
[[clang::sycl_kernel]] void launch(const Body &body, sycl::kernel_handler handler)
{
    body(handler);
}

void with_handler(int *data, sycl::kernel_handler handler)
{
    launch<class Handler>([=](sycl::kernel_handler) { *data = 1; }, handler);
}
