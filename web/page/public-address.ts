// Where others can reach the page, which is not always where it is open.

export const here = (): string => location.href.replace(/#.*/, "");

export const isLocal =
  !/^https?:/.test(location.protocol) ||
  /^(localhost|127\.[\d.]+|\[::1\]|.*\.localhost)$/.test(location.hostname);

/** The web address that some text names, with or without its https://. */
export function readAddress(text: string): string | undefined {
  const typed = text.trim().replace(/#.*/, "");
  const hasScheme = /^https?:\/\//i.test(typed);
  // Without a scheme, only a host with a dot in it tells an address from a word or a file's path.
  if (!hasScheme && !/^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?]|$)/u.test(typed)) return undefined;
  try {
    const { href, host } = new URL(hasScheme ? typed : `https://${typed}`);
    return host.includes("%") ? undefined : href;
  } catch {
    return undefined;
  }
}
