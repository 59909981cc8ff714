// A collision relaxes each kind of moment, in the Hermite basis, at its own rate. Every model is a choice of rates.

typedef struct {
    real shear, bulk;
    real odd, even;  // of the third-order moments, and of the fourth-order ones
} Rates;

// The rates that a model ties to that of the shear follow it where the eddy viscosity acts.
INLINE Rates ratesWith(real shear, struct Constants constants) {
    return (Rates){shear, COLLISION == MRT ? (real)constants.bulkRate : shear,
                   COLLISION == BGK ? shear : (real)constants.oddRate,
                   COLLISION == BGK || COLLISION == TRT ? shear : (real)constants.evenRate};
}

INLINE void addAlong(real g[Q], int q, real even, scalar weightOfOdd, real odd) {
    g[q] += muladd(weightOfOdd, odd, even);
    g[opposite(q)] += muladd(-weightOfOdd, odd, even);
}

// It works with the changes to the moments, so mass and momentum are kept whatever the rates round to.
INLINE void relax(real g[Q], Stress s, const Ghosts ghosts[PAIRS], Rates rates) {
    // Halves of the changes to the even moments, and quarters of those to the odd ones.
    const real extraBulk =
        COLLISION == MRT ? ((scalar)0.5f / D * (rates.shear - rates.bulk)) * traceOf(s) : (real)(-0.f);
    real normal[D], evenOnAxis[D], oddOnAxis[D], trace = -0.f, fourth = -0.f;
    EACH_AXIS(axis) {
        evenOnAxis[axis] = normal[axis] = fma(-0.5f * rates.shear, s.normal[axis], extraBulk);
        oddOnAxis[axis] = -0.f;
        trace += normal[axis];
    }
    EACH_PAIR(pair) {
        const int a = lowerOf(pair), b = upperOf(pair);
        const real ofStress = D == 2 ? THIRD * trace : muladd(-0.5f, normal[outsideOf(pair)], THIRD * trace);
        const real aabb = fma((-0.5f * THIRD * THIRD) * rates.even, ghosts[pair].aabb, ofStress);
        const real abb = (-0.25f * rates.odd) * ghosts[pair].abb, aab = (-0.25f * rates.odd) * ghosts[pair].aab;
        addAlong(g, diagonalOf(pair, 1), fma(-0.25f * rates.shear, s.shear[pair], 0.5f * aabb), 1.f, abb + aab);
        addAlong(g, diagonalOf(pair, -1), fma(0.25f * rates.shear, s.shear[pair], 0.5f * aabb), 1.f, abb - aab);
        fourth += aabb;
        evenOnAxis[a] -= aabb;
        evenOnAxis[b] -= aabb;
        oddOnAxis[a] += abb;
        oddOnAxis[b] += aab;
    }
    EACH_AXIS(axis) addAlong(g, with(REST, axis, 1), evenOnAxis[axis], -2.f, oddOnAxis[axis]);
    g[REST] = muladd(2.f, fourth - trace, g[REST]);
}

// `from` less the equilibrium's term in u.v, which in 2D is 1.5 u.v. In 3D it depends on the direction, so that the
// fourth moments are Maxwell's and a duct has no false currents, as in Bauer's improved D3Q19.
INLINE real lessSpeedTerm(int q, real from, Vector u, Vector v) {
    if (D == 2) return muladd(-1.5f, dotOf(u, v), from);
    if (q == REST) return from - dotOf(u, v);
    const int first = firstAxisOf(q), odd = isDiagonal(q) ? outsideOf(pairOf(first, otherAxisOf(q, first))) : first;
    return muladd(1.5f, u.along[odd] * v.along[odd], muladd(isDiagonal(q) ? -1.5f : -3.f, dotOf(u, v), from));
}

// g = keep * g + 36 * gain * equilibrium(m), which with one rate is shorter. Every coefficient is a small multiple of
// `gain`, and the host picks the rate so that those products are exact. Rounded weights would leak mass steadily.
INLINE void blendWithEquilibrium(real g[Q], Moments m, scalar keep, scalar gain) {
    g[REST] = muladd(keep, g[REST], (weight36ths(REST) * gain) * lessSpeedTerm(REST, m.excess, m.u, m.u));
    EACH_HALF(q) {
        const scalar w = weight36ths(q);
        const real cu = projected(q, m.u);
        const real even = fma((4.5f * w * gain) * cu, cu, (w * gain) * lessSpeedTerm(q, m.excess, m.u, m.u));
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
    Vector f;
    EACH_AXIS(axis) f.along[axis] = (scalar)1.f / 36.f * constants.force[axis];
    g[REST] = muladd(weight36ths(REST), lessSpeedTerm(REST, (real)0.f, m.u, f), g[REST]);
    EACH_HALF(q) {
        const real cf = 1.5f * projected(q, f);
        const real even = fma(3.f * cf, projected(q, m.u), lessSpeedTerm(q, (real)0.f, m.u, f));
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
        Ghosts ghosts[PAIRS];
        EACH_PAIR(pair) ghosts[pair] = ghostsOf(g, m, s, pair);
        real shear = constants.shearRate;
        if (STABILISED && anyLane(isUnresolved(s, constants) | isTooFast(m, constants))) {
            shear = shearRateUnder(s, constants);
            if (anyLane(isTooFast(m, constants))) brake(g, m, constants);
        }
        relax(g, s, ghosts, ratesWith(shear, constants));
    }
    if (BODY_FORCE) addHalfOfBodyForce(g, m, constants);
}
