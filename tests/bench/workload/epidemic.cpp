// Susceptible, infected and recovered people, with waning immunity.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Epidemic {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {0.05f * z - 3 * x * y, 3 * x * y - y, y - 0.05f * z};
    }
};

static const bool added = add_study<Epidemic>("epidemic");
