// Two coupled disc dynamos, after Rikitake.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Dynamo {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {z * y - 2 * x, (z - 5) * x - 2 * y, 1 - x * y};
    }
};

static const bool added = add_study<Dynamo>("dynamo");
