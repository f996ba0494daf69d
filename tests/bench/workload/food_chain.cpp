// Plants, grazers and predators.
#include <array>
#include <string>

#include "ensemble.hpp"

struct FoodChain {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {x * (1 - x - 5 * y / (1 + 3 * x)), y * (5 * x / (1 + 3 * x) - 0.1f * z - 0.4f),
                z * (0.1f * y - 0.01f)};
    }
};

static const bool added = add_study<FoodChain>("food_chain");
