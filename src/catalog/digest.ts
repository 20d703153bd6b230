import { createHash } from 'node:crypto';

/** 128 bits of SHA-256, in hex. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest().toString('hex', 0, 16);
}
