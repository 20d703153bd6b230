import type { ExecutionResult, OperationDefinitionNode } from 'graphql';
import { keepFailure, withoutStacks } from '../domain/failure.ts';
import { formatWarnings, WARNINGS_SHOWN } from '../domain/listing.ts';
import type { Context } from './context.ts';
import { logErrors, renderError } from './errors.ts';

/** A whole result, an event of a subscription, or a part of a deferred answer. */
export interface Result extends ExecutionResult {
  readonly hasNext?: boolean;
  readonly incremental?: readonly ExecutionResult[];
}

type Operation = Pick<OperationDefinitionNode, 'operation'>;

/** The last step before a result is serialised: its errors' public form, the limits on its size, and warnings. */
export function finish(result: Result, context: Context, operation: Operation): Result {
  const { incremental } = result;
  const rendered = withErrorsRendered(
    incremental ? { ...result, incremental: incremental.map(withErrorsRendered) } : result,
  );
  const finished = withinLimits(rendered, context, operation);
  return finished.hasNext ? finished : withWarnings(finished, context);
}

export async function* finishParts(
  parts: AsyncIterable<Result> | Iterable<Result>,
  context: Context,
  operation: Operation,
): AsyncGenerator<Result> {
  for await (const part of parts) {
    const result = finish(part, context, operation);
    for (const each of [result, ...(result.incremental ?? [])]) logErrors(each, context.loaders.request.log);
    yield result;
    if (context.meter.overLimit) return;
  }
}

function withErrorsRendered(result: Result): Result {
  return result.errors ? { ...result, errors: withoutStacks(() => result.errors?.map(renderError)) } : result;
}

function withinLimits(result: Result, { meter, loaders }: Context, { operation }: Operation): Result {
  try {
    const length = meter.overLimit
      ? 0
      : meter.chargeText(result.incremental?.map(({ errors, ...part }) => part) ?? result.data);
    if (meter.overLimit) throw meter.overLimit;
    // A create has happened by now, and being busy is no reason to lose its id.
    if (operation !== 'mutation') loaders.request.reserve('memory', length);
    return result;
  } catch (failure) {
    meter.overLimit = keepFailure(failure);
    const error = renderError(failure);
    if (loaders.createdIds.length > 0) error.message += ` Created all the same: ${loaders.createdIds.join(', ')}.`;
    return { data: null, errors: [error], ...(result.hasNext !== undefined && { hasNext: false }) };
  }
}

/** Warnings are not errors, because common clients discard all data on any error. */
function withWarnings(result: Result, { loaders: { warnings } }: Context): Result {
  if (warnings.length === 0) return result;
  const omitted = warnings.length > WARNINGS_SHOWN && { omittedWarnings: warnings.length - WARNINGS_SHOWN };
  return { ...result, extensions: { ...result.extensions, warnings: formatWarnings(warnings), ...omitted } };
}
