// An oscillator in a Nose-Hoover heat bath.
#include <array>
#include <string>

#include "ensemble.hpp"

struct Thermostat {
    static constexpr float step = 0.01f;

    [[gnu::always_inline]] static State rate(const State &state)
    {
        const auto &[x, y, z] = state;
        return {y, 0 - x - y * z, y * y - 1};
    }
};

static const bool added = add_study<Thermostat>("thermostat");
