// How the work-items of a GPU's tile, one to a cell, hand populations to their neighbours in the plane.
// On an even turn each writes to its own places and reads its neighbours'. On an odd turn it writes to the places that
// it has just read, and reads its own. Nobody then writes what another may still read, so one barrier a turn will do.

#define GROUP (WIDTH * DEPTH)
#define FURTHEST_SHIFT (D == 2 ? 1 : WIDTH + 1)
#define EXCHANGE_PITCH (GROUP + 2 * FURTHEST_SHIFT)
#define EXCHANGE_SIZE ((Q - 3) * EXCHANGE_PITCH)

INLINE int shiftOf(int q) { return c(q, 2) * WIDTH + c(q, 1); }
INLINE int arrayOf(int q) {
    return (q - (q > with(REST, 0, -1)) - (q > REST) - (q > with(REST, 0, 1))) * EXCHANGE_PITCH + FURTHEST_SHIFT;
}

INLINE void offer(__local real* own, int turn, int q, real value) {
    if (shiftOf(q)) own[turn ? arrayOf(opposite(q)) + shiftOf(q) : arrayOf(q)] = value;
}
INLINE real accept(__local const real* own, int turn, int q, real offered) {
    return shiftOf(q) ? own[turn ? arrayOf(opposite(q)) : arrayOf(q) - shiftOf(q)] : offered;
}

// A population that is diagonal in y and z meets a ghost cell after only half of its move. For that, the cells on such
// a side also put these four on a rail that runs along it, which has a copy for each turn.
#define RAIL_PITCH ((WIDTH > DEPTH ? WIDTH : DEPTH) + 2)
#define RAILS_SIZE (D == 2 ? 1 : 2 * 4 * 4 * RAIL_PITCH)

typedef struct {
    __local real* own;
    __local real* rails;
    int lane, layer;
} Exchange;

INLINE bool ridesRails(int q) { return c(q, 1) && c(q, 2); }
INLINE int railBit(int side) { return D == 3 && side >= BOTTOM && copiesInside(ruleOf(side)) ? sideBit(side) : 0; }
#define RAIL_BITS (railBit(BOTTOM) | railBit(TOP) | railBit(BACK) | railBit(FRONT))

INLINE __local real* onRail(Exchange exchange, int turn, int side, int q) {
    const int rail = ((turn * 4 + side - BOTTOM) * 2 + (c(q, 1) > 0)) * 2 + (c(q, 2) > 0);
    return exchange.rails + rail * RAIL_PITCH + 1 + (normalOf(side) == 1 ? exchange.layer : exchange.lane);
}

INLINE void offerOnRails(const real g[Q], Exchange exchange, int turn, int cell) {
    EACH_SIDE(side) {
        if (!(cell & railBit(side))) continue;
        EACH(q)
            if (ridesRails(q)) *onRail(exchange, turn, side, q) = g[q];
    }
}

// Population p of the cell from which `via` leads here, along the side that q enters through.
INLINE real acceptFromRail(Exchange exchange, int turn, int q, int via, int p) {
    return onRail(exchange, turn, entryOf(q, c(via, 1) ? 2 : 1), p)[-c(via, 1) - c(via, 2)];
}
