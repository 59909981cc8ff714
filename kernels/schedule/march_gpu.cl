// STEPS steps per pass over memory, for GPUs.
// A work-group owns a strip of WIDTH rows, one per work-item, and marches along x. Each stage trails the one before
// by a plane. It streams across one face at a time, the one between its fresh plane and the plane behind, so both ends
// of every link are in registers together and bouncing back costs no memory. Moves along y go through local memory.

typedef struct {
    float leaving[CROSSING];      // of the plane behind, after collision and bound for the fresh plane
    float arrived[Q - CROSSING];  // in the plane behind, which still lacks what the fresh plane sends back
} Stage;

// The words of this row's latest STEPS + 1 cells, two to a register.
#define HISTORY (STEPS / 2 + 1)
INLINE int wordAt(const uint history[HISTORY], int age) { return history[age / 2] >> (16 * (age % 2)) & 0xffff; }
INLINE void remember(uint history[HISTORY], uint word) {
    UNROLLED(i, HISTORY - 1) {
        const int older = HISTORY - 1 - i;
        history[older] = history[older] << 16 | history[older - 1] >> 16;
    }
    history[0] = history[0] << 16 | word;
}

// At the left and right faces only populations that head out of the box are at hand. An outlet copies those that head
// in, so they take the place of the ones that leave for good.
INLINE void offerOutletCopies(float g[Q], int cell) {
    EACH(q) {
        if (cx(q) == 0 || ruleOf(xSideOf(q)) != OUTLET) continue;
        const bool copies = (cell & (sideBit(xSideOf(q)) | bounceBits(q))) == sideBit(xSideOf(q));
        g[opposite(q)] = copies ? g[direction(cx(q), -cy(q))] : g[opposite(q)];
    }
}
#define OUTLET_BITS ((LEFT_RULE == OUTLET ? sideBit(LEFT) : 0) | (RIGHT_RULE == OUTLET ? sideBit(RIGHT) : 0))

#define EXCHANGE_PITCH (WIDTH + 2)
#define EXCHANGE_SIZE (6 * EXCHANGE_PITCH)
INLINE int exchangeRow(int q) { return (2 * (cx(q) + 1) + (cy(q) > 0)) * EXCHANGE_PITCH; }

// Takes the fresh plane after collision in g, and leaves there the plane behind it, one step later.
INLINE void stepBehind(float g[Q], Stage* stage, __local float* exchange, bool nearWall, int fresh, int behind, int x,
                       int y, __global const float* profiles, __global const float* scales,
                       struct Constants constants) {
    if (nearWall && fresh & OUTLET_BITS) offerOutletCopies(g, fresh);
    float offered[Q], moved[Q], arriving[Q];
    EACH(q) offered[q] = cx(q) > 0 ? stage->leaving[q % CROSSING] : g[q];
    EACH(q)
        if (cx(q) > 0) stage->leaving[q % CROSSING] = g[q];

    EACH(q)
        if (cy(q)) exchange[exchangeRow(q)] = offered[q];
    barrier(CLK_LOCAL_MEM_FENCE);
    EACH(q) arriving[q] = moved[q] = cy(q) ? exchange[exchangeRow(q) - cy(q)] : offered[q];

    EACH(q) g[q] = cx(q) < 0 ? arriving[q] : stage->arrived[q - CROSSING];
    if (nearWall) {
#define AT_FACE(dx, dy, p) ((dy) ? moved : offered)[(dx) ? (p) : direction(-cx(q), cy(p))]
        EACH(q) {
            if (cx(q) < 0) g[q] = ARRIVAL(q, behind, moved[q], AT_FACE);
            if (cx(q) >= 0 && q != REST) arriving[q] = ARRIVAL(q, fresh, moved[q], AT_FACE);
        }
        applySides(g, behind, x, y, profiles, scales, constants);
    }
    EACH(q)
        if (cx(q) >= 0) stage->arrived[q - CROSSING] = arriving[q];
    collide(g, constants);
}

__kernel __attribute__((reqd_work_group_size(WIDTH, 1, 1))) void advance(PASS_ARGUMENTS) {
    // Two buffers in turn, so that one barrier a stage is enough.
    __local float exchange[2 * EXCHANGE_SIZE];
    const int lane = get_local_id(0);
    const Tile tile = tileOfGroup(pass, constants.ny);
    const int first = tile.first, end = tile.end;
    if (first >= end) return;
    const int row = tile.origin + lane;
    const bool stores = row >= tile.firstRow && row < tile.endRow;
    const int y = PERIODIC_Y ? wrapped(row, constants.ny) : min(row, constants.ny - 1);
    const uint wordMask = PERIODIC_Y || row < constants.ny ? 0xffff : 0;

    Stage stages[STEPS] = {{{0}}};
    uint history[HISTORY] = {0};
    int fromSlot = slotOf(pass.from, first - STEPS), toSlot = slotOf(pass.to, first);
    __global const ushort* word = cells + (long)(first - STEPS - pass.firstCellPlane) * PITCH + y;
    float next[Q];
    uint nextWord = *word;
    EACH(q) next[q] = from[(long)fromSlot * PLANE + q * PITCH + y];

    int turn = 0;
#pragma unroll UNROLL_BY
    for (int front = first - STEPS; front < end + STEPS; ++front) {
        float g[Q];
        EACH(q) g[q] = next[q];
        remember(history, nextWord & wordMask);
        if (front + 1 < end + STEPS) {  // in flight while this plane is computed
            fromSlot = fromSlot + 1 == pass.from.capacity ? 0 : fromSlot + 1;
            word += PITCH;
            nextWord = *word;
            __global const float* source = from + ((long)fromSlot * PLANE + y);
            EACH(q) next[q] = source[q * PITCH];
        }
        // One test for all stages keeps the words out of the way of plain fluid.
        uint recentWords = 0;
        UNROLLED(i, HISTORY) recentWords |= history[i];
        UNROLLED(t, STEPS) {
            stepBehind(g, &stages[t], exchange + turn * EXCHANGE_SIZE + 1 + lane, recentWords != 0, wordAt(history, t),
                       wordAt(history, t + 1), front - t - 1, y, profiles, scales + (pass.firstStep + t) * SIDES,
                       constants);
            turn ^= 1;
        }
        if (front - STEPS < first) continue;
        __global float* target = to + ((long)toSlot * PLANE + y);
        if (stores)
            EACH(q) target[q * PITCH] = g[q];
        toSlot = toSlot + 1 == pass.to.capacity ? 0 : toSlot + 1;
    }
}
