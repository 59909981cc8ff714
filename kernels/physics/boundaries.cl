// What arrives over a link that a wall or a side of the box cuts. No rule reads further than streaming does.
// A rule has two parts: which population arrives (SET_ARRIVAL), and what is then done to it (the functions at the end,
// and those of open_sides.cl).

#define RULE_OF(side) (SIDE_RULES >> 4 * (side)&15)
INLINE int ruleOf(int side) { return RULE_OF(side); }
INLINE bool isPeriodic(int axis) { return ruleOf(2 * axis) == PERIODIC; }

// The side that q can enter through along `axis`. At an edge of the box it can enter through two.
INLINE int entryOf(int q, int axis) { return 2 * axis + (c(q, axis) > 0 ? 0 : 1); }
INLINE int firstEntryOf(int q) { return entryOf(q, firstAxisOf(q)); }
INLINE int otherEntryOf(int q, int side) { return entryOf(q, otherAxisOf(q, normalOf(side))); }
INLINE int secondEntryOf(int q) { return otherEntryOf(q, firstEntryOf(q)); }

// Slip sides, outlets and pressure sides all stand for a layer of ghost cells that copies the layer inside.
INLINE bool copiesInside(int rule) { return rule == SLIP || drains(rule); }

// The bit of `side` if q can enter through it, and the side's rule is of the kind asked for.
INLINE int entryBit(int side, int q, bool ruleMatches) {
    return ruleMatches && entersThrough(side, q) ? sideBit(side) : 0;
}

// Any of these bits in a cell's word makes q bounce back.
INLINE int bounceBits(int q) {
    return wallBit(q) | entryBit(firstEntryOf(q), q, setsVelocity(ruleOf(firstEntryOf(q)))) |
           entryBit(secondEntryOf(q), q, setsVelocity(ruleOf(secondEntryOf(q))));
}
INLINE int copyBit(int side, int q) { return entryBit(side, q, copiesInside(ruleOf(side))); }

// The population inside that a ghost cell's q copies: a slip side mirrors it, the others do not.
INLINE int reflected(int side, int q) { return mirrored(q, normalOf(side)); }
INLINE int copied(int side, int q) { return ruleOf(side) == SLIP ? reflected(side, q) : q; }

// An outlet that only copied would send back 27% of a sound wave. In one that is leaving at speed c, what heads in
// changes by (c - 1) / (c + 1) of the change in what heads out. So the ghost cell adds this function of what has left
// the cell, and takes off that of what arrives. Its slope is that ratio, with the stream's part in c.
INLINE real soundShare(int q, real outgoing) {
    return outgoing * muladd(0.83f / (6.f * weight(q)), outgoing, (real)-0.268f);
}
INLINE real ghostOf(int side, int q, real copy, real outgoing) {
    return ruleOf(side) == OUTLET ? copy + soundShare(q, outgoing) : copy;
}

INLINE real chooseArrival(int q, flags cell, real streamed, real bounced, real overFirst, real overSecond,
                          real overBoth) {
    const flags first = has(cell, copyBit(firstEntryOf(q), q)), second = has(cell, copyBit(secondEntryOf(q), q));
    const real open = first ? (second ? overBoth : overFirst) : (second ? overSecond : streamed);
    return has(cell, bounceBits(q)) ? bounced : open;
}

// AT(via, p) is population p, after collision, of the cell from which direction `via` leads here. GHOST is ghostOf,
// unless the schedule has applied that beforehand.
#define OVER(side, q, AT, GHOST)                                                        \
    (copyBit(side, q) ? GHOST(side, q, AT(with(q, normalOf(side), 0), copied(side, q)), \
                              AT(with(q, normalOf(side), 0), reflected(side, q)))       \
                      : (real)0.f)
#define OVER_BOTH(first, second, q, AT, GHOST)                                                    \
    (!copyBit(first, q) || !copyBit(second, q) ? (real)0.f                                        \
     : ruleOf(first) == SLIP                                                                      \
         ? GHOST(second, q, AT(REST, reflected(first, copied(second, q))), AT(REST, opposite(q))) \
         : GHOST(first, q, AT(REST, copied(second, q)), AT(REST, reflected(first, copied(second, q)))))
#define SET_ARRIVAL(arrival, q, cell, streamed, AT, GHOST)                                                       \
    do {                                                                                                         \
        const int firstSide = firstEntryOf(q);                                                                   \
        const int secondSide = secondEntryOf(q);                                                                 \
        arrival = chooseArrival(q, cell, streamed, AT(REST, opposite(q)), OVER(firstSide, q, AT, GHOST),         \
                                OVER(secondSide, q, AT, GHOST), OVER_BOTH(firstSide, secondSide, q, AT, GHOST)); \
    } while (0)

// Where two sides meet, the link goes to the stronger rule, and between equals to the side that is listed first.
INLINE int strength(int rule) { return rule == INLET ? 3 : setsVelocity(rule) ? 2 : drains(rule) ? 1 : 0; }

INLINE flags sideOwns(int side, int q, flags cell) {
    const int rival = otherEntryOf(q, side);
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
    real ofArrived, ofLeft, push;
} Link;

INLINE real beginAtCurvedWall(real bounced, real left, Link link) {
    return fma(link.ofLeft, left - bounced, fma(-link.ofArrived, bounced, bounced)) + link.push;
}

// A link that is interpolated has an open one opposite, so the order of a cell's links does not matter.
INLINE real finishAtCurvedWall(real begun, real arrived, Link link) { return fma(link.ofArrived, arrived, begun); }

// Ladd (1994): what bounces off a moving surface takes its momentum along.
INLINE real offMovingSurface(int q, real bounced, Vector u) {
    return muladd(6.f * weight(q), projected(q, u), bounced);
}

// The equilibrium scheme: arrivals from the wall are in equilibrium at its velocity, at the density that keeps mass.
INLINE void equilibrateArrivals(real g[Q], int side, flags cell, Vector u) {
    real equilibrium[Q];
    setEquilibrium(equilibrium, (Moments){(real)0.f, u});
    real surplus = 0.f;
    EACH(q) {
        if (entersThrough(side, q)) surplus += sideOwns(side, q, cell) ? g[q] - equilibrium[q] : (real)0.f;
    }
    const real excess = surplus / fmax(weightOwned(side, cell), weight(0));
    EACH(q) {
        if (entersThrough(side, q)) g[q] = sideOwns(side, q, cell) ? muladd(weight(q), excess, equilibrium[q]) : g[q];
    }
}
