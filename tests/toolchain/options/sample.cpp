// What a compiler might name after the path of a file: local symbols, lambdas and kernels.
#include "sample.h"
template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body)
{
#ifndef __SYCL_DEVICE_ONLY__
    const char *volatile name = __builtin_sycl_unique_stable_name(Name);
    (void)name;
#endif
    body();
}
namespace
{
struct hidden {
    virtual int get(int a)
    {
        return a;
    }
    virtual ~hidden()
    {
    }
};
int counter;
} // namespace
int outer(const char *, int);
static int table[9] = {1, 2, 3};
static int once = outer(__FILE__, __LINE__);
static __attribute__((noinline)) int local(int a)
{
    static int calls = outer(__PRETTY_FUNCTION__, a);
    return calls += table[a];
}
enum { unnamed } unnamed_value;
int warns(int a)
{
    if (a = 1)
        return 2;
    return a;
}
void *make()
{
    return new hidden;
}
int use(void *p, int n, int (*call)(int))
{
    int sum = once + counter++, stack[99];
    auto each = [&](int i) {
        stack[i] = local(i);
        return outer(__builtin_FILE(), stack[i / 2]);
    };
    for (int i = 0; i < n; i++)
        sum += each(i) + call(i) + from_header(i);
    return sum + ((hidden *)p)->get(n);
}
class k;
void f(int *p)
{
    launch<k>([=] {
        for (int i = 0; i < *p; i++)
            p[i + 1] = from_header(i);
    });
}
