import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
} from "mediabunny";
import { canvasOf } from "./files.ts";
import { type PrintOptions, printed } from "./printing.ts";
import type { Stage } from "./stage.ts";

const FRAME_RATE = 30;
const DOTS_PER_INCH = 300;
const NO_ENCODER =
  "This browser cannot encode a video of this size. Try a smaller one, or Chrome, Edge, Safari or Firefox on a computer.";

/** A stretch of the clock, how long it plays, and the degrees that the camera turns meanwhile. */
export interface Film {
  from: number;
  to: number;
  seconds: number;
  turn: number;
}

export interface Video {
  file: ArrayBuffer;
  width: number;
  height: number;
}

export const canEncode = (): boolean => "VideoEncoder" in window;

/** H.264 needs even sides. */
async function startRecording({ width, height }: OffscreenCanvas) {
  const size = { width: width - (width % 2), height: height - (height % 2) };
  // Thin lines and particles need far more bits than a camera's picture does.
  const quality = new Quality({ bitrate: Math.max(6 * size.width * size.height, 2e6) });
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], { ...size, quality });
  if (!codec) throw new Error(NO_ENCODER);
  const canvas = new OffscreenCanvas(size.width, size.height);
  const source = new CanvasSource(canvas, { codec, quality });
  const output = new Output({
    format: new Mp4OutputFormat({ fastStart: "in-memory" }),
    target: new BufferTarget(),
  });
  output.addVideoTrack(source, { frameRate: FRAME_RATE });
  await output.start();
  return { canvas, source, output };
}

/** Makes an MP4 frame by frame, each when the workers have reached its moment. It moves the clock. */
export async function videoOf(
  stage: Stage,
  options: PrintOptions,
  { from, to, seconds, turn }: Film,
  signal: AbortSignal,
  onFrame: (share: number, picture: OffscreenCanvas) => void,
): Promise<Video> {
  const count = Math.max(Math.round(seconds * FRAME_RATE), 2);
  const frame = async (index: number) => {
    const share = index / (count - 1);
    stage.command("pauseAt", share < 1 ? from + share * (to - from) : to);
    return (await printed(stage, { ...options, filmEnd: to, turn: share * turn }, signal)).text;
  };
  let svg = await frame(0);
  const { canvas, source, output } = await startRecording(await canvasOf(svg, DOTS_PER_INCH));
  try {
    for (let index = 0; index < count; index++) {
      const draw = async () => {
        await canvasOf(svg, DOTS_PER_INCH, canvas);
        await source.add(index / FRAME_RATE, 1 / FRAME_RATE);
        onFrame((index + 1) / count, canvas);
      };
      // The workers go on to the next frame while this one is drawn.
      [, svg] = await Promise.all([draw(), index + 1 < count ? frame(index + 1) : ""]);
    }
    await output.finalize();
    return {
      file: output.target.buffer as ArrayBuffer,
      width: canvas.width,
      height: canvas.height,
    };
  } catch (error) {
    await output.cancel();
    throw error;
  }
}
