import type { FormattedExecutionResult } from 'graphql';
import { z } from 'zod';
import { describeGaps, NOT_SEARCHED_IN_FULL } from '../clients/sources.ts';
import { VENDORS, type Vendor } from '../domain/vendor.ts';
import type { Call } from './backend.ts';
import { ToolError } from './define-tool.ts';
import type { PageFragment } from './generated/operations.ts';
import { looseText } from './withhold.ts';

const NOTES_SHOWN = 5;
const MESSAGE_LENGTH = 500;

/** A message quotes each of the API's identifiers in backticks. An assistant knows these by other names. */
const MCP_NAMES = new Map([
  ['search', 'query'],
  ['after', 'cursor'],
  ['endCursor', 'nextCursor'],
  ['filter.hosts[0]', 'host'],
  ['nexorWorkflows', 'search_tools'],
]);

const Warnings = z.array(z.object({ message: z.string(), id: z.string().optional() })).default([]);

type Result = FormattedExecutionResult<unknown>;

/** Why an operation gave nothing. */
export function failureOf(result: Result, call: Call): ToolError {
  // Where no vendor has a credential, the API names only the first.
  const missing = Object.values(call.backend.missingCredentials ?? {});
  const isSignIn = result.errors?.some(({ extensions }) => extensions?.code === 'UNAUTHENTICATED');
  return new ToolError((isSignIn && missing.length === VENDORS.length ? missing : errorsOf(result, call)).join(' '));
}

export function errorsOf({ errors = [] }: Result, call: Call): string[] {
  return firstFew(
    errors.map(({ message, extensions }) => {
      const vendor = VENDORS.find((each) => each === extensions?.vendor);
      return worded(message, extensions?.code === 'UNAUTHENTICATED' ? vendor : undefined, call);
    }),
  );
}

/** The warnings' messages, for one row or for all. Their ids are a stranger's text, and stay out. */
export function warningsOf({ extensions }: Result, rowId?: string): string[] {
  const warnings = Warnings.parse(extensions?.warnings).filter(({ id }) => !rowId || !id || id === rowId);
  return firstFew(warnings.map(({ message }) => looseText(message, MESSAGE_LENGTH)));
}

/** Whether a page of the catalog rests on a whole read, and if not, why. `ifEmpty` is said of one that has no tools. */
export function coverageOf(page: PageFragment, result: Result, call: Call, ifEmpty: string) {
  const notes = [...gapsOf(page, call), ...errorsOf(result, call), ...warningsOf(result)];
  if (!page.complete && notes.length === 0) notes.push(NOT_SEARCHED_IN_FULL);
  const complete = notes.length === 0;
  return { complete, notes: !complete && page.totalCount === 0 ? [ifEmpty, ...notes] : notes };
}

function gapsOf({ sources }: PageFragment, call: Call): string[] {
  const gaps = describeGaps(
    sources.map(({ error, ...source }) => ({
      ...source,
      // These begin with a row's id. `warningsOf` gives the same without it.
      warnings: [],
      error: error && { code: error.code, message: worded(error.message, source.vendor, call) },
    })),
  );
  const more = gaps.length > NOTES_SHOWN ? [`And ${gaps.length - NOTES_SHOWN} more such gaps.`] : [];
  return [...firstFew(gaps.map((gap) => gap.trim())), ...more];
}

function worded(message: string, vendor: Vendor | undefined, { backend }: Call): string {
  const renamed = message.replace(/`([^`]+)`/g, (_, name: string) => `\`${MCP_NAMES.get(name) ?? name}\``);
  return (vendor && backend.missingCredentials?.[vendor]) ?? looseText(renamed, MESSAGE_LENGTH);
}

function firstFew(messages: readonly string[]): string[] {
  return [...new Set(messages)].slice(0, NOTES_SHOWN);
}
