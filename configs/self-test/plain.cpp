// Part of the self-test: plain C++ with all that a host pass must emit although nothing uses it. A
// device pass must make of it what it makes of an empty file.
#include <cassert>
#include <cmath>
#include <cstring>
#include <stdexcept>

#pragma GCC visibility push(default)
extern const int table[] = {1, 2, 3};
extern "C" {
int counter = 1;
}
#pragma GCC visibility pop
thread_local double scratch;
inline const char *name = "plain";
static const int started = [] { return counter++; }();

struct __attribute__((visibility("default"), aligned(16))) Base {
    virtual ~Base();
    static int count;
};
Base::~Base() = default;
int Base::count = started;

template <class Number> struct Box : Base {
    [[nodiscard]] Number root() const
    {
        return std::sqrt(value);
    }
    Number value;
};
template struct Box<float>;
template <> double Box<double>::root() const
{
    return value;
}

__attribute__((noinline, cold, nonnull)) void copy(char *to, const char *from)
{
    if (!*from)
        throw std::invalid_argument(name);
    std::memcpy(to, from, std::strlen(from));
}
