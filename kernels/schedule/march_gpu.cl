// STEPS steps per pass over memory, for GPUs.
// A work-group owns a strip of WIDTH rows, one per work-item, and marches along x. Each stage trails the one before
// by a plane. It streams across one face at a time, the one between its fresh plane and the plane behind, so both ends
// of every link are in registers together and bouncing back costs no memory. Moves along y go through local memory.

typedef struct {
    real leaving[CROSSING];      // of the plane behind, after collision and bound for the fresh plane
    real arrived[Q - CROSSING];  // in the plane behind, which still lacks what the fresh plane sends back
} Stage;

// The words of this row's latest STEPS + 1 cells, two to a register.
#define RECENT (STEPS / 2 + 1)
INLINE int wordAt(const uint recent[RECENT], int age) { return recent[age / 2] >> (16 * (age % 2)) & 0xffff; }
INLINE void remember(uint recent[RECENT], uint word) {
    UNROLLED(i, RECENT - 1) {
        const int older = RECENT - 1 - i;
        recent[older] = recent[older] << 16 | recent[older - 1] >> 16;
    }
    recent[0] = recent[0] << 16 | word;
}

// At the left and right faces only populations that head out of the box are at hand. A ghost cell copies those that
// head in, so they take the place of the ones that leave for good.
INLINE void offerGhostCopies(real g[Q], int cell) {
    EACH(q) {
        if (cx(q) == 0 || !drains(ruleOf(xSideOf(q)))) continue;
        const bool copies = (cell & (sideBit(xSideOf(q)) | bounceBits(q))) == sideBit(xSideOf(q));
        g[opposite(q)] = copies ? ghostOf(xSideOf(q), q, g[mirroredY(q)], g[opposite(q)]) : g[opposite(q)];
    }
}
#define GHOST_BITS ((drains(LEFT_RULE) ? sideBit(LEFT) : 0) | (drains(RIGHT_RULE) ? sideBit(RIGHT) : 0))

// What leaves a cell the other way is gone by the time that a population bounces, so it is taken in beforehand.
INLINE void offerToCurvedWalls(real g[Q], const Links* links) {
    EACH(q)
        if (q != REST) g[opposite(q)] = beginAtCurvedWall(q, g[opposite(q)], g[q], links);
}

#define EXCHANGE_PITCH (WIDTH + 2)
#define EXCHANGE_SIZE (6 * EXCHANGE_PITCH)
INLINE int exchangeRow(int q) { return (2 * (cx(q) + 1) + (cy(q) > 0)) * EXCHANGE_PITCH; }

// Takes the fresh plane after collision in g, and leaves there the plane behind it, one step later.
INLINE void stepBehind(real g[Q], Stage* stage, __local real* exchange, int fresh, int behind, int x, int y,
                       Edges edges, __global const struct StepValues* now, struct Constants constants) {
    Links links;
    if (fresh & (GHOST_BITS | CURVED_BIT)) {
        if (fresh & GHOST_BITS) offerGhostCopies(g, fresh);
        if (fresh & CURVED_BIT) {
            loadLinks(&links, fresh, x + 1, y, constants.ny, edges);
            offerToCurvedWalls(g, &links);
        }
    }
    real offered[Q], moved[Q], arriving[Q];
    EACH(q) offered[q] = cx(q) > 0 ? stage->leaving[q % CROSSING] : g[q];
    EACH(q)
        if (cx(q) > 0) stage->leaving[q % CROSSING] = g[q];

    EACH(q)
        if (cy(q)) exchange[exchangeRow(q)] = offered[q];
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(q) arriving[q] = moved[q] = cy(q) ? exchange[exchangeRow(q) - cy(q)] : offered[q];

    EACH(q) g[q] = cx(q) < 0 ? arriving[q] : stage->arrived[q - CROSSING];
    if (fresh | behind) {
#define AS_OFFERED(side, q, copied, outgoing) (copied)
#define AT_FACE(dx, dy, p) ((dy) ? moved : offered)[(dx) ? (p) : direction(-cx(q), cy(p))]
        EACH(q) {
            if (cx(q) < 0) g[q] = ARRIVAL(q, behind, moved[q], AT_FACE, AS_OFFERED);
            if (cx(q) >= 0 && q != REST) arriving[q] = ARRIVAL(q, fresh, moved[q], AT_FACE, AS_OFFERED);
        }
        if (behind & CURVED_BIT) {
            loadLinks(&links, behind, x, y, constants.ny, edges);
            finishCurvedWalls(g, &links);
        }
        applySides(g, behind, x, y, edges, now, constants);
    }
    EACH(q)
        if (cx(q) >= 0) stage->arrived[q - CROSSING] = arriving[q];
    collide(g, constants);
}

// What a work-item carries from plane to plane.
typedef struct {
    Tile tile;
    int y;
    bool stores;
    uint wordMask;
    int fromSlot, toSlot;
    __global const ushort* word;
    packed next[Q];
    uint nextWord;
    uint recent[RECENT];
    Stage stages[STEPS];
    int turn;
    int ruinedPlane;
} March;

// Takes in plane `front`, and stores the plane STEPS behind it. Only the rules for `bits` are compiled.
INLINE void marchOn(March* m, int front, int bits, __local real* exchange, __global const stored* restrict from,
                    __global stored* restrict to, Edges edges, __global const struct StepValues* history,
                    struct Constants constants, struct Pass pass) {
    real g[Q];
    EACH(q) g[q] = unpack(m->next[q]);
    if (bits) remember(m->recent, m->nextWord & m->wordMask);
    if (front + 1 < m->tile.end + STEPS) {  // in flight while this plane is computed
        m->fromSlot = m->fromSlot + 1 == pass.from.capacity ? 0 : m->fromSlot + 1;
        if (bits) m->nextWord = *(m->word += PITCH);
        __global const stored* source = from + ((long)m->fromSlot * PLANE + m->y);
        EACH(q) m->next[q] = source[q * PITCH];
    }
    if (isRuined(g[REST], constants) && front >= m->tile.first && front < m->tile.end) m->ruinedPlane = front;
    UNROLLED(t, STEPS) {
        stepBehind(g, &m->stages[t], exchange + m->turn * EXCHANGE_SIZE, wordAt(m->recent, t) & bits,
                   wordAt(m->recent, t + 1) & bits, front - t - 1, m->y, edges, history + pass.firstStep + t,
                   constants);
        m->turn ^= 1;
    }
    if (front - STEPS < m->tile.first) return;
    __global stored* target = to + ((long)m->toSlot * PLANE + m->y);
    if (m->stores)
        EACH(q) target[q * PITCH] = pack(g[q]);
    m->toSlot = m->toSlot + 1 == pass.to.capacity ? 0 : m->toSlot + 1;
}

INLINE void marchTile(PASS_ARGUMENTS, __global const struct TilePlace* places, __local real* exchange, bool isFlat) {
    const int lane = get_local_id(0);
    const struct TilePlace place = places[get_group_id(0)];
    March m = {tileAt(place, pass, constants.ny)};
    if (m.tile.first >= m.tile.end) return;
    const int row = m.tile.origin + lane, start = m.tile.first - STEPS, stop = m.tile.end + STEPS;
    m.stores = row >= m.tile.firstRow && row < m.tile.endRow;
    m.y = PERIODIC_Y ? wrapped(row, constants.ny) : min(row, constants.ny - 1);
    m.wordMask = PERIODIC_Y || row < constants.ny ? 0xffff : 0;
    m.fromSlot = slotOf(pass.from, start);
    m.toSlot = slotOf(pass.to, m.tile.first);
    m.word = cells + (long)(start - pass.firstCellPlane) * PITCH + m.y;
    m.nextWord = *m.word;
    m.ruinedPlane = stop;
    EACH(q) m.next[q] = from[(long)m.fromSlot * PLANE + q * PITCH + m.y];

#define MARCH_OVER(ground)                                             \
    _Pragma("unroll 1") for (int front = start; front < stop; ++front) \
        marchOn(&m, front, bitsOn(ground), exchange + 1 + lane, from, to, EDGES, history, constants, pass)
    if (!isFlat) {
        MARCH_OVER(ANY_GROUND);
    } else if (place.ground == OPEN_GROUND) {
        MARCH_OVER(OPEN_GROUND);
    } else {
        MARCH_OVER(FLAT_GROUND);
    }
    if (m.ruinedPlane != stop) raiseAlarm(alarm, m.ruinedPlane, m.y, pass);
}

// Two exchange buffers in turn, so that one barrier a stage is enough.
#define DEFINE_MARCH(name, isFlat)                                                                                   \
    __kernel __attribute__((reqd_work_group_size(WIDTH, 1, 1))) void name(PASS_ARGUMENTS,                            \
                                                                          __global const struct TilePlace* places) { \
        __local real exchange[2 * EXCHANGE_SIZE];                                                                    \
        marchTile(from, to, cells, wallIndex, walls, profiles, history, alarm, constants, pass, places, exchange,    \
                  isFlat);                                                                                           \
    }

// Boundary code slows a loop even where it is jumped over, so a slab with only flat walls has loops without the rest.
// Other slabs keep to one loop: the long one and a short one would push each other out of the instruction cache.
DEFINE_MARCH(advance, false)
#if CAN_BE_FLAT
DEFINE_MARCH(advanceOverFlatGround, true)
#endif
