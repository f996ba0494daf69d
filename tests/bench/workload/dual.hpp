// Forward-mode differentiation: a value with its derivatives by N inputs.
#pragma once

#include <array>

#include <sycl/sycl.hpp>

template <int N> struct Dual {
    float value = 0;
    std::array<float, N> slope{};

    Dual() = default;
    Dual(float constant) : value(constant)
    {
    }

    // The chain rule, for a result that changes by `da` with `a` and by `db` with `b`.
    static Dual chain(float value, const Dual &a, float da, const Dual &b = {}, float db = 0)
    {
        Dual result(value);
#pragma unroll
        for (int i = 0; i < N; i++)
            result.slope[i] = da * a.slope[i] + db * b.slope[i];
        return result;
    }

    friend Dual operator+(const Dual &a, const Dual &b)
    {
        return chain(a.value + b.value, a, 1, b, 1);
    }
    friend Dual operator-(const Dual &a, const Dual &b)
    {
        return chain(a.value - b.value, a, 1, b, -1);
    }
    friend Dual operator*(const Dual &a, const Dual &b)
    {
        return chain(a.value * b.value, a, b.value, b, a.value);
    }
    friend Dual operator/(const Dual &a, const Dual &b)
    {
        float quotient = a.value / b.value;
        return chain(quotient, a, 1 / b.value, b, -quotient / b.value);
    }
    friend Dual sin(const Dual &a)
    {
        return chain(sycl::sin(a.value), a, sycl::cos(a.value));
    }
    friend Dual tanh(const Dual &a)
    {
        float result = sycl::tanh(a.value);
        return chain(result, a, 1 - result * result);
    }
};
