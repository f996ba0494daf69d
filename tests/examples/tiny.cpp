// A real kernel that compiles in a fraction of a second, because it does without sycl.hpp.
template <class Name, class Body> [[clang::sycl_kernel]] void launch(const Body &body)
{
    body();
}

int main()
{
    int result = 1;
    int *out = &result;
    launch<class tiny>([=] { *out = 0; });
    return result;
}
