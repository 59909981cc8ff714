// A collision relaxes each kind of moment, in the Hermite basis, at its own rate. Every model is a choice of rates.

typedef struct {
    real shear, bulk;
    real odd, even;  // of the third-order moments, and of the fourth-order one
} Rates;

// The rates that a model ties to that of the shear follow it where the eddy viscosity acts.
INLINE Rates ratesWith(real shear, struct Constants constants) {
    return (Rates){shear, COLLISION == MRT ? (real)constants.bulkRate : shear,
                   COLLISION == BGK ? shear : (real)constants.oddRate,
                   COLLISION == BGK || COLLISION == TRT ? shear : (real)constants.evenRate};
}

INLINE void addAlong(real g[Q], int x, int y, real even, scalar weightOfOdd, real odd) {
    g[direction(x, y)] += muladd(weightOfOdd, odd, even);
    g[direction(-x, -y)] += muladd(-weightOfOdd, odd, even);
}

// It works with the changes to the moments, so mass and momentum are kept whatever the rates round to.
INLINE void relax(real g[Q], Stress s, Ghosts ghosts, Rates rates) {
    // Halves of the changes to the even moments, and quarters of those to the odd ones.
    const real extraBulk = COLLISION == MRT ? (0.25f * (rates.shear - rates.bulk)) * (s.xx + s.yy) : (real)(-0.f);
    const real xx = fma(-0.5f * rates.shear, s.xx, extraBulk), yy = fma(-0.5f * rates.shear, s.yy, extraBulk);
    const real xxyy = fma((-0.5f * THIRD * THIRD) * rates.even, ghosts.xxyy, THIRD * (xx + yy));
    const real xyy = (-0.25f * rates.odd) * ghosts.xyy;
    const real xxy = (-0.25f * rates.odd) * ghosts.xxy;

    g[REST] = muladd(2.f, xxyy - (xx + yy), g[REST]);
    addAlong(g, 1, 0, xx - xxyy, -2.f, xyy);
    addAlong(g, 0, 1, yy - xxyy, -2.f, xxy);
    addAlong(g, 1, 1, fma(-0.25f * rates.shear, s.xy, 0.5f * xxyy), 1.f, xyy + xxy);
    addAlong(g, 1, -1, fma(0.25f * rates.shear, s.xy, 0.5f * xxyy), 1.f, xyy - xxy);
}

// g = keep * g + 36 * gain * equilibrium(m), which with one rate is shorter. Every coefficient is a small multiple of
// `gain`, and the host picks the rate so that those products are exact. Rounded weights would leak mass steadily.
INLINE void blendWithEquilibrium(real g[Q], Moments m, scalar keep, scalar gain) {
    const real isotropic = gain * muladd(-1.5f, speedSquared(m), m.excess);
    g[REST] = muladd(keep, g[REST], weight36ths(REST) * isotropic);
    EACH_PAIR(q) {
        const scalar w = weight36ths(q);
        const real cu = along(q, m.x, m.y);
        const real even = fma((4.5f * w * gain) * cu, cu, w * isotropic);
        g[q] = muladd(keep, g[q], muladd(3.f * w * gain, cu, even));
        g[opposite(q)] = muladd(keep, g[opposite(q)], muladd(3.f * w * gain, -cu, even));
    }
}

INLINE void setEquilibrium(real g[Q], Moments m) {
    EACH(q) g[q] = 0.f;
    blendWithEquilibrium(g, m, 0.f, (scalar)1.f / 36.f);
}

// Half of the source term of Guo, Zheng and Shi (2002). One half before relaxing and one after suit any rates.
INLINE void addHalfOfBodyForce(real g[Q], Moments m, struct Constants constants) {
    const scalar gain = (scalar)1.f / 24.f;
    const real fx = gain * constants.forceX, fy = gain * constants.forceY;
    const real work = fma(m.x, fx, m.y * fy);
    g[REST] = muladd(-weight36ths(REST), work, g[REST]);
    EACH_PAIR(q) {
        const real cf = along(q, fx, fy), even = fma(3.f * cf, along(q, m.x, m.y), -work);
        g[q] = muladd(weight36ths(q), even + cf, g[q]);
        g[opposite(q)] = muladd(weight36ths(q), even - cf, g[opposite(q)]);
    }
}

INLINE void collide(real g[Q], struct Constants constants) {
    const Moments m = pushed(momentsOf(g), 0.5f, constants);
    if (BODY_FORCE) addHalfOfBodyForce(g, m, constants);
    if (COLLISION == BGK && !STABILISED) {
        blendWithEquilibrium(g, m, 1.f - constants.shearRate, constants.shearRate36th);
    } else {
        const Stress s = stressOf(g, m);
        const Ghosts ghosts = ghostsOf(g, m);
        real shear = constants.shearRate;
        if (STABILISED && anyLane(isUnresolved(s, constants) | isTooFast(m, constants))) {
            shear = shearRateUnder(s, constants);
            if (anyLane(isTooFast(m, constants))) brake(g, m, constants);
        }
        relax(g, s, ghosts, ratesWith(shear, constants));
    }
    if (BODY_FORCE) addHalfOfBodyForce(g, m, constants);
}
