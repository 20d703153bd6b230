import { setTimeout as sleep } from 'node:timers/promises';
import { type Finding, NAME_TAKEN } from '../catalog/findings.ts';
import { Failure, keepFailure } from '../domain/failure.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import type { Listing } from '../domain/listing.ts';
import { fitsInPath, orkeiaTool, orkeiaTools } from '../vendors/orkeia/sources.ts';
import type { Tool, ToolDraft } from '../vendors/orkeia/tool.ts';
import { listingOf, type Source } from '../vendors/source.ts';
import { type AccountRelation, type AccountSample, compareAccounts, sampleAccount } from './account-sample.ts';
import { POLL_INTERVAL_MS } from './idempotency.ts';
import { isNameListed } from './listed-names.ts';
import { createLoaders } from './masking.ts';
import { isPending, type NameClaim, type StoredClaim } from './name-claim.ts';
import type { RequestContext } from './request-context.ts';

/** Bounds the calls to `GET /tools/{id}` that other callers' creates can cause in one round of a check. */
const MAX_PROBES = 16;

const NAME_UNCONFIRMED: Finding = {
  ...NAME_TAKEN,
  message:
    'A create of this name in the last ten minutes has an unknown outcome, so the tool may exist. Check the list of tools, and retry after ten minutes only if it is not there.',
};

const NAME_BUSY = new Failure(
  'RATE_LIMITED',
  'Other creates of this name are still running, so nothing was sent. Try again shortly.',
);

const UNREADABLE_ROW = new Failure(
  'UPSTREAM_INVALID_RESPONSE',
  "Orkeia's list has a row that cannot be read, so the name could not be checked. Nothing was sent.",
  { vendor: 'ORKEIA' },
);

export interface NameCheckOptions {
  readonly draft: ToolDraft;
  readonly claim: NameClaim;
  readonly request: RequestContext;
}

/** `rejectOn: ["name-taken"]` for one create: against Orkeia's list, and against creates that it may not show yet. */
export class NameCheck {
  readonly #options: NameCheckOptions;
  readonly #account: AccountSample;
  readonly #isListed: boolean;
  /** Attempts whose new tool this credential cannot read, and which are therefore in another account. */
  readonly #foreignAttempts = new Set<string>();

  /** Reads the list before any claim is made, so that an invalid credential cannot make other callers wait. */
  static async start(options: NameCheckOptions): Promise<NameCheck> {
    const listing = await readFresh(orkeiaTools, options.request);
    return new NameCheck(options, listing.rows, checkListing(listing, options));
  }

  constructor(options: NameCheckOptions, listedTools: readonly Tool[], isListed: boolean) {
    this.#options = options;
    this.#account = sampleAccount(listedTools);
    this.#isListed = isListed;
  }

  /** Neither waits nor writes. An unavailable store is ignored here, and fails `acquireClaim`. */
  async findConflict(): Promise<Finding | undefined> {
    const claims = await this.#options.claim.listClaims().catch(keepFailure);
    return this.#findConflictIn(claims instanceof Failure ? [] : claims);
  }

  /** Waits for pending creates of the name, then claims it for `durationMs` or returns the conflict. */
  async acquireClaim(durationMs: number): Promise<Finding | undefined> {
    const { claim } = this.#options;
    const deadline = performance.now() + 3 * durationMs;
    let claims = await claim.listClaims();
    const earlierAttempts = new Set(claims.map(({ attempt }) => attempt));
    // A later create that does not check the name is not waited for, or a stream of them could starve this one.
    const isLaterUnchecked = (other: StoredClaim): boolean =>
      isPending(other) && !other.account && !earlierAttempts.has(other.attempt);
    const isBlocking = (other: StoredClaim): boolean => this.#isRelevant(other) && !isLaterUnchecked(other);
    for (;;) {
      const conflict = await this.#findConflictIn(claims);
      if (conflict) return conflict;
      if (await claim.acquire(Date.now() + durationMs, this.#account, isBlocking)) return undefined;
      if (performance.now() >= deadline) throw NAME_BUSY;
      await sleep(POLL_INTERVAL_MS);
      claims = await claim.listClaims();
    }
  }

  async #findConflictIn(claims: readonly StoredClaim[]): Promise<Finding | undefined> {
    const ended = claims.filter((other) => this.#isRelevant(other) && !isPending(other));
    // An unknown outcome also counts where the account is undetermined, since a duplicate cannot be deleted.
    if (ended.some(({ toolId }) => toolId === undefined)) return NAME_UNCONFIRMED;
    if (this.#isListed || ended.some((other) => this.#getRelation(other) === 'same')) return NAME_TAKEN;
    if (ended.length === 0) return undefined;
    if (await this.#canReadAnyTool(ended)) return NAME_TAKEN;
    for (const { attempt } of ended) this.#foreignAttempts.add(attempt);
    return undefined;
  }

  /** The list may lag a create, so the new tools are also read by id. An error there proves nothing. */
  async #canReadAnyTool(successes: readonly StoredClaim[]): Promise<boolean> {
    const options = this.#options;
    const toolIds = successes.flatMap(({ toolId }) => (toolId && fitsInPath(toolId) ? [toolId] : []));
    const [listing, ...probes] = await Promise.all([
      readFresh(orkeiaTools, options.request),
      ...toolIds.slice(-MAX_PROBES).map((toolId) => readFresh(orkeiaTool(toolId), options.request).catch(keepFailure)),
    ]);
    const probedTools = probes.flatMap((probe) => (probe instanceof Failure ? [] : probe.rows));
    return isNameListed(options.draft, probedTools, options.request.masksSecrets) || checkListing(listing, options);
  }

  #isRelevant(other: StoredClaim): boolean {
    const { claim, request } = this.#options;
    const isSameName = request.masksSecrets || other.nameHash === claim.nameHash;
    return isSameName && this.#getRelation(other) !== 'different' && !this.#foreignAttempts.has(other.attempt);
  }

  #getRelation({ credentialHash, account }: StoredClaim): AccountRelation {
    return credentialHash === this.#options.claim.credentialHash ? 'same' : compareAccounts(this.#account, account);
  }
}

/** Whether `listing` has the draft's name. Throws if an unreadable row may have it. */
function checkListing({ rows, skipped }: Listing<Tool>, { draft, request }: NameCheckOptions): boolean {
  const isListed = isNameListed(draft, rows, request.masksSecrets);
  if (!isListed && skipped.length > 0) throw UNREADABLE_ROW;
  return isListed;
}

/** In a child context, so that an operation with many creates does not keep the memory of a list for each. */
export async function readFresh(
  source: Source<Tool>,
  request: RequestContext,
  timeoutMs?: number,
): Promise<Listing<Tool>> {
  const lifetime = new LifetimeController();
  const context = request.child(lifetime);
  const timer = timeoutMs && setTimeout(() => lifetime.end(), timeoutMs);
  context.clientOf(source.vendor).forgetReads();
  try {
    return await listingOf(createLoaders(context, context.load), source);
  } finally {
    clearTimeout(timer);
    lifetime.end();
  }
}
