// One step per pass over memory, one cell per work-item. It runs on any device.
__kernel void advance(PASS_ARGUMENTS) {
    const int y = get_global_id(0), x = pass.first + get_global_id(1);
    if (y >= constants.ny || x >= pass.end) return;

    __global const stored* planes[3];
    UNROLLED(i, 3) planes[i] = from + offsetOf(pass.from, x + i - 1);
    const flags cell = cells[(long)(x - pass.firstCellPlane) * PITCH + y];

    real g[Q];
#define IN_RING(dx, dy, p) loadPopulations(planes[(dx) + 1] + (p)*PITCH, y + (dy), constants.ny)
    if (isRuined(IN_RING(0, 0, REST), constants)) raiseAlarm(alarm, x, y, pass);
    PULL_AND_COLLIDE(g, cell, x, y, pass.firstStep, IN_RING);
    EACH(q) to[offsetOf(pass.to, x) + q * PITCH + y] = pack(g[q]);
}
