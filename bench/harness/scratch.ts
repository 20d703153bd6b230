import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'toolgraph-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
// A signal's default action would skip every exit handler: this one, and those that end the servers.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** A new empty folder, removed when this process exits. */
export function scratchFolder(): string {
  return mkdtempSync(join(root, 'run-'));
}
