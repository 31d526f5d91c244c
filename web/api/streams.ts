export function piped(
  data: BlobPart,
  through: CompressionStream | DecompressionStream,
): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([data]).stream().pipeThrough(through);
}

export async function bytesOf(stream: ReadableStream): Promise<Uint8Array<ArrayBuffer>> {
  const parts: BlobPart[] = [];
  await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export const base64Of = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
