static inline int from_header(int a)
{
    return a * sizeof __FILE__;
}
