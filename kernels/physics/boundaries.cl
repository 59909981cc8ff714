// What arrives over a link that a wall or a side of the box cuts. No rule reads further than streaming does.
// A rule has two parts: which population arrives (ARRIVAL), and what is then done to it (the functions at the end,
// and those of open_sides.cl).

INLINE int ruleOf(int side) {
    return side == LEFT ? LEFT_RULE : side == RIGHT ? RIGHT_RULE : side == BOTTOM ? BOTTOM_RULE : TOP_RULE;
}
INLINE int xSideOf(int q) { return cx(q) > 0 ? LEFT : RIGHT; }
INLINE int ySideOf(int q) { return cy(q) > 0 ? BOTTOM : TOP; }

// Slip sides, outlets and pressure sides all stand for a row of ghost cells that copies the row inside.
INLINE bool copiesInside(int rule) { return rule == SLIP || drains(rule); }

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

INLINE int mirroredX(int q) { return direction(-cx(q), cy(q)); }
INLINE int mirroredY(int q) { return direction(cx(q), -cy(q)); }

// The population inside that a ghost cell's q copies: a slip side mirrors it, the others do not.
INLINE int copiedX(int q) { return ruleOf(xSideOf(q)) == SLIP ? mirroredX(q) : q; }
INLINE int copiedY(int q) { return ruleOf(ySideOf(q)) == SLIP ? mirroredY(q) : q; }

// An outlet that only copied would send back 27% of a sound wave. In one that is leaving at speed c, what heads in
// changes by (c - 1) / (c + 1) of the change in what heads out. So the ghost cell adds this function of what has left
// the cell, and takes off that of what arrives. Its slope is that ratio, with the stream's part in c.
INLINE real soundShare(int q, real outgoing) {
    return outgoing * muladd(0.83f / (6.f * weight(q)), outgoing, (real)-0.268f);
}
INLINE real ghostOf(int side, int q, real copied, real outgoing) {
    return ruleOf(side) == OUTLET ? copied + soundShare(q, outgoing) : copied;
}

INLINE real chooseArrival(int q, flags cell, real streamed, real bounced, real overX, real overY, real overCorner) {
    const flags crossesX = has(cell, copyBit(xSideOf(q), q)), crossesY = has(cell, copyBit(ySideOf(q), q));
    const real open = crossesX ? (crossesY ? overCorner : overX) : (crossesY ? overY : streamed);
    return has(cell, bounceBits(q)) ? bounced : open;
}

// AT(dx, dy, p) is population p, after collision, of the cell at that offset. Reads that no rule needs compile away.
// GHOST_X is ghostOf, unless the schedule has applied that beforehand for the left and right sides.
#define ARRIVAL(q, cell, streamed, AT, GHOST_X)                                                        \
    chooseArrival(q, cell, streamed, AT(0, 0, opposite(q)),                                            \
                  GHOST_X(xSideOf(q), q, AT(0, -cy(q), copiedX(q)), AT(0, -cy(q), mirroredX(q))),      \
                  ghostOf(ySideOf(q), q, AT(-cx(q), 0, copiedY(q)), AT(-cx(q), 0, mirroredY(q))),      \
                  ruleOf(xSideOf(q)) == SLIP                                                           \
                      ? ghostOf(ySideOf(q), q, AT(0, 0, mirroredX(copiedY(q))), AT(0, 0, opposite(q))) \
                      : GHOST_X(xSideOf(q), q, AT(0, 0, copiedY(q)), AT(0, 0, mirroredX(copiedY(q)))))

// At a corner, the link goes to the stronger rule, and between equals to the left or right side.
INLINE int strength(int rule) { return rule == INLET ? 3 : setsVelocity(rule) ? 2 : drains(rule) ? 1 : 0; }

INLINE flags sideOwns(int side, int q, flags cell) {
    const int rival = side < BOTTOM ? ySideOf(q) : xSideOf(q);
    const int lead = strength(ruleOf(rival)) - strength(ruleOf(side));
    const int losesTo = wallBit(q) | entryBit(rival, q, lead > 0 || (lead == 0 && rival < side));
    return (cell & (sideBit(side) | losesTo)) == sideBit(side);
}

INLINE real weightOwned(int side, flags cell) {
    real sum = 0.f;
    EACH(q) {
        if (entersThrough(side, q)) sum += sideOwns(side, q, cell) ? (real)weight(q) : (real)0.f;
    }
    return sum;
}

// Curved walls, by linear interpolation along the link; core/setup/wall_links.cpp chooses the weights. It takes two
// halves: one with what has left the cell, and one with what has arrived.
typedef struct {
    real ofArrived[LINKS], ofLeft[LINKS], push[LINKS];
} Links;

INLINE real beginAtCurvedWall(int q, real bounced, real left, const Links* links) {
    const int i = linkOf(q);
    return fma(links->ofLeft[i], left - bounced, fma(-links->ofArrived[i], bounced, bounced)) + links->push[i];
}

// A link that is interpolated has an open one opposite, so the order of these does not matter.
INLINE void finishCurvedWalls(real g[Q], const Links* links) {
    EACH(q)
        if (q != REST) g[q] = fma(links->ofArrived[linkOf(q)], g[opposite(q)], g[q]);
}

// Ladd (1994): what bounces off a moving surface takes its momentum along.
INLINE real offMovingSurface(int q, real bounced, real ux, real uy) {
    return muladd(6.f * weight(q), along(q, ux, uy), bounced);
}

// The equilibrium scheme: arrivals from the wall are in equilibrium at its velocity, at the density that keeps mass.
INLINE void equilibrateArrivals(real g[Q], int side, flags cell, real ux, real uy) {
    real equilibrium[Q];
    setEquilibrium(equilibrium, (Moments){(real)0.f, ux, uy});
    real surplus = 0.f;
    EACH(q) {
        if (entersThrough(side, q)) surplus += sideOwns(side, q, cell) ? g[q] - equilibrium[q] : (real)0.f;
    }
    const real excess = surplus / fmax(weightOwned(side, cell), weight(0));
    EACH(q) {
        if (entersThrough(side, q)) g[q] = sideOwns(side, q, cell) ? muladd(weight(q), excess, equilibrium[q]) : g[q];
    }
}
