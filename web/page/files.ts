import { pdfOf } from "../api/pdf.ts";
import { element } from "./dom.ts";

const TYPES: Record<string, string> = {
  svg: "image/svg+xml",
  json: "application/json",
  csv: "text/csv",
  html: "text/html",
  pdf: "application/pdf",
  mp4: "video/mp4",
};

/** Safari's limit for a canvas. */
const MOST_PIXELS = 4096 * 4096;

export const addressOf = (content: BlobPart, ending: string): string =>
  URL.createObjectURL(new Blob([content], { type: TYPES[ending] ?? "" }));

export function fileName(title: string | undefined, ending: string): string {
  const words = title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["saddle"];
  return words.join("-").slice(0, 60) + ending;
}

export function save(name: string, content: BlobPart): void {
  const href = addressOf(content, name.split(".").pop() ?? "");
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Draws an SVG on a new canvas, or over an old one. Sizes on paper get so many pixels to the inch. */
export async function canvasOf(
  svg: string,
  dotsPerInch: number,
  old?: OffscreenCanvas,
): Promise<OffscreenCanvas> {
  const image = element("img", { src: addressOf(svg, "svg") });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const wanted = /^<svg[^>]* width="[\d.]+(mm|cm|in)"/.test(svg) ? dotsPerInch / 96 : 1;
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / image.width / image.height));
  const canvas = old ?? new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/**
 * Saves what the engine has written, and returns the file in words. It gives a PNG as an SVG, and a
 * PDF as its page.
 */
export async function saveExport(name: string, text: string): Promise<string> {
  if (!name.endsWith(".png")) {
    save(name, name.endsWith(".pdf") ? await pdfOf(text) : text);
    return name;
  }
  const canvas = await canvasOf(text, 600);
  save(name, await canvas.convertToBlob());
  return `${name}, of ${canvas.width} × ${canvas.height} pixels`;
}
