const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Reads `2m59.56s` or `120ms`. A bare number is seconds, as in `Retry-After`, where parse-duration reads milliseconds. */
export function parseDuration(text: string | null | undefined): number | undefined {
  if (!text || !/^(\d+(\.\d+)?(ms|h|m|s|$))+$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)([a-z]*)/g)];
  return Math.round(parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 1000), 0));
}

/** Rounded up, so that whoever waits this long has waited enough. */
export function describeDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.ceil(minutes / 60)} h`;
}
