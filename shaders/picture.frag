#version 300 es
// For a picture, the capsule's x and y are texture coordinates.
precision highp float;

uniform sampler2D picture;

in vec4 v_capsule;

out vec4 result;

void main() { result = texture(picture, v_capsule.xy); }
