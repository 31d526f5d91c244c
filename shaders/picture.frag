#version 300 es
// For a picture or a control, the capsule's x and y are texture coordinates.
precision highp float;

uniform sampler2D picture;

in vec4 v_capsule;
in vec4 v_colour;

out vec4 result;

void main() { result = v_colour * texture(picture, v_capsule.xy); }
