// What populations say about the flow. They are kept as g = f - w, so that their digits are spent on the flow and not
// on the fluid at rest. The equilibrium is the incompressible one of He and Luo (1997).

#define THIRD ((scalar)1.f / 3.f)

typedef struct {
    real excess;  // density - 1
    Vector u;     // momentum, which is the velocity since the reference density is 1
} Moments;

// The part of the momentum flux that is out of equilibrium.
typedef struct {
    real normal[D], shear[PAIRS];
} Stress;

// The Hermite moments beyond the stress in one pair of axes a and b. They are zero in equilibrium.
typedef struct {
    real abb, aab;
    real aabb;  // times 9
} Ghosts;

INLINE real speedSquared(Moments m) { return dotOf(m.u, m.u); }

// The moments are built from these, in an order that lets them share their sums.
INLINE real evenPart(const real g[Q], int q) { return g[q] + g[opposite(q)]; }
INLINE real oddPart(const real g[Q], int q) { return g[q] - g[opposite(q)]; }
INLINE real momentAABB(const real g[Q], int pair) {
    return evenPart(g, diagonalOf(pair, 1)) + evenPart(g, diagonalOf(pair, -1));
}
// Of first order along `axis`, and of second order along the other axis of the pair.
INLINE real thirdMoment(const real g[Q], int pair, int axis) {
    return oddPart(g, diagonalOf(pair, 1)) + signedBy(axis == lowerOf(pair) ? 1 : -1, oddPart(g, diagonalOf(pair, -1)));
}
INLINE real evenOnAxes(const real g[Q]) {
    real sum = -0.f;
    EACH_AXIS(axis) sum += evenPart(g, with(REST, axis, 1));
    return sum;
}

// The pairs that hold `axis`.
#define EACH_PAIR_WITH(pair, axis) \
    EACH_PAIR(pair)                \
        if (lowerOf(pair) == (axis) || upperOf(pair) == (axis))

INLINE Moments momentsOf(const real g[Q]) {
    Moments m;
    m.excess = g[REST] + evenOnAxes(g);
    EACH_PAIR(pair) m.excess += momentAABB(g, pair);
    EACH_AXIS(axis) {
        m.u.along[axis] = oddPart(g, with(REST, axis, 1));
        EACH_PAIR_WITH(pair, axis) m.u.along[axis] += thirdMoment(g, pair, axis);
    }
    return m;
}

// The momentum flux along `axis`, without the pressure.
INLINE real normalFlux(const real g[Q], Moments m, int axis) {
    real diagonals = -0.f;
    EACH_PAIR_WITH(pair, axis) diagonals += momentAABB(g, pair);
    return evenPart(g, with(REST, axis, 1)) + muladd(-THIRD, m.excess, diagonals);
}

INLINE Stress stressOf(const real g[Q], Moments m) {
    Stress s;
    EACH_AXIS(axis) s.normal[axis] = fma(-m.u.along[axis], m.u.along[axis], normalFlux(g, m, axis));
    EACH_PAIR(pair) {
        s.shear[pair] = fma(-m.u.along[lowerOf(pair)], m.u.along[upperOf(pair)],
                            evenPart(g, diagonalOf(pair, 1)) - evenPart(g, diagonalOf(pair, -1)));
    }
    return s;
}

// D3Q19 has no corners, so there the last must take in the third axis's stress to be orthogonal to it.
INLINE Ghosts ghostsOf(const real g[Q], Moments m, Stress s, int pair) {
    const int a = lowerOf(pair), b = upperOf(pair);
    const real rest = D == 2 ? muladd(-2.f, evenOnAxes(g), g[REST])
                             : muladd(-3.f, normalFlux(g, m, a) + normalFlux(g, m, b),
                                      muladd(1.5f, s.normal[outsideOf(pair)], -m.excess));
    return (Ghosts){muladd(-THIRD, m.u.along[a], thirdMoment(g, pair, a)),
                    muladd(-THIRD, m.u.along[b], thirdMoment(g, pair, b)),
                    muladd(D == 2 ? 4.f : 9.f, momentAABB(g, pair), rest)};
}

INLINE real traceOf(Stress s) {
    real sum = -0.f;
    EACH_AXIS(axis) sum += s.normal[axis];
    return sum;
}

// Twice the squared norm of the stress without its trace.
INLINE real strengthSquared(Stress s) {
    real shear = -0.f, stretch = -0.f;
    EACH_PAIR(pair) {
        const real difference = s.normal[lowerOf(pair)] - s.normal[upperOf(pair)];
        shear = fma(s.shear[pair], s.shear[pair], shear);
        stretch = fma(difference, difference, stretch);
    }
    return muladd(4.f, shear, D == 2 ? stretch : 2.f * THIRD * stretch);
}

// The velocity lies half a step's push ahead of the momentum before collision, and as far behind it afterwards.
INLINE Moments pushed(Moments m, float steps, struct Constants constants) {
    if (BODY_FORCE) EACH_AXIS(axis) m.u.along[axis] += (scalar)(steps * constants.force[axis]);
    return m;
}

// The rest population rises with the density and falls with the speed, so one comparison finds either wild, or a NaN.
INLINE flags isRuined(real rest, struct Constants constants) {
    return !(fabs(rest - (real)constants.healthyMiddle) < (real)constants.healthyReach);
}
