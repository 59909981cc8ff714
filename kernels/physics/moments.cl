// What populations say about the flow. They are kept as g = f - w, so that their digits are spent on the flow and not
// on the fluid at rest. The equilibrium is the incompressible one of He and Luo (1997).

#define THIRD ((scalar)1.f / 3.f)

typedef struct {
    real excess;  // density - 1
    real x, y;    // momentum, which is the velocity since the reference density is 1
} Moments;

// The part of the momentum flux that is out of equilibrium.
typedef struct {
    real xx, yy, xy;
} Stress;

// The Hermite moments beyond the stress, which are zero in equilibrium. The last is scaled by 9.
typedef struct {
    real xyy, xxy, xxyy;
} Ghosts;

INLINE scalar weight36ths(int q) { return (cx(q) ? 1.f : 4.f) * (cy(q) ? 1.f : 4.f); }
INLINE scalar weight(int q) { return weight36ths(q) / 36.f; }
INLINE real speedSquared(Moments m) { return fma(m.x, m.x, m.y * m.y); }

// The moments are built from these, in an order that lets them share their sums.
INLINE real evenAlong(const real g[Q], int x, int y) { return g[direction(x, y)] + g[direction(-x, -y)]; }
INLINE real oddAlong(const real g[Q], int x, int y) { return g[direction(x, y)] - g[direction(-x, -y)]; }
INLINE real momentXXYY(const real g[Q]) { return evenAlong(g, 1, 1) + evenAlong(g, 1, -1); }
INLINE real momentXYY(const real g[Q]) { return oddAlong(g, 1, 1) + oddAlong(g, 1, -1); }
INLINE real momentXXY(const real g[Q]) { return oddAlong(g, 1, 1) - oddAlong(g, 1, -1); }
INLINE real evenOnAxes(const real g[Q]) { return evenAlong(g, 1, 0) + evenAlong(g, 0, 1); }

INLINE Moments momentsOf(const real g[Q]) {
    return (Moments){g[REST] + evenOnAxes(g) + momentXXYY(g), oddAlong(g, 1, 0) + momentXYY(g),
                     oddAlong(g, 0, 1) + momentXXY(g)};
}

INLINE Stress stressOf(const real g[Q], Moments m) {
    const real shared = muladd(-THIRD, m.excess, momentXXYY(g));
    return (Stress){fma(-m.x, m.x, evenAlong(g, 1, 0) + shared), fma(-m.y, m.y, evenAlong(g, 0, 1) + shared),
                    fma(-m.x, m.y, evenAlong(g, 1, 1) - evenAlong(g, 1, -1))};
}

INLINE Ghosts ghostsOf(const real g[Q], Moments m) {
    return (Ghosts){muladd(-THIRD, m.x, momentXYY(g)), muladd(-THIRD, m.y, momentXXY(g)),
                    muladd(4.f, momentXXYY(g), muladd(-2.f, evenOnAxes(g), g[REST]))};
}

// Twice the squared norm of the stress without its trace.
INLINE real strengthSquared(Stress s) { return muladd(4.f, s.xy * s.xy, (s.xx - s.yy) * (s.xx - s.yy)); }

// The velocity lies half a step's push ahead of the momentum before collision, and as far behind it afterwards.
INLINE Moments pushed(Moments m, float steps, struct Constants constants) {
    if (BODY_FORCE) {
        m.x += (scalar)(steps * constants.forceX);
        m.y += (scalar)(steps * constants.forceY);
    }
    return m;
}

// The rest population is 4/9 of (excess - 1.5 speed^2), so one comparison finds a wild density, speed or NaN.
INLINE flags isRuined(real rest, struct Constants constants) {
    return !(fabs(rest - 0.1f) < (real)constants.healthyReach);
}
