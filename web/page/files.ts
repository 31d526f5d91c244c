import { base64Of } from "../api/streams.ts";
import { element } from "./dom.ts";

const TYPES: Record<string, string> = {
  svg: "image/svg+xml",
  json: "application/json",
  csv: "text/csv",
  html: "text/html",
};

/** The pixels of a PNG for each of its SVG's. */
const PNG_SCALE = 4;

export function fileName(title: string | undefined, ending: string): string {
  const words = title?.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["saddle"];
  return words.join("-").slice(0, 60) + ending;
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(
    new Blob([content], { type: TYPES[name.split(".").pop() ?? ""] ?? "" }),
  );
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An SVG as an image. It cannot see the page's typeface, so that is put into it. */
export async function imageOf(svg: string, fonts: Uint8Array[]): Promise<HTMLImageElement> {
  const faces = fonts.map((bytes, strong) => {
    const data = base64Of(bytes);
    return `@font-face{font-family:"Source Sans 3";font-weight:${strong ? 600 : 400};src:url(data:font/ttf;base64,${data})}`;
  });
  const dressed = svg.replace("<title>", `<style>${faces.join("")}</style><title>`);
  const image = element("img", {
    src: URL.createObjectURL(new Blob([dressed], { type: TYPES.svg })),
  });
  await image.decode();
  URL.revokeObjectURL(image.src);
  return image;
}

export async function pngOf(svg: string, fonts: Uint8Array[]): Promise<Blob> {
  const image = await imageOf(svg, fonts);
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
