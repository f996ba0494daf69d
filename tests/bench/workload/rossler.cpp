// A spiral that folds back on itself.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Rossler {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {0 - y - z, x + 0.2f * y, 0.2f + z * (x - 5.7f)};
    }
};

static const bool added = add_study<Rossler>("rossler");
