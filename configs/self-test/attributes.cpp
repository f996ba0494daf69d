// Part of the self-test: what a compiler might treat differently for JIT, a CPU and a GPU. These
// are kernel attributes, loops that invite vectorising, types, printf, and a warning.
template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body)
{
    body();
}

struct Shape {
    double scale;
    unsigned sides : 5, closed : 1;
    float points[9];
};

struct Sized {
    float *data;
    [[sycl::reqd_sub_group_size(16), sycl::reqd_work_group_size(4, 4, 4)]] void operator()() const
    {
        for (int i = 0; i < 1000; i++)
            data[i] = data[i] * data[i + 1] / 3 + __builtin_sqrtf(data[i]);
    }
};

__attribute__((sycl_device, noinline)) Shape scaled(Shape shape, long long by)
{
    int unused;
    shape.scale *= double(by % 7);
    shape.sides++;
    return shape;
}

void run(float *data, Shape *shapes, Shape shape)
{
    launch<class WithSizes>(Sized{data});
    launch<class WithTypes>([=]() [[intel::kernel_args_restrict]] {
#pragma unroll 4
        for (int i = 0; i < 16; i++)
            shapes[i] = scaled(shape, i);
#ifdef __SYCL_DEVICE_ONLY__
        static const __attribute__((opencl_constant)) char format[] = "%f\n";
        __attribute__((sycl_device)) int __spirv_ocl_printf(
            const __attribute__((opencl_constant)) char *, ...);
        __spirv_ocl_printf(format, double(_Float16(*data)));
#endif
    });
}
