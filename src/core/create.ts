import { type Finding, NAME_TAKEN } from '../catalog/findings.ts';
import { Failure, keepFailure, SHUTTING_DOWN } from '../domain/failure.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import { canonicalUuid } from '../domain/uuid.ts';
import type { RetryingStore } from '../store/retrying-store.ts';
import type { UpstreamClient } from '../upstream/client.ts';
import { authenticateCreate, type CreateOutcome, NOT_CREATED, postTool } from '../vendors/orkeia/create.ts';
import { orkeiaTools } from '../vendors/orkeia/sources.ts';
import type { Tool, ToolDraft } from '../vendors/orkeia/tool.ts';
import { sampleAccount } from './account-sample.ts';
import { KeyClaim } from './idempotency.ts';
import type { Loaders } from './loaders.ts';
import { NameCheck, type NameCheckOptions, readFresh } from './name-check.ts';
import { NameClaim } from './name-claim.ts';
import { checkRules, parseRules } from './reject-on.ts';
import type { Requests } from './requests.ts';
import { checkInput, type ToolInput, toDraft, type UserError } from './tool-input.ts';

export interface CreateRequest {
  readonly input: ToolInput;
  readonly idempotencyKey?: string | null;
  readonly dryRun?: boolean | null;
  readonly rejectOn?: readonly string[] | null;
}

export interface Creation {
  readonly draft: ToolDraft;
  /** What was submitted, under its new id. Orkeia returns nothing else, so `createdAt` is still null. */
  readonly tool: Tool | null;
  readonly userErrors: readonly UserError[];
  /** The `name-taken` finding behind a user error. */
  readonly nameConflict?: Finding;
  /** False where the input is not even well formed. No vendor is then called for any field. */
  readonly isWellFormed: boolean;
}

export interface CreateServices {
  readonly requests: Requests;
  readonly store: RetryingStore;
  readonly timeoutMs: number;
  readonly readOnly: boolean;
}

export interface CreateContext {
  readonly loaders: Loaders;
  readonly services: CreateServices;
}

interface Submission extends NameCheckOptions {
  readonly rules: ReadonlySet<string>;
  readonly key: KeyClaim | undefined;
  readonly client: UpstreamClient;
}

type SubmitResult = { readonly toolId: string } | Pick<Creation, 'userErrors' | 'nameConflict'>;

const READ_ONLY = new Failure('FORBIDDEN', 'This server creates no tools (READ_ONLY). A dry run still works.');

/** How long a claim stays pending after the POST's timeout, for its outcome to be stored. */
const GRACE_MS = 250;
/** The read after an unknown outcome delays the caller's error by at most this. */
const SAMPLE_TIMEOUT_MS = 2000;

export async function createTool(args: CreateRequest, context: CreateContext): Promise<Creation> {
  const { loaders, services } = context;
  if (services.readOnly && !args.dryRun) throw READ_ONLY;
  const rules = parseRules(args.rejectOn);
  const draft = toDraft(args.input);
  const inputErrors = checkInput(draft, args.idempotencyKey);
  const notCreated = { draft, tool: null, isWellFormed: inputErrors.length === 0 };
  const needsOrkeia = notCreated.isWellFormed && (!args.dryRun || rules.has(NAME_TAKEN.rule));
  if (!needsOrkeia) return { ...notCreated, userErrors: [...inputErrors, ...checkRules(draft, rules)] };

  // A child context, so that the caller's disconnecting does not cancel the authentication.
  const lifetime = new LifetimeController();
  const request = loaders.request.child(lifetime);
  const client = request.clientOf(draft.vendor);
  const uuid = canonicalUuid(args.idempotencyKey ?? '');
  const key = uuid ? new KeyClaim(services.store, uuid, client.credential.id, draft) : undefined;
  const claim = new NameClaim(services.store, draft.name, client.credential.id);
  const submission = { draft, rules, key, claim, request, client };
  try {
    const result = args.dryRun ? await checkSubmission(submission) : await submitTool(submission, services);
    if (!('toolId' in result))
      return { ...notCreated, userErrors: result.userErrors, nameConflict: result.nameConflict };
    loaders.createdIds.push(result.toolId);
    loaders.forget(draft.vendor);
    return { draft, tool: { ...draft, id: result.toolId, createdAt: null }, userErrors: [], isWellFormed: true };
  } finally {
    lifetime.end();
    // The create may have gone through another replica.
    client.forgetReads();
  }
}

async function checkSubmission(submission: Submission) {
  const { draft, rules } = submission;
  const nameCheck = rules.has(NAME_TAKEN.rule) ? await NameCheck.start(submission) : undefined;
  const nameConflict = await nameCheck?.findConflict();
  return { nameCheck, nameConflict, userErrors: checkRules(draft, rules, nameConflict) };
}

async function submitTool(submission: Submission, services: CreateServices): Promise<SubmitResult> {
  const { draft, rules, key, claim, request, client } = submission;
  const durationMs = services.timeoutMs + GRACE_MS;

  // A retry's result comes from its record alone, even while authentication is impossible.
  const recorded = await key?.lookUp();
  if (recorded) return recorded;

  // After a rejection the key is looked up again: a concurrent call with the same key may have taken the name.
  const { nameCheck, ...checked } = await checkSubmission(submission);
  if (checked.userErrors.length > 0) return (await key?.lookUp()) ?? checked;

  const token = await authenticateCreate(client);

  const nameConflict = await nameCheck?.acquireClaim(durationMs);
  if (nameConflict)
    return (await key?.lookUp()) ?? { nameConflict, userErrors: checkRules(draft, rules, nameConflict) };
  // Without `name-taken` the claim only informs later creates, so an unavailable store is no error.
  if (!nameCheck) await claim.acquire(Date.now() + durationMs).catch(keepFailure);

  let outcome = NOT_CREATED;
  try {
    const hasKeyClaim = (await key?.acquire(Date.now() + durationMs)) ?? true;
    if (hasKeyClaim) {
      // A shutdown waits for the creates that were sent, but might not outlast one that starts later.
      if (services.requests.closed) outcome = { ...NOT_CREATED, error: SHUTTING_DOWN };
      else outcome = await postTool(client, draft, token, request.log);
      await key?.settle(outcome);
    }
  } finally {
    await settleNameClaim(submission, outcome);
  }

  if (outcome.error) throw outcome.error;
  // With neither an id nor an error, a concurrent call has claimed the key, and its record decides.
  return outcome.toolId === undefined ? submitTool(submission, services) : { toolId: outcome.toolId };
}

/** An unknown outcome blocks the name for every account that may be this one, so it is stored with a sample. */
async function settleNameClaim({ claim, request }: Submission, outcome: CreateOutcome): Promise<void> {
  if (!outcome.mayHaveCreated || outcome.toolId !== undefined || !claim.lacksAccount) return claim.settle(outcome);
  const listing = await readFresh(orkeiaTools, request, SAMPLE_TIMEOUT_MS).catch(keepFailure);
  await claim.settle(outcome, listing instanceof Failure ? undefined : sampleAccount(listing.rows));
}
