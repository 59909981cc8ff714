// STEPS steps per pass over memory, for GPUs.
// A work-group owns a strip of WIDTH by DEPTH cells, one per work-item, and marches along x. Each stage trails the one
// before by a plane. It streams across one face at a time, the one between its fresh plane and the plane behind, so
// both ends of every link are in registers together and bouncing back costs no memory. In 3D, where rims and registers
// are dear, the first step needs neither: it pulls its populations from memory.
enum { PULLS = D == 3, STAGES = STEPS - PULLS };

typedef struct {
    real leaving[CROSSING];      // of the plane behind, after collision and bound for the fresh plane
    real arrived[Q - CROSSING];  // in the plane behind, which still lacks what the fresh plane sends back
} Stage;

// The words of this work-item's latest STAGES + 1 cells. In 2D two share a register.
enum { RECENT = D == 2 ? STAGES / 2 + 1 : STAGES + 1 };
INLINE int wordAt(const uint recent[RECENT], int age) {
    return D == 2 ? recent[age / 2] >> (16 * (age % 2)) & 0xffff : recent[age];
}
INLINE void remember(uint recent[RECENT], uint word) {
    UNROLLED(i, RECENT - 1) {
        const int older = RECENT - 1 - i;
        recent[older] = D == 2 ? upsample((ushort)recent[older], (ushort)(recent[older - 1] >> 16)) : recent[older - 1];
    }
    recent[0] = D == 2 ? recent[0] << 16 | word : word;
}

// At the left and right faces only populations that head out of the box are at hand. A ghost cell copies those that
// head in, so they take the place of the ones that leave for good.
INLINE void offerGhostCopies(real g[Q], int cell) {
    EACH(q) {
        const int side = entryOf(q, 0), leaves = opposite(q);
        if (c(q, 0) == 0 || !drains(ruleOf(side))) continue;
        const bool copies = (cell & (sideBit(side) | bounceBits(q))) == sideBit(side);
        g[leaves] = copies ? ghostOf(side, q, g[mirrored(leaves, 0)], g[leaves]) : g[leaves];
    }
}
#define GHOST_BITS ((drains(ruleOf(LEFT)) ? sideBit(LEFT) : 0) | (drains(ruleOf(RIGHT)) ? sideBit(RIGHT) : 0))
INLINE real ghostAtFace(int side, int q, real copy, real outgoing) {
    return normalOf(side) == 0 ? copy : ghostOf(side, q, copy, outgoing);
}

// What leaves a cell the other way is gone by the time that a population bounces, so it is taken in beforehand.
INLINE void offerToCurvedWalls(real g[Q], const Links* links) {
    EACH(q)
        if (q != REST) g[opposite(q)] = beginAtCurvedWall(g[opposite(q)], g[q], linkOf(links, q));
}

// What the arrival of q reads as AT(via, p).
INLINE real atFace(const real offered[Q], const real moved[Q], Exchange exchange, int turn, int q, int via, int p) {
    if (ridesRails(q) && via != REST) return acceptFromRail(exchange, turn, q, via, p);
    const int atHand = c(via, 0) ? p : with(p, 0, -c(q, 0));
    return shiftOf(via) ? moved[atHand] : offered[atHand];
}

// Takes the fresh plane after collision in g, and leaves there the arrivals of the plane behind it, which is at `at`.
INLINE void streamBehind(real g[Q], Stage* stage, Exchange exchange, int turn, int fresh, int behind, Place at,
                         Edges edges, __global const struct StepValues* now, struct Constants constants) {
    Links links;
    if (fresh & (GHOST_BITS | RAIL_BITS | CURVED_BIT)) {
        if (fresh & GHOST_BITS) offerGhostCopies(g, fresh);
        offerOnRails(g, exchange, turn, fresh);
        if (fresh & CURVED_BIT) {
            loadLinks(&links, fresh, (Place){at.x + 1, at.y, at.z}, constants.ny, edges);
            offerToCurvedWalls(g, &links);
        }
    }
    real offered[Q], moved[Q], arriving[Q];
    EACH(q) offered[q] = g[q];
    UNROLLED(i, CROSSING) {
        offered[Q - CROSSING + i] = stage->leaving[i];
        stage->leaving[i] = g[Q - CROSSING + i];
    }

    EACH(q) offer(exchange.own, turn, q, offered[q]);
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(q) arriving[q] = moved[q] = accept(exchange.own, turn, q, offered[q]);

    UNROLLED(i, Q) g[i] = i < CROSSING ? moved[i] : stage->arrived[i - CROSSING];
    if (fresh | behind) {
#define AT_FACE(via, p) atFace(offered, moved, exchange, turn, q, via, p)
        FOR_EACH(q, if (q != REST)
                        SET_ARRIVAL(arriving[q], q, q < CROSSING ? behind : fresh, moved[q], AT_FACE, ghostAtFace))
        UNROLLED(i, CROSSING) g[i] = arriving[i];
        if (behind & CURVED_BIT) {
            loadLinks(&links, behind, at, constants.ny, edges);
            finishCurvedWalls(g, &links);
        }
        applySides(g, behind, at, edges, now, constants);
    }
    UNROLLED(i, Q - CROSSING) stage->arrived[i] = arriving[CROSSING + i];
}

// What a work-item carries from plane to plane.
typedef struct {
    Tile tile;
    int y, z;
    bool stores;
    int wordMask;
    __global const int* words;
    packed next[Q];
    int nextWord;
    uint recent[RECENT];
    Stage stages[STAGES];
    int ruinedPlane;
} March;

INLINE void fetch(March* m, int x, int first, int end, PASS_ARGUMENTS) {
    const Stored around = STORED_AROUND(x);
    EACH(q) {
        if (q < first || q >= end) continue;
        const int via = PULLS ? q : REST;
        const int y = c(via, 1) ? wrappedIfPeriodic(1, m->y - c(via, 1), constants.ny) : m->y;
        const int z = c(via, 2) ? wrappedIfPeriodic(2, m->z - c(via, 2), constants.nz) : m->z;
        m->next[q] = (around.planes[1 - c(via, 0)] + q * PITCH)[spotOf(y, z)];
    }
}

// Takes in plane `front`, and stores the plane STAGES behind it. Only the rules for `bits` are compiled.
INLINE void marchOn(March* m, int front, int bits, Exchange exchange, PASS_ARGUMENTS) {
    real g[Q];
    EACH(q) g[q] = unpack(m->next[q]);
    if (bits) remember(m->recent, m->nextWord & m->wordMask);
    if (isRuined(g[REST], constants) && front >= m->tile.first && front < m->tile.end) m->ruinedPlane = front;
    if (PULLS) {
        const Place at = {front, m->y, m->z};
        const Stored around = STORED_AROUND(front);
        const int cell = wordAt(m->recent, 0) & bits;
        APPLY_BOUNDARIES(g, cell, at, pass.firstStep, IN_RING);
    }
    // The next plane is in flight while this one is computed. In 3D, half of it sets off before each of the last two
    // collisions, since any sooner it would push other values out of the registers.
    const int next = min(front + 1, m->tile.end + STAGES - 1);
    if (PULLS || next > front) {
        if (bits) m->nextWord = m->words[(long)(next - pass.firstCellPlane) * PITCH];
        fetch(m, next, 0, !PULLS ? Q : STAGES == 1 ? REST : 0, PASSED_ON);
    }
    if (PULLS) collide(g, constants);
    UNROLLED(t, STAGES) {
        streamBehind(g, &m->stages[t], exchange, t % 2, wordAt(m->recent, t) & bits, wordAt(m->recent, t + 1) & bits,
                     (Place){front - t - 1, m->y, m->z}, EDGES, history + pass.firstStep + PULLS + t, constants);
        if (PULLS && t == STAGES - 2) fetch(m, next, 0, REST, PASSED_ON);
        if (PULLS && t == STAGES - 1) fetch(m, next, REST, Q, PASSED_ON);
        collide(g, constants);
    }
    if (STAGES % 2) barrier(CLK_LOCAL_MEM_FENCE);  // the next turn is an even one again
    if (front - STAGES < m->tile.first || !m->stores) return;
    __global stored* target = PLANE_IN(to, pass.to, front - STAGES) + spotOf(m->y, m->z);
    EACH(q) target[q * PITCH] = pack(g[q]);
}

INLINE bool isInBox(int axis, int index, int cells) { return isPeriodic(axis) || (index >= 0 && index < cells); }
INLINE bool isStored(Span span, int index) { return index >= span.first && index < span.end; }
INLINE int cellAt(int axis, int index, int cells) {
    return isPeriodic(axis) ? wrapped(index, cells) : min(max(index, 0), cells - 1);
}

// Boundary code slows a loop even where it is jumped over, so each kind of ground up to `hardest` has a loop of its
// own. In 2D several groups share a unit, and the longest loop and another would push each other out of its instruction
// cache. There that loop does all, or is left out.
INLINE void marchTile(PASS_ARGUMENTS, __global const struct TilePlace* places, Exchange exchange, int hardest) {
    const struct TilePlace place = places[get_group_id(0)];
    March m = {tileAt(place, pass, constants)};
    if (m.tile.first >= m.tile.end) return;
    const int row = m.tile.y.origin + exchange.lane, layer = m.tile.z.origin + exchange.layer;
    const int start = m.tile.first - STAGES, stop = m.tile.end + STAGES;
    m.y = cellAt(1, row, constants.ny);
    m.z = D == 2 ? 0 : cellAt(2, layer, constants.nz);
    m.stores = isStored(m.tile.y, row) && isStored(m.tile.z, layer);
    m.wordMask = isInBox(1, row, constants.ny) && isInBox(2, layer, constants.nz) ? ~0 : 0;
    m.ruinedPlane = stop;
    m.words = cells + spotOf(m.y, m.z);
    m.nextWord = m.words[(long)(start - pass.firstCellPlane) * PITCH];
    fetch(&m, start, 0, Q, PASSED_ON);

#define MARCH_OVER(ground)                                             \
    _Pragma("unroll 1") for (int front = start; front < stop; ++front) \
        marchOn(&m, front, bitsOn(ground), exchange, PASSED_ON)
    if (hardest == ANY_GROUND && (D == 2 || place.ground == ANY_GROUND)) {
        MARCH_OVER(ANY_GROUND);
    } else if (place.ground == OPEN_GROUND) {
        MARCH_OVER(OPEN_GROUND);
    } else {
        MARCH_OVER(FLAT_GROUND);
    }
    if (m.ruinedPlane != stop) raiseAlarm(alarm, (Place){m.ruinedPlane, m.y, m.z}, pass);
}

#define DEFINE_MARCH(name, hardest)                                                                                  \
    __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void name(PASS_ARGUMENTS,                            \
                                                                          __global const struct TilePlace* places) { \
        __local real exchange[EXCHANGE_SIZE];                                                                        \
        __local real rails[RAILS_SIZE];                                                                              \
        const int item = get_local_id(0);                                                                            \
        marchTile(PASSED_ON, places, (Exchange){exchange + item, rails, item % WIDTH, item / WIDTH}, hardest);       \
    }

DEFINE_MARCH(advance, ANY_GROUND)
#if CAN_BE_FLAT
DEFINE_MARCH(advanceOverFlatGround, FLAT_GROUND)
#endif
