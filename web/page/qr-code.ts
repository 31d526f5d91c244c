import { encode } from "uqr";
import { openDialog } from "./dialog.ts";
import { button, element } from "./dom.ts";

/** Past this many characters a QR code is too fine to read from more than a few metres. */
export const QR_LENGTH = 1800;

export function showCode(link: string): void {
  const { data, size } = encode(link, { ecc: "L", border: 3 });
  const canvas = element("canvas", {
    width: size,
    height: size,
    role: "img",
    ariaLabel: "A QR code of the link",
  });
  const pixels = data.flat().flatMap((dark) => (dark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), size), 0, 0);
  const dialog = openDialog(
    "Scan to open",
    "code",
    canvas,
    link.length < 120 && element("p", {}, link),
  );
  dialog.firstElementChild?.lastElementChild?.before(
    button("Full screen", () => void canvas.requestFullscreen?.()),
  );
}
