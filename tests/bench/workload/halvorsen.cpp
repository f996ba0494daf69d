// A cyclically symmetric attractor.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Halvorsen {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {0 - 1.4f * x - 4 * (y + z) - y * y, 0 - 1.4f * y - 4 * (z + x) - z * z,
                0 - 1.4f * z - 4 * (x + y) - x * x};
    }
};

static const bool added = add_study<Halvorsen>("halvorsen");
