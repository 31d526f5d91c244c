// Other programs' readings of the files that Saddle writes.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "@playwright/test";
import { PNG } from "pngjs";

const output = (program, args, input) => execFileSync(program, args, { input, maxBuffer: 1 << 28 });

export function fileWith(bytes, name) {
  const path = test.info().outputPath(name);
  writeFileSync(path, bytes);
  return path;
}

export function readPdf(bytes) {
  const path = fileWith(bytes, "figure.pdf");
  const read = (program, ...args) => `${output(program, args)}`;
  const words = [
    ...read("pdftotext", "-bbox", path, "-").matchAll(
      /xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g,
    ),
  ].map(([, left, top, right, bottom, text]) => ({
    left: +left,
    top: +top,
    right: +right,
    bottom: +bottom,
    text,
  }));
  return {
    points: /Page size: +(\S+) x (\S+)/.exec(read("pdfinfo", path)).slice(1).map(Number),
    fonts: read("pdffonts", path).trim().split("\n").slice(2),
    text: read("pdftotext", path, "-"),
    images: read("pdfimages", "-list", path).trim().split("\n").length - 2,
    typeSizes: [
      ...read("pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", path).matchAll(/size="(\d+)"/g),
    ].map(([, size]) => size / 3),
    words,
    pixels: (width, height) =>
      PNG.sync.read(
        output("pdftoppm", ["-png", "-scale-to-x", width, "-scale-to-y", height, path]),
      ),
  };
}

/** As librsvg draws it, which has neither Source Sans nor any way to load it from the file. */
export const svgPixels = (svg, width, height) =>
  PNG.sync.read(output("rsvg-convert", ["-w", width, "-h", height], svg));

/** The greatest difference between two pictures' mean levels, over blocks of a side. */
export function blockDifference(first, second, side) {
  const sums = new Map();
  for (let at = 0; at < first.data.length; at++) {
    const pixel = at >> 2;
    const block = `${Math.floor((pixel % first.width) / side)} ${Math.floor(pixel / first.width / side)} ${at % 4}`;
    sums.set(block, (sums.get(block) ?? 0) + first.data[at] - second.data[at]);
  }
  return Math.max(...[...sums.values()].map(Math.abs)) / side ** 2;
}

export function readVideo(bytes) {
  const path = fileWith(bytes, "video.mp4");
  const { streams, format } = JSON.parse(
    output("ffprobe", [
      "-v",
      "error",
      "-count_frames",
      "-show_streams",
      "-show_format",
      "-of",
      "json",
      path,
    ]),
  );
  const frame = (index) =>
    PNG.sync.read(
      output("ffmpeg", [
        "-v",
        "error",
        "-i",
        path,
        "-vf",
        `select=eq(n\\,${index})`,
        "-frames:v",
        "1",
        "-c:v",
        "png",
        "-f",
        "image2pipe",
        "-",
      ]),
    );
  return { ...streams[0], seconds: Number(format.duration), frame };
}
