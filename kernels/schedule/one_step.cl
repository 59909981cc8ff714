// One step per pass over memory, one cell per work-item. It runs on any device.
__kernel void advance(PASS_ARGUMENTS) {
    const int spot = get_global_id(0);
    const Place at = {pass.first + get_global_id(1), D == 2 ? spot : spot % ROW_PITCH, D == 2 ? 0 : spot / ROW_PITCH};
    if (at.y >= constants.ny || at.z >= constants.nz || at.x >= pass.end) return;

    const Stored around = STORED_AROUND(at.x);
    const flags cell = cells[(long)(at.x - pass.firstCellPlane) * PITCH + spot];
    if (isRuined(IN_RING(REST, REST), constants)) raiseAlarm(alarm, at, pass);
    real g[Q];
    PULL_AND_COLLIDE(g, cell, at, pass.firstStep, IN_RING);
    __global stored* target = PLANE_IN(to, pass.to, at.x) + spot;
    EACH(q) target[q * PITCH] = pack(g[q]);
}
