// A double scroll related to Lorenz's.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Chen {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {35 * (y - x), 28 * y - 7 * x - x * z, x * y - 3 * z};
    }
};

static const bool added = add_study<Chen>("chen");
