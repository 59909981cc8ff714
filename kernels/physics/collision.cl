// BGK with the incompressible equilibrium of He and Luo (1997) and the body force of Guo, Zheng and Shi (2002).
// Populations are kept as g = f - w, so that FP32 spends its digits on the flow and not on the fluid at rest.

typedef struct {
    real excess;  // density - 1
    real x, y;    // momentum, which is the velocity since the reference density is 1
} Moments;

INLINE float weight36ths(int q) { return (cx(q) ? 1.f : 4.f) * (cy(q) ? 1.f : 4.f); }
INLINE float weight(int q) { return weight36ths(q) / 36.f; }

INLINE Moments momentsOf(const real g[Q]) {
    Moments m = {g[REST], (real)(-0.f), (real)(-0.f)};
    EACH_PAIR(q) {
        const real flux = g[q] - g[opposite(q)];
        m.excess += g[q] + g[opposite(q)];
        m.x += signedBy(cx(q), flux);
        m.y += signedBy(cy(q), flux);
    }
    return m;
}

// The velocity lies half a step's push ahead of the momentum before collision, and as far behind it afterwards.
INLINE Moments pushed(Moments m, float steps, struct Constants constants) {
    if (BODY_FORCE) {
        m.x += steps * constants.forceX;
        m.y += steps * constants.forceY;
    }
    return m;
}

// g = keep * g + 36 * gain * equilibrium(m). Every coefficient is a small multiple of `gain`, and the host picks
// omega so that those products are exact. Rounded weights would otherwise leak mass at a steady rate.
INLINE void blendWithEquilibrium(real g[Q], Moments m, float keep, float gain) {
    const real isotropic = gain * muladd(-1.5f, fma(m.x, m.x, m.y * m.y), m.excess);
    g[REST] = muladd(keep, g[REST], weight36ths(REST) * isotropic);
    EACH_PAIR(q) {
        const float w = weight36ths(q);
        const real cu = along(q, m.x, m.y);
        const real even = fma((4.5f * w * gain) * cu, cu, w * isotropic);
        g[q] = muladd(keep, g[q], muladd(3.f * w * gain, cu, even));
        g[opposite(q)] = muladd(keep, g[opposite(q)], muladd(3.f * w * gain, -cu, even));
    }
}

INLINE void setEquilibrium(real g[Q], Moments m) {
    EACH(q) g[q] = 0.f;
    blendWithEquilibrium(g, m, 0.f, 1.f / 36.f);
}

INLINE void addBodyForce(real g[Q], Moments m, struct Constants constants) {
    const float gain = (1.f - 0.5f * constants.omega) * (1.f / 12.f);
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
    blendWithEquilibrium(g, m, 1.f - constants.omega, constants.omega36th);
    if (BODY_FORCE) addBodyForce(g, m, constants);
}
