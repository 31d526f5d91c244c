#version 300 es
// Coverage comes from the distance to a capsule's edge, so lines and dots are smooth at any scale.
// A dot has no length; a line never leaves x = 0; a negative length repeats, as dashes.
precision highp float;

uniform float pixel_ratio;

in vec4 v_capsule;
in vec4 v_colour;

out vec4 result;

const float dash_period = 8.0;

void main() {
  float along = v_capsule.z < 0.0 ? mod(v_capsule.x, dash_period) - dash_period / 2.0 : v_capsule.x;
  float outside = length(vec2(max(abs(along) - abs(v_capsule.z), 0.0), v_capsule.y)) - v_capsule.w;
  result = vec4(v_colour.rgb, v_colour.a * clamp(0.5 - outside * pixel_ratio, 0.0, 1.0));
}
