// The sides that fluid passes through.

INLINE real inwards(int side, Vector v) { return signedBy(inwardSign(side), v.along[normalOf(side)]); }

// What an inlet's profile is multiplied by. `g` has bounced, and `inflow` is the profile's speed into the box.
// Beyond the allowance it gives way like a fan, in proportion to the pressure, so that a sealed channel is not pumped
// up without end. The density that counts is the one after this step's inflow: one that lagged would ring.
INLINE real guardedScale(const real g[Q], real inflow, scalar scale, scalar allowance, struct Constants constants) {
    const real excess = muladd(scale, inflow, momentsOf(g).excess);
    const real relief = (excess - clamp(excess, -allowance, allowance)) / (fabs(inflow) + (scalar)constants.inletSpeed);
    return inflow > 0.f ? scale - relief : inflow < 0.f ? scale + relief : (real)scale;
}

// The second half of the outlet's ghost cell; see soundShare().
INLINE void finishOutletGhosts(real g[Q], int side, flags cell) {
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        g[q] = sideOwns(side, q, cell) ? g[q] - soundShare(q, g[reflected(side, q)]) : g[q];
    }
}

// Three things are added to the ghost cell that lets sound out:
// - A weak pull keeps the pressure from drifting, as in the outlet of Poinsot and Lele (1992).
// - A vortex on its way out needs it to make up for what converges along the side, a gradient that the cell's own
//   viscous stress gives. The exact weight is 0.82 less 2.5 times the outflow, and the host caps it for stability.
// - Fluid that comes back in is drawn from rest, as a sound wave would draw it, or the copy would feed on itself.
INLINE void holdOutlet(real g[Q], int side, flags cell, struct Constants constants) {
    const Moments m = momentsOf(g);
    const Stress s = stressOf(g, m);
    const real inflow = inwards(side, m.u);
    real alongSide = -0.f;
    EACH_AXIS(axis)
    if (axis != normalOf(side)) alongSide += s.normal[axis];
    const real gradient = 1.5f * shearRateUnder(s, constants) * alongSide;
    const real convergence =
        gradient * clamp(muladd(2.5f, inflow, (real)0.82f), (real)0.f, (real)constants.outletConvergence);
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        const real momentum = inflow > 0.f ? muladd(0.577f, m.excess, projected(q, m.u)) : convergence;
        const real surplus = muladd(constants.outletPull, m.excess, 3.f * momentum);
        g[q] = sideOwns(side, q, cell) ? muladd(-weight(q), surplus, g[q]) : g[q];
    }
}

// The ghost cell's density is such that `wanted` lies half-way between it and the cell's, which is exact for a
// developed flow. Fluid that comes in has no speed along the side. Where the grid cannot resolve it, it is also
// drawn from rest, since a jet that cost no pressure would grow without end.
INLINE void holdPressure(real g[Q], int side, flags cell, real wanted, struct Constants constants) {
    const Moments m = momentsOf(g);
    const flags comesIn = inwards(side, m.u) > 0.f;
    if (STABILISED)
        wanted = comesIn & isUnresolved(stressOf(g, m), constants) ? muladd(-1.5f, speedSquared(m), wanted) : wanted;
    const real step = (wanted - m.excess) / (0.5f + weightOwned(side, cell));
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        const real change = comesIn ? muladd(-3.f, projected(with(q, normalOf(side), 0), m.u), step) : step;
        g[q] = sideOwns(side, q, cell) ? muladd(weight(q), change, g[q]) : g[q];
    }
}
