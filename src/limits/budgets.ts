export const MIB = 1024 * 1024;

export interface BudgetSize {
  readonly total: number;
  readonly perCredential?: number;
  /** The most that all callers whose credentials no vendor has accepted yet may use between them. */
  readonly unproven?: number;
  /** Room beyond the total for callers who use little, so that a few heavy ones cannot shut out the rest. */
  readonly reserve?: { readonly size: number; readonly forCallersUpTo: number };
}

/** What work in progress may use. Past a budget, new work is refused. In bytes, they come to 564 MiB. */
export const BUDGETS = {
  requests: { total: 2000, perCredential: 1000, unproven: 1500 },
  subscriptions: { total: 10_000, perCredential: 1000, unproven: 7500 },
  /** Requests that wait for one vendor, so that a stalled vendor ties up only half of them. */
  vendorRequests: { total: 1000, unproven: 1032, reserve: { size: 64, forCallersUpTo: 16 } },
  /** Lists that running requests have asked for, whether queued, in flight or read. */
  lists: { total: 80_000, perCredential: 40_000, unproven: 60_000 },
  /** Bodies and messages that are still arriving. When this is full, the oldest are dropped. */
  uploads: { total: 64 * MIB, perCredential: 24 * MIB },
  /** Bodies and parsed operations. A subscriber decides how long these stay, so they are counted by themselves. */
  requestText: { total: 96 * MIB, perCredential: 24 * MIB, unproven: 72 * MIB },
  /** Replies and answers. There is room for the largest reply together with the largest answer. */
  memory: { total: 196 * MIB, unproven: 160 * MIB, reserve: { size: 48 * MIB, forCallersUpTo: 2 * MIB } },
  /** Pollers and the lists that they keep. One credential has room for the largest reply. */
  pollers: {
    total: 128 * MIB,
    perCredential: 72 * MIB,
    unproven: 96 * MIB,
    reserve: { size: 32 * MIB, forCallersUpTo: 4 * MIB },
  },
} as const satisfies Record<string, BudgetSize>;

export type BudgetName = keyof typeof BUDGETS;

/**
 * Every cache's size in bytes, 336 MiB in all. When one is full, what was used longest ago goes, so no caller is ever
 * refused for it. A response counts as its body, plus any heap that its parsed rows take beyond twice that size.
 */
export const CACHE_BYTES = {
  replies: 80 * MIB,
  responses: 48 * MIB,
  serialisedLists: 32 * MIB,
  documents: 32 * MIB,
  persistedQueries: 8 * MIB,
  workflowLists: 8 * MIB,
  tokens: 16 * MIB,
  tools: 64 * MIB,
  searchWords: 32 * MIB,
  unwrittenLog: 16 * MIB,
} as const;
