// What keeps a flow healthy where the lattice cannot follow it. Neither touches a flow that it can.

INLINE flags isUnresolved(Stress s, struct Constants constants) {
    return strengthSquared(s) > (real)constants.strongestStressSquared;
}

// The viscosity is the fluid's or Smagorinsky's (1963), whichever is greater.
INLINE real shearRateUnder(Stress s, struct Constants constants) {
    if (!STABILISED) return constants.shearRate;
    const real time = 0.25f + sqrt(muladd(constants.eddyFactor, sqrt(strengthSquared(s)), (real)0.0625f));
    return isUnresolved(s, constants) ? 1.f / time : (real)constants.shearRate;
}

INLINE flags isTooFast(Moments m, struct Constants constants) {
    return speedSquared(m) > (real)constants.speedLimitSquared;
}

// No viscosity saves a flow that nears the speed of sound, so a drag sets in before it does.
INLINE void brake(real g[Q], Moments m, struct Constants constants) {
    const real loss = clamp(2.f * (speedSquared(m) - (real)constants.speedLimitSquared), (real)0.f, (real)0.25f);
    const Vector change = scaled(-loss, m.u);
    EACH(q)
        if (q != REST) g[q] = muladd(3.f * weight(q), projected(q, change), g[q]);
}
