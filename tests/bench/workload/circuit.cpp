// Chua's circuit, with a smooth diode.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Circuit {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {9 * (y - 0.3f * x + 0.43f * tanh(x)), x - y + z, 0 - 14.3f * y};
    }
};

static const bool added = add_study<Circuit>("circuit");
