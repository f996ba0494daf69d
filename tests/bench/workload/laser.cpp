// Field, polarisation and inversion in a single-mode laser.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Laser {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {3 * (y - x), x * z - y, 0.5f * (20 - z - 19 * x * y)};
    }
};

static const bool added = add_study<Laser>("laser");
