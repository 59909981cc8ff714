void main() { gl_Position = toClip(mix(shown.xy, shown.zw, cornerOfQuad(gl_VertexID))); }
