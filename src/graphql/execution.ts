import { execute, flattenIncrementalResults } from '@graphql-tools/executor';
import { createSourceEventStream, type ExecutionArgs, execute as executeWhole, getOperationAST } from 'graphql';
import { isAsyncIterable, type Plugin } from 'graphql-yoga';
import { withPreloaded } from '../core/loaders.ts';
import { maskedEvent } from '../core/masking.ts';
import type { ToolEvent } from '../core/watcher.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import { CompiledQueries } from './compiled-queries.ts';
import { createContext, type Services, type YogaContext } from './context.ts';
import { logErrors, renderError } from './errors.ts';
import { finish, finishParts, type Result } from './finish.ts';
import type { AnswerWriter } from './list-cache.ts';
import { checkVariables } from './operation-limits.ts';
import { checkGuardVariables } from './undeclared-variables.ts';

export interface Execution {
  readonly plugin: Plugin<YogaContext, YogaContext>;
  /** Runs a query or a mutation. Where `writer` is given, the result must be serialised by it. */
  run(args: ExecutionArgs, yoga: YogaContext, writer?: AnswerWriter): Promise<Result | AsyncIterable<Result>>;
}

/** Runs each operation, and each event of a subscription, with a context of its own. */
export function createExecution(services: Services): Execution {
  const compiledQueries = new CompiledQueries();

  async function run(
    given: ExecutionArgs,
    yoga: YogaContext,
    writer?: AnswerWriter,
  ): Promise<Result | AsyncIterable<Result>> {
    const { requestContext: request, load, takesParts } = yoga;
    const { operation, summary } = identify(given, yoga);
    const variablesError = checkVariables(given) ?? checkGuardVariables(given, operation);
    if (variablesError) return { errors: [variablesError] };
    const context = createContext(services, request, load, writer);
    const args = { ...given, contextValue: context };
    const raw = await (compiledQueries.execute(args, operation, request.log) ??
      (takesParts ? executeInParts(args) : executeWhole(args)));
    if (isAsyncIterable(raw)) return finishParts(raw, context, operation);
    const result = finish(raw, context, operation);
    if (operation.operation === 'query' && !result.errors) yoga.onCleanQuery?.(summary);
    return result;
  }

  async function subscribe(args: ExecutionArgs, yoga: YogaContext): Promise<Result | AsyncIterable<Result>> {
    const { requestContext: request, load, subscriptionFailure } = yoga;
    const { operation } = identify(args, yoga);
    if (subscriptionFailure) throw subscriptionFailure;
    const source = await createSourceEventStream({ ...args, contextValue: createContext(services, request, load) });
    // Sound because toolChanges is the only subscription.
    return isAsyncIterable(source) ? answerEvents(source as AsyncIterable<ToolEvent>) : source;

    async function* answerEvents(events: AsyncIterable<ToolEvent>): AsyncGenerator<Result> {
      let lifetime = new LifetimeController();
      request.lifetime.onEnd(() => lifetime.end());
      try {
        for await (const event of events) {
          lifetime = new LifetimeController();
          const child = request.child(lifetime);
          const context = createContext(services, child, withPreloaded(event.outcomes, child.load));
          const rootValue = request.masksSecrets ? await maskedEvent(event) : event;
          const raw = await executeInParts({ ...args, rootValue, contextValue: context });
          for await (const result of finishParts(isAsyncIterable(raw) ? raw : [raw], context, operation)) {
            // A slow reader must not keep an event's memory from others.
            if (!result.hasNext) lifetime.end();
            yield result;
          }
          // The stream must not go on as if the event had been heard.
          if (context.meter.overLimit) return;
        }
      } catch (error) {
        const result = { errors: [renderError(error)] };
        logErrors(result, request.log);
        yield result;
      } finally {
        lifetime.end();
      }
    }
  }

  const plugin: Execution['plugin'] = {
    onExecute: ({ args, setExecuteFn }) => setExecuteFn(() => run(args, args.contextValue)),
    onSubscribe: ({ args, setSubscribeFn }) => setSubscribeFn(() => subscribe(args, args.contextValue)),
    // Also for an operation that never ran, because it did not parse or validate.
    onExecutionResult({ result, context }) {
      if (result && !isAsyncIterable(result)) logErrors(result, context.requestContext.log);
    },
  };
  return { plugin, run };
}

function identify({ document, operationName }: ExecutionArgs, { requestContext }: YogaContext) {
  const operation = getOperationAST(document, operationName);
  if (!operation) throw new Error('Expected Yoga to have refused a request that names no operation.');
  const summary = { type: operation.operation, name: operation.name?.value };
  requestContext.log.operation(summary);
  return { operation, summary };
}

/** Yoga's own `normalizedExecutor` would subscribe again, given one event of a subscription. */
async function executeInParts(args: ExecutionArgs): Promise<Result | AsyncIterable<Result>> {
  const result = await execute(args);
  return 'initialResult' in result ? flattenIncrementalResults(result) : result;
}
