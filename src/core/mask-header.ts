import { z } from 'zod';
import type { CallerHeaders } from '../domain/credentials.ts';

/** A request header that can turn masking on, and never off. */
export const MASK_HEADER = 'x-toolgraph-mask-secrets';
const flag = z.stringbool();

export function isMaskingRequested(headers: CallerHeaders): boolean {
  return isEnabled(headers[MASK_HEADER]);
}

/**
 * Merges header maps under lower-case names. The last non-empty value of a name wins, except that the mask header is
 * on if any of its occurrences is.
 */
export function mergeHeaders(...sources: readonly object[]): CallerHeaders {
  const merged = new Map<string, unknown>();
  for (const [key, value] of sources.flatMap((source) => Object.entries(source))) {
    const name = key.toLowerCase();
    if (name === MASK_HEADER ? isEnabled(value) : value) merged.set(name, value);
  }
  return Object.fromEntries(merged);
}

/** Fails closed: a typo or an empty value enables masking. Node joins a repeated header's values with commas. */
function isEnabled(value: unknown): boolean {
  if (typeof value !== 'string') return (value ?? false) !== false;
  return value.split(',').some((item) => flag.safeParse(item.trim()).data !== false);
}
