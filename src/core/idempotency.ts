import { hash, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { RetryingStore, Update } from '../store/retrying-store.ts';
import { type CreateOutcome, outcomeUnknown } from '../vendors/orkeia/create.ts';
import type { ToolDraft } from '../vendors/orkeia/tool.ts';
import type { UserError } from './tool-input.ts';

/** Format version 1. A record without a `toolId` means OUTCOME_UNKNOWN, once `pendingUntil` has passed. */
const storedRecord = z.object({
  /** A hash of the key, the credential and the input. It tells a retry from a reuse, and reveals none of them. */
  request: z.string(),
  /** Tells our own claim from an identical one made at the same moment. */
  attempt: z.string(),
  pendingUntil: z.number(),
  toolId: z.string().optional(),
});

/** The interval at which a create reads a pending claim again. */
export const POLL_INTERVAL_MS = 25;

const KEY_REUSED: UserError = {
  field: ['idempotencyKey'],
  message:
    'This key was already used with other input or another credential. If this is a retry, look for the tool before using a new key.',
};

/** One call's use of an idempotency key. The claim is stored before the POST, so a crash causes no second POST. */
export class KeyClaim {
  readonly #store: RetryingStore;
  readonly #storeKey: string;
  readonly #request: string;
  readonly #attempt = randomUUID();
  #claim: string | undefined;

  constructor(store: RetryingStore, key: string, credentialId: string, draft: ToolDraft) {
    this.#store = store;
    this.#storeKey = `idempotency:${key}`;
    this.#request = hash('sha256', JSON.stringify([key, [credentialId, { ...draft, kind: undefined }]]), 'base64url');
  }

  /** The result that the key's record dictates, or undefined if the key is free. Waits while a claim is pending. */
  async lookUp(): Promise<{ toolId: string } | { userErrors: UserError[] } | undefined> {
    for (; ; await sleep(POLL_INTERVAL_MS)) {
      const stored = await this.#store.get(this.#storeKey);
      if (stored === undefined) return undefined;
      const { request, toolId, pendingUntil } = storedRecord.parse(JSON.parse(stored));
      if (request !== this.#request) return { userErrors: [KEY_REUSED] };
      if (toolId !== undefined) return { toolId };
      if (Date.now() >= pendingUntil) throw outcomeUnknown();
    }
  }

  /** Returns false if another call has claimed the key since `lookUp`. */
  acquire(pendingUntil: number): Promise<boolean> {
    const claim = this.#serialize(pendingUntil);
    this.#claim = claim;
    return this.#store.claim(this.#storeKey, (stored) => stored ?? claim, this.#replaceClaim(undefined));
  }

  /** Replaces the claim with `outcome`, or frees the key after a definite failure. */
  settle({ mayHaveCreated, toolId }: CreateOutcome): Promise<void> {
    const record = mayHaveCreated ? this.#serialize(0, toolId) : undefined;
    return this.#store.settle(this.#storeKey, this.#replaceClaim(record), record);
  }

  /** The claim is missing if Redis has restarted without it, and `record` must then still be stored. */
  #replaceClaim(record: string | undefined): Update {
    return (stored) => (stored === undefined || stored === this.#claim ? record : stored);
  }

  #serialize(pendingUntil: number, toolId?: string): string {
    return JSON.stringify({ request: this.#request, attempt: this.#attempt, pendingUntil, toolId });
  }
}
