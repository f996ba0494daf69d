project('square', 'c', 'cpp', default_options: ['c_std=c11', 'cpp_std=c++17', 'werror=true'])

kernels = static_library('kernels', '../common/square.cpp')
executable('program', '../common/main.c', link_with: kernels)
