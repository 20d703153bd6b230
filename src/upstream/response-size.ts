import { Failure } from '../domain/failure.ts';
import { VENDOR_NAMES, type Vendor } from '../domain/vendor.ts';
import { MIB } from '../limits/budgets.ts';
import { estimateHeapBytes } from '../limits/heap-size.ts';
import { LIMITS } from '../limits/limits.ts';

/** The budgets allow for rows that take this many times the size of their body, as ordinary rows do. */
const HEAP_BYTES_PER_BODY_BYTE = 2;
const HEAP_BYTES_PER_RESPONSE = 1024;

/** JSON takes at most about 40 times its size, so a body up to this size is not scanned before it is parsed. */
const MIN_SCANNED_BYTES = 3 * MIB;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** The heap that `JSON.parse` allocates for each structural character, by its byte. */
const TOKEN_BYTES = new Uint8Array(256);
for (const [token, bytes] of Object.entries({ '{': 56, '[': 56, ',': 16, ':': 24 })) {
  TOKEN_BYTES[token.charCodeAt(0)] = bytes;
}

/** Returns the heap that `value` retains beyond what its body's size accounts for. It is 0 for ordinary rows. */
export function getExcessBytes(vendor: Vendor, value: unknown, body: Buffer): number {
  const excessBytes = estimateHeapBytes(value) - HEAP_BYTES_PER_BODY_BYTE * body.length - HEAP_BYTES_PER_RESPONSE;
  if (body.length + excessBytes > LIMITS.parsedBytes) throw createTooLargeFailure(vendor);
  return Math.max(0, excessBytes);
}

/** `JSON.parse` cannot be interrupted, and 64 MiB of `{},` takes 1.3 GiB. So a large body is measured before it. */
export function assertParsableSize(vendor: Vendor, body: Buffer): void {
  const { length } = body;
  if (length <= MIN_SCANNED_BYTES) return;
  let heapBytes = 0;
  for (let index = 0; index < length;) {
    let byte = body[index++] ?? 0;
    heapBytes += TOKEN_BYTES[byte] ?? 0;
    if (byte !== QUOTE) continue;
    do {
      byte = body[index++] ?? QUOTE;
      if (byte === BACKSLASH) index++;
    } while (byte !== QUOTE);
  }
  if (heapBytes > LIMITS.parsedBytes) throw createTooLargeFailure(vendor);
}

function createTooLargeFailure(vendor: Vendor): Failure {
  const message = `${VENDOR_NAMES[vendor]}'s response exceeds the limit of ${LIMITS.parsedBytes / MIB} MiB for parsed JSON.`;
  return new Failure('UPSTREAM_INVALID_RESPONSE', message, { vendor });
}
