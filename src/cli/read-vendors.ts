import type { FormattedExecutionResult } from 'graphql';
import { describeGaps, type SourceReport } from '../clients/sources.ts';
import { VENDOR_NAMES, VENDORS, type Vendor } from '../domain/vendor.ts';
import type { Operation } from '../graphql/in-process.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { JobError } from './exit.ts';
import { note } from './output.ts';
import { withProgress } from './progress.ts';
import { openSession, SET_A_CREDENTIAL, type Session, type SessionOptions } from './session.ts';

/** Runs a job over every vendor that has a credential, of which there must be one. */
export async function withVendors<Result>(
  options: SessionOptions,
  job: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await openSession(options);
  try {
    if (session.vendors.length === 0) throw new JobError(`${SET_A_CREDENTIAL}, or add --demo for sample data.`);
    noteUnread(session);
    return await job(session);
  } finally {
    await session.close();
  }
}

export function noteUnread({ vendors }: Session): void {
  note(...VENDORS.filter((vendor) => !vendors.includes(vendor)).map(notRead));
}

export function notRead(vendor: Vendor): string {
  return `${VENDOR_NAMES[vendor]} is not read, as ${ADAPTERS[vendor].variable.name} is not set.`;
}

/** Waits out the vendors' rationing, and shows progress meanwhile. */
export function executePatiently<Data = Record<string, unknown>, Variables = Record<string, unknown>>(
  { toolgraph, headers }: Session,
  operation: Operation<Data, Variables>,
): Promise<FormattedExecutionResult<Data>> {
  return withProgress('Reading lists', (onProgress) =>
    toolgraph.execute({
      ...operation,
      headers,
      patient: true,
      onProgress: ({ read, total }) => onProgress(read, total),
    }),
  );
}

export function readMasked<Data, Variables>(session: Session, operation: Operation<Data, Variables>) {
  return executePatiently(session, { ...operation, maskSecrets: true });
}

/** Why tools may be missing from a result. A failed list is an error too, and its source says more of it. */
export function gapsIn(
  { errors = [] }: Pick<FormattedExecutionResult, 'errors'>,
  sources: readonly SourceReport[],
): string[] {
  const reported = new Set(sources.map(({ error }) => error?.message));
  const others = errors.filter(({ message }) => !reported.has(message));
  const causes = new Set(others.map(({ message, extensions }) => `${message} (${extensions?.code})`));
  return [...describeGaps(sources), ...causes];
}
