// Exits with 0 if it was compiled as SYCL and the loader finds libsycl.
int main()
{
    return SYCL_LANGUAGE_VERSION > 0 ? 0 : 1;
}
