/** A server's name or address, and its TCP port. An IPv6 address has no brackets. */
export interface Endpoint {
  host: string;
  port: number;
}

/** Reads `HOST:PORT`, or returns null. The host comes back as a URL would spell it. */
export function endpointOf(text: string): Endpoint | null {
  const [, host, port] = /^([\w.-]+|\[[\da-f:.]+\]):([1-9]\d{0,4})$/i.exec(text) ?? [];
  if (!host || !URL.canParse(`http://${text}`)) return null;
  return { host: hostOf(new URL(`http://${text}`)), port: Number(port) };
}

export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

export function endpointText({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
