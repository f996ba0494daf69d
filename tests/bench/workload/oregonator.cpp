// An oscillating chemical reaction.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Oregonator {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {3 * (y + x * (1 - 0.01f * x - y)), (z - y * (1 + x)) * 0.33f, 0.16f * (x - z)};
    }
};

static const bool added = add_study<Oregonator>("oregonator");
