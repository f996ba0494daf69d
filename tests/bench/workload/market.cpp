// Interest rate, investment and prices.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Market {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {z + (y - 0.9f) * x, 1 - 0.2f * y - x * x, 0 - x - 1.2f * z};
    }
};

static const bool added = add_study<Market>("market");
