// The preamble of pause.cpp. Much of what it holds is finished only at the end of that file.
template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body)
{
    body();
}

template <class Number> struct Accumulator {
    static constexpr Number start = Number(3);
    Number sum = start;
    Accumulator &operator+=(Number more)
    {
        sum += more;
        return *this;
    }
};

inline int counted()
{
    static int calls = __LINE__;
    return ++calls;
}

static const auto halved = [](float x) { return x / 2; };
