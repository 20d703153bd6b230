import { existsSync } from 'node:fs';
import {
  type DocumentNode,
  type FormattedExecutionResult,
  GraphQLError,
  getOperationAST,
  type OperationDefinitionNode,
  parse,
} from 'graphql';
import { z } from 'zod';
import { visibleJson } from '../clients/visible.ts';
import type { Vendor } from '../domain/vendor.ts';
import { LIMITS } from '../limits/limits.ts';
import { EXIT, JobError } from './exit.ts';
import { note, print } from './output.ts';
import { takeOutcome, withOutcomeSelected } from './query-outcome.ts';
import { executePatiently, noteUnread } from './read-vendors.ts';
import { openSession } from './session.ts';
import { parseJson, readText } from './text-file.ts';

export interface QueryOptions {
  readonly demo: boolean;
  /** The value of each `--variables`: a JSON object, or the name of a file that holds one. */
  readonly variables?: readonly string[];
  readonly operationName?: string;
}

type Variables = Record<string, unknown>;

export async function query(file: string, { demo, ...options }: QueryOptions): Promise<number> {
  const [variablesArgument, ...extraArguments] = options.variables ?? [];
  if (extraArguments.length > 0) throw new JobError('--variables may be given only once. Merge the objects into one.');
  if (file === '-' && variablesArgument === '-')
    throw new JobError('Standard input can hold the operation or its variables, but not both.');
  const variables = variablesArgument === undefined ? undefined : await readVariables(variablesArgument);
  const text = await readOperation(file);
  const document = parsed(text);
  const operationName = options.operationName || undefined;
  const operation = document && getOperationAST(document, operationName);
  const kind = operation?.operation ?? 'query';
  if (operation && variables) assertVariablesDeclared(variables, operation);

  const session = await openSession({ demo, canCreate: kind === 'mutation' });
  const stop = new AbortController();
  // A subscription has no other end, and a create that has begun must still print its id.
  if (kind !== 'query') process.on('SIGINT', () => stop.abort()).on('SIGTERM', () => stop.abort());
  const { toolgraph, headers, vendors } = session;
  const query = document ? withOutcomeSelected(text, document) : text;
  const request = { query, variables, operationName, signal: stop.signal };
  try {
    noteUnread(session);
    if (kind === 'subscription')
      return await stream(toolgraph.subscribe({ ...request, headers, patient: true }), vendors);
    const result = await executePatiently(session, request);
    const { errors, gaps, createdIds } = takeOutcome(result, vendors);
    let isPrinted = false;
    try {
      isPrinted = await print(`${visibleJson(result, 2)}\n`);
    } finally {
      note(...errors, ...gaps);
      if (!isPrinted) note(...createdIds.map((id) => `The tool was created, with id ${id}. Do not create it again.`));
    }
    if (document && !operation) note('Pick one of the operations with --operation-name.');
    // After a create, any code but 0 would invite a second one.
    return codeOf(errors.length > 0, gaps.length > 0 && kind === 'query');
  } finally {
    await session.close();
  }
}

async function stream(events: AsyncIterable<FormattedExecutionResult>, vendors: readonly Vendor[]): Promise<number> {
  let [hadErrors, hadGaps] = [false, false];
  let lastGaps: readonly string[] = [];
  for await (const event of events) {
    const { errors, gaps } = takeOutcome(event, vendors);
    // Each event reports every list, so a gap is told only when it opens.
    note(...errors, ...gaps.filter((gap) => !lastGaps.includes(gap)));
    lastGaps = gaps;
    hadErrors ||= errors.length > 0;
    hadGaps ||= gaps.length > 0;
    if (!(await print(`${visibleJson(event)}\n`))) break;
  }
  return codeOf(hadErrors, hadGaps);
}

function codeOf(hasErrors: boolean, hasGaps: boolean): number {
  if (hasErrors) return EXIT.failed;
  return hasGaps ? EXIT.couldNotTell : EXIT.clean;
}

async function readOperation(file: string): Promise<string> {
  if (isInline(file)) throw new JobError('Give the name of a file, or pipe the operation to "toolgraph query -".');
  if (file === '-' && process.stdin.isTTY) note('Type the operation, then Ctrl-D.');
  const text = await readText(file, 'operation file');
  if (!text.trim())
    throw new JobError(`${file === '-' ? 'Standard input' : file} is empty, so there is nothing to run.`);
  return text;
}

async function readVariables(given: string): Promise<Variables> {
  const text = isInline(given) ? given : await readText(given, 'variables file');
  const refuse = (fault: string) => new JobError(`--variables cannot be used: ${fault}.`);
  const { data } = z.record(z.string(), z.unknown()).safeParse(parseJson(text, refuse));
  if (!data) throw refuse('it must be a JSON object, such as {"search": "invoice"}');
  return data;
}

/** GraphQL ignores an undeclared variable, so a misspelled `dryRun` would create a tool. */
function assertVariablesDeclared(variables: Variables, { variableDefinitions = [] }: OperationDefinitionNode): void {
  const declaredNames = variableDefinitions.map(({ variable }) => variable.name.value);
  const undeclaredNames = Object.keys(variables).filter((name) => !declaredNames.includes(name));
  if (undeclaredNames.length === 0) return;
  const formatNames = (names: readonly string[]): string => names.map((name) => `$${name}`).join(', ');
  throw new JobError(
    `The operation does not declare ${formatNames(undeclaredNames)}, which --variables sets. It declares ${formatNames(declaredNames) || 'no variables'}. Nothing was sent.`,
  );
}

/** Whether an argument is GraphQL or JSON, not a file's name. It may then hold a secret, so no message repeats it. */
function isInline(argument: string): boolean {
  return /[{[]/.test(argument) && !existsSync(argument);
}

/** The API reports a document that does not parse, as it does to any client. */
function parsed(text: string): DocumentNode | undefined {
  try {
    return parse(text, { maxTokens: LIMITS.tokens });
  } catch (error) {
    if (error instanceof GraphQLError || error instanceof RangeError) return undefined;
    throw error;
  }
}
