// A forked pass must give the same bytes for this as a plain one, although its text is padded.
// It has no dynamic initialiser, which would keep DWARF 5 from holding the checksums of files.
#include "pause.h"

struct Shape {
    Shape() = default;
    Shape(const Shape &) = delete;
    virtual ~Shape() = default;
    virtual int corners() const
    {
        return __COUNTER__ + __builtin_LINE();
    }
};

static const auto doubled = [](float x) { return 2 * x; };

template <int Size> class Sum;

template <int Size> void sum(float *data)
{
    launch<Sum<Size>>([=] {
        Accumulator<float> total;
#pragma unroll
        for (int i = 0; i < Size; i++)
            total += doubled(halved(data[i]));
        *data = total.sum;
    });
}

int run(float *data)
{
    sum<4>(data);
    sum<8>(data);
    return counted() + Shape().corners();
}
