// The plainest use of memory, for measuring its bandwidth.
__kernel void copy(__global const float4* restrict from, __global float4* restrict to) {
    to[get_global_id(0)] = from[get_global_id(0)];
}
