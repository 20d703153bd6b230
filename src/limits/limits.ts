import { Failure, type FailureDetails } from '../domain/failure.ts';
import { BUDGETS, MIB } from './budgets.ts';

/** The fixed limits on one request. Each is above what real users bring; docs/operating.md explains them. */
export const LIMITS = {
  bodyBytes: 2 * MIB,
  connectionParamsBytes: 16 * 1024,
  depth: 12,
  tokens: 10_000,
  complexity: 200_000,
  answerValues: 2_000_000,
  answerText: 128 * MIB,
  upstreamCalls: 2500,
  catalogSources: 25_000,
  representations: 10_000,
  replyBytes: 64 * MIB,
  parsedBytes: 128 * MIB,
} as const;

/** How many there may be at a time. Calls to one vendor queue past theirs. */
export const CONCURRENCY = {
  callsPerRequest: 64,
  callsPerCredential: 512,
  calls: 1024,
  webSockets: BUDGETS.requests.total + BUDGETS.subscriptions.total,
} as const;

const TOO_LARGE = {
  bodyBytes: `The request body is over the limit of ${LIMITS.bodyBytes / MIB} MiB.`,
  depth: `The operation is nested past the depth limit of ${LIMITS.depth}.`,
  tokens: `The operation is over the limit of ${count(LIMITS.tokens)} tokens. Pass long lists as variables.`,
  complexity: `With its fragments expanded, the operation is over the limit of ${count(LIMITS.complexity)} selections.`,
  answerValues: `The answer would be over the limit of ${count(LIMITS.answerValues)} values. Select fewer fields, or page through toolCatalog.`,
  answerText: `The answer would be over the limit of ${LIMITS.answerText / MIB} MiB of text. Select fewer fields, or page through toolCatalog.`,
  upstreamCalls: `The request would be over the limit of ${count(LIMITS.upstreamCalls)} upstream calls. Ask for fewer workflows at a time.`,
  catalogSources: `The operation's catalogs are over the limit of ${count(LIMITS.catalogSources)} sources in all. Use fewer aliases of toolCatalog.`,
  variables: `With its variables written out wherever they are used, the operation is over the limit of ${LIMITS.bodyBytes / MIB} MiB.`,
  representations: `The request is over the limit of ${count(LIMITS.representations)} entity representations or workflow ids.`,
};

const TOO_BUSY = {
  rate: 'This credential is over its limit of operations per minute (RATE_LIMIT_PER_MINUTE).',
  requests: `Too many requests are in flight: the limit is ${count(BUDGETS.requests.total)}, and half of that for one credential.`,
  subscriptions: `Too many subscriptions are open: the limit is ${count(BUDGETS.subscriptions.total)}, and a tenth of that for one credential.`,
  vendorRequests: 'Too many requests are already waiting for this vendor.',
  lists: 'The requests in flight are already reading too many lists.',
  uploads: 'Too many request bodies are still arriving.',
  requestText: 'The server is holding too many large requests at once.',
  memory: 'The server is holding too many large replies and answers at once.',
  pollers: 'The open subscriptions are already watching too many, or too large, lists.',
};

/** One of our own limits turned a request away. */
export class LimitFailure extends Failure {
  readonly limit: string;

  constructor(limit: string, ...failure: ConstructorParameters<typeof Failure>) {
    super(...failure);
    this.limit = limit;
  }
}

/** The request itself is too large, so sending it again will not help. */
export function tooLarge(limit: keyof typeof TOO_LARGE): LimitFailure {
  return new LimitFailure(limit, 'LIMIT_EXCEEDED', TOO_LARGE[limit]);
}

export function tooBusy(limit: keyof typeof TOO_BUSY, details?: FailureDetails): LimitFailure {
  const message = `${TOO_BUSY[limit]} Try again shortly.`;
  return new LimitFailure(limit, 'RATE_LIMITED', message, { retryAfterSeconds: 1, ...details });
}

function count(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}
