const VERSIONS = "Safari 16.4 (iOS 16.4), Chrome or Edge 103, Firefox 113, or a later version";

/** Why this browser cannot run the page, if it cannot. */
export function browserFault(): string | undefined {
  try {
    // Links need this. It is the newest feature that the page uses, so it stands for the rest.
    new DecompressionStream("deflate-raw");
  } catch {
    return `this browser is too old. Open the link in ${VERSIONS}.`;
  }
  if (typeof WebAssembly !== "object")
    return `it needs WebAssembly, which is switched off here, as it is in Lockdown Mode. It works in ${VERSIONS}.`;
  return undefined;
}
