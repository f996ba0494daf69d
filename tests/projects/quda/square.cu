#ifdef __CUDA__
#error "-x c++ must beat the suffix"
#endif

#include "../common/square.cpp"
