#include <cstdio>
#include <map>
#include <string>

#include "ensemble.hpp"

std::map<std::string, Study> &studies()
{
    static std::map<std::string, Study> all;
    return all;
}

int main()
{
    sycl::queue queue(sycl::cpu_selector_v);
    float *sensitivity = sycl::malloc_shared<float>(ensemble_size, queue);
    State *start = sycl::malloc_shared<State>(1, queue);
    for (int i = 0; i < 3; i++) {
        (*start)[i] = 0.5f + 0.1f * i;
        for (int j = 0; j < DIRECTIONS; j++)
            (*start)[i].slope[j] = 1.0f / (1 + i + j);
    }
    for (const auto &[name, run] : studies()) {
        run(queue, start, sensitivity);
        queue.single_task([=] {
            for (int i = 1; i < ensemble_size; i++)
                sensitivity[0] += sensitivity[i];
        });
        queue.wait();
        std::printf("%-16s %.5f\n", name.c_str(), sensitivity[0] / ensemble_size);
    }
    sycl::free(start, queue);
    sycl::free(sensitivity, queue);
}
