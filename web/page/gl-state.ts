/**
 * ImGui saves and restores the viewport, scissor and blending on each frame, and each such question
 * waits for the GPU. Since it restores them the answers never change, so they are asked for once.
 */
export function rememberGlState(gl: WebGL2RenderingContext): void {
  const ask = gl.getParameter.bind(gl);
  const answers = new Map<number, unknown>(
    [
      gl.VIEWPORT,
      gl.SCISSOR_BOX,
      gl.BLEND_SRC_RGB,
      gl.BLEND_DST_RGB,
      gl.BLEND_SRC_ALPHA,
      gl.BLEND_DST_ALPHA,
      gl.BLEND_EQUATION_RGB,
      gl.BLEND_EQUATION_ALPHA,
    ].map((name) => [name, ask(name)]),
  );
  gl.getParameter = (name) => answers.get(name) ?? ask(name);
}
