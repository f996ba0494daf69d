// A tumbling body with friction.
#include <array>
#include <string>

#include "ensemble.hpp"

struct RigidBody {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {0 - 2 * y * z - 0.1f * x, 1.25f * x * z - 0.1f * y, 0 - 0.5f * x * y - 0.1f * z};
    }
};

static const bool added = add_study<RigidBody>("rigid_body");
