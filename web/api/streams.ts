// A Blob would be shorter, but each one waits on the browser's own process for some milliseconds.

/** A stream unpacks a whole part at once, so this also bounds how far it can pass a limit. */
const PART_BYTES = 1 << 16;

export function piped(
  bytes: Uint8Array<ArrayBuffer>,
  through: CompressionStream | DecompressionStream,
): ReadableStream<Uint8Array<ArrayBuffer>> {
  const start = (parts: ReadableStreamDefaultController<BufferSource>) => {
    for (let at = 0; at < bytes.length; at += PART_BYTES)
      parts.enqueue(bytes.subarray(at, at + PART_BYTES));
    parts.close();
  };
  return new ReadableStream({ start }).pipeThrough(through);
}

export async function bytesOf(
  stream: ReadableStream<Uint8Array>,
): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  const bytes = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export const base64Of = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
