#version 300 es
// Every mark is triangles in CSS pixels. `local` is the place within the mark's own capsule.

uniform vec4 view;  // clip space = position * view.xy + view.zw

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 capsule;  // local x and y, half the length, the radius
layout(location = 2) in vec4 colour;

out vec4 v_capsule;
out vec4 v_colour;

void main() {
  v_capsule = capsule;
  v_colour = colour;
  gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
}
