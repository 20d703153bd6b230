import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { comparableName } from '../catalog/findings.ts';
import { maskText } from '../catalog/mask.ts';
import type { RetryingStore, Update } from '../store/retrying-store.ts';
import type { CreateOutcome } from '../vendors/orkeia/create.ts';
import { type AccountSample, accountSample } from './account-sample.ts';

/** How long after its end a create may still be missing from Orkeia's list. */
const CLAIM_TTL_MS = 10 * 60 * 1000;
const MAX_CLAIMS_PER_NAME = 256;

/** One create of a name. Without a `toolId`, it is pending until `endsAt`, and its outcome is unknown after that. */
const storedClaim = z.object({
  attempt: z.string(),
  credentialHash: z.string(),
  /** Of the unmasked name. */
  nameHash: z.string(),
  account: accountSample.optional(),
  endsAt: z.number(),
  toolId: z.string().optional(),
});

export type StoredClaim = z.output<typeof storedClaim>;

/**
 * One create's entry in the store's record of a name, which lists the running and recent creates of all callers.
 * The record's key comes from the masked name, so what a masked request finds there depends on no secret.
 */
export class NameClaim {
  readonly credentialHash: string;
  readonly nameHash: string;

  readonly #store: RetryingStore;
  readonly #storeKey: string;
  #acquired: StoredClaim | undefined;

  constructor(store: RetryingStore, name: string, credentialId: string) {
    this.#store = store;
    this.#storeKey = `name:${hashText(comparableName(maskText(name)))}`;
    this.credentialHash = hashText(this.#storeKey + credentialId);
    this.nameHash = hashText(comparableName(name));
  }

  /** Whether the claim is held, and was made without reading Orkeia's list. */
  get lacksAccount(): boolean {
    return this.#acquired !== undefined && this.#acquired.account === undefined;
  }

  async listClaims(): Promise<StoredClaim[]> {
    return parseClaims(await this.#store.get(this.#storeKey));
  }

  /** Atomically adds the claim, unless the record has one for which `isBlocking` is true. */
  async acquire(
    endsAt: number,
    account?: AccountSample,
    isBlocking?: (other: StoredClaim) => boolean,
  ): Promise<boolean> {
    const { credentialHash, nameHash } = this;
    const claim = { attempt: randomUUID(), credentialHash, nameHash, account, endsAt };
    const append: Update = (stored) => {
      const others = parseClaims(stored);
      if (others.some((other) => isBlocking?.(other))) return stored;
      // A full record drops its oldest success, which is the claim that Orkeia's list is the most likely to show.
      const evicted =
        others.length < MAX_CLAIMS_PER_NAME ? undefined : others.find(({ toolId }) => toolId !== undefined);
      const retained = others.filter((other) => other !== evicted);
      return retained.length < MAX_CLAIMS_PER_NAME ? serializeClaims([...retained, claim]) : stored;
    };
    const isAcquired = await this.#store.claim(this.#storeKey, append, replaceClaim(claim.attempt, undefined));
    if (isAcquired) this.#acquired = claim;
    return isAcquired;
  }

  /** Stores `outcome`, or removes the claim after a definite failure. Does nothing unless the claim is held. */
  async settle({ mayHaveCreated, toolId }: CreateOutcome, account = this.#acquired?.account): Promise<void> {
    const claim = this.#acquired;
    if (!claim) return;
    this.#acquired = undefined;
    const settled = mayHaveCreated ? { ...claim, account, toolId, endsAt: Date.now() } : undefined;
    await this.#store.settle(this.#storeKey, replaceClaim(claim.attempt, settled));
  }
}

export function isPending({ toolId, endsAt }: StoredClaim): boolean {
  return toolId === undefined && Date.now() < endsAt;
}

function replaceClaim(attempt: string, settled: StoredClaim | undefined): Update {
  return (stored) => {
    const others = parseClaims(stored).filter((other) => other.attempt !== attempt);
    return serializeClaims(settled ? [...others.filter((other) => !supersedes(settled, other)), settled] : others);
  };
}

/** Bounds a record to one success and one unknown outcome for each credential and name. */
function supersedes(settled: StoredClaim, other: StoredClaim): boolean {
  const isSameCreate = settled.credentialHash === other.credentialHash && settled.nameHash === other.nameHash;
  return isSameCreate && !isPending(other) && (settled.toolId === undefined) === (other.toolId === undefined);
}

function parseClaims(stored = '[]'): StoredClaim[] {
  const claims = storedClaim.array().parse(JSON.parse(stored));
  return claims.filter(({ endsAt }) => Date.now() < endsAt + CLAIM_TTL_MS);
}

function serializeClaims(claims: readonly StoredClaim[]): string | undefined {
  return claims.length === 0 ? undefined : JSON.stringify(claims);
}

function hashText(text: string): string {
  return hash('sha256', text, 'base64url');
}
