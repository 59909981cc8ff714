// What arrives over a link that a wall or a side of the box cuts. No rule reads further than streaming does.
// A rule has two parts: which population arrives (ARRIVAL), and what is then done to it (the functions at the end).

INLINE int ruleOf(int side) {
    return side == LEFT ? LEFT_RULE : side == RIGHT ? RIGHT_RULE : side == BOTTOM ? BOTTOM_RULE : TOP_RULE;
}
INLINE int xSideOf(int q) { return cx(q) > 0 ? LEFT : RIGHT; }
INLINE int ySideOf(int q) { return cy(q) > 0 ? BOTTOM : TOP; }

// Slip sides and outlets both stand for a row of ghost cells that copies the row inside.
INLINE bool copiesInside(int rule) { return rule == SLIP || rule == OUTLET; }

// The bit of `side` if q can enter through it, and the side's rule is of the kind asked for.
INLINE int entryBit(int side, int q, bool ruleMatches) {
    return ruleMatches && entersThrough(side, q) ? sideBit(side) : 0;
}

// Any of these bits in a cell's word makes q bounce back.
INLINE int bounceBits(int q) {
    return wallBit(q) | entryBit(xSideOf(q), q, setsVelocity(ruleOf(xSideOf(q)))) |
           entryBit(ySideOf(q), q, setsVelocity(ruleOf(ySideOf(q))));
}
INLINE int copyBit(int side, int q) { return entryBit(side, q, copiesInside(ruleOf(side))); }

// The population inside that a ghost cell's q copies: a slip side mirrors it, an outlet does not.
INLINE int copiedX(int q) { return ruleOf(xSideOf(q)) == SLIP ? direction(-cx(q), cy(q)) : q; }
INLINE int copiedY(int q) { return ruleOf(ySideOf(q)) == SLIP ? direction(cx(q), -cy(q)) : q; }

INLINE real chooseArrival(int q, flags cell, real streamed, real bounced, real overX, real overY, real overCorner) {
    const flags crossesX = has(cell, copyBit(xSideOf(q), q)), crossesY = has(cell, copyBit(ySideOf(q), q));
    const real open = crossesX ? (crossesY ? overCorner : overX) : (crossesY ? overY : streamed);
    return has(cell, bounceBits(q)) ? bounced : open;
}

// AT(dx, dy, p) is population p, after collision, of the cell at that offset. Reads that no rule needs compile away.
#define ARRIVAL(q, cell, streamed, AT)                                                                            \
    chooseArrival(q, cell, streamed, AT(0, 0, opposite(q)), AT(0, -cy(q), copiedX(q)), AT(-cx(q), 0, copiedY(q)), \
                  AT(0, 0, copiedX(copiedY(q))))

// At a corner, the link goes to the stronger rule, and between equals to the left or right side.
INLINE int strength(int rule) { return rule == INLET ? 3 : setsVelocity(rule) ? 2 : rule == OUTLET ? 1 : 0; }

INLINE flags sideOwns(int side, int q, flags cell) {
    const int rival = side < BOTTOM ? ySideOf(q) : xSideOf(q);
    const int lead = strength(ruleOf(rival)) - strength(ruleOf(side));
    const int losesTo = wallBit(q) | entryBit(rival, q, lead > 0 || (lead == 0 && rival < side));
    return (cell & (sideBit(side) | losesTo)) == sideBit(side);
}

// Ladd (1994): what bounces off a moving surface takes its momentum along.
INLINE real offMovingSurface(int q, real bounced, real ux, real uy) {
    return muladd(6.f * weight(q), along(q, ux, uy), bounced);
}

// The equilibrium scheme: arrivals from the wall are in equilibrium at its velocity, at the density that keeps mass.
INLINE void equilibrateArrivals(real g[Q], int side, flags cell, real ux, real uy) {
    real equilibrium[Q];
    setEquilibrium(equilibrium, (Moments){(real)0.f, ux, uy});
    real surplus = 0.f, weights = 0.f;
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        surplus += sideOwns(side, q, cell) ? g[q] - equilibrium[q] : (real)0.f;
        weights += sideOwns(side, q, cell) ? (real)weight(q) : (real)0.f;
    }
    const real excess = surplus / fmax(weights, 1.f / 36.f);
    EACH(q) {
        if (entersThrough(side, q)) g[q] = sideOwns(side, q, cell) ? muladd(weight(q), excess, equilibrium[q]) : g[q];
    }
}

// Copying lets sound out. Three things are added to it:
// - A weak pull keeps the pressure from drifting, as in the outlet of Poinsot and Lele (1992).
// - A vortex on its way out needs the ghost cell to make up for what converges along the side, a gradient that the
//   cell's own viscous stress gives. A weight of 1 - Mach is exact and any more is unstable, so it stays just under.
// - Fluid that comes back in is drawn from rest, or the copy would feed on itself.
INLINE void holdOutlet(real g[Q], int side, flags cell, struct Constants constants) {
    const Moments m = momentsOf(g);
    const real inflow = signedBy(side == LEFT || side == BOTTOM ? 1 : -1, side < BOTTOM ? m.x : m.y);
    const real sideways = side < BOTTOM ? m.y : m.x;
    real stress = muladd(-1.f / 3.f, m.excess, -sideways * sideways);
    EACH(q)
        if (side < BOTTOM ? cy(q) : cx(q)) stress += g[q];
    const real convergence = (1.5f * constants.omega) * stress * fmin(muladd(1.9f, inflow, (real)1.f), 0.88f);
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        const real momentum = inflow > 0.f ? muladd(0.25f, m.excess, along(q, m.x, m.y)) : convergence;
        const real surplus = muladd(constants.outletPull, m.excess, 3.f * momentum);
        g[q] = sideOwns(side, q, cell) ? muladd(-weight(q), surplus, g[q]) : g[q];
    }
}
