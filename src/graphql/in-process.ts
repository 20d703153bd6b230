import { type DocumentNode, type FormattedExecutionResult, print } from 'graphql';
import type { Progress } from '../core/loaders.ts';
import { mergeHeaders } from '../core/mask-header.ts';
import { Failure } from '../domain/failure.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import type { Api, RunOptions } from './api.ts';
import type { Result } from './finish.ts';
import { eachResult, publicResult } from './results.ts';

export interface Operation<Data = Record<string, unknown>, Variables = Record<string, unknown>> {
  /** A typed document, as graphql-codegen makes them, gives the variables and the result their types. */
  readonly query: string | (DocumentNode & { __apiType?: (variables: Variables) => Data });
  readonly variables?: NoInfer<Variables>;
  readonly operationName?: string;
  /** As over HTTP, in any letter case: the credentials, `cache-control`, masking, `x-request-id` and trace context. */
  readonly headers?: Readonly<Record<string, string | undefined>>;
  /** Cancels the operation's reads. A create that has begun is finished. */
  readonly signal?: AbortSignal;
  /** Masks secrets with `[secret]`, as `MASK_SECRETS` does. `false` never turns masking off. */
  readonly maskSecrets?: boolean;
  /** Waits out a vendor's rationing, where a request would fail at its deadline. */
  readonly patient?: boolean;
  /** Called whenever a vendor's list is asked for, or has been read or has failed. */
  onProgress?(progress: Progress): void;
}

export interface Operations {
  /** Runs a query or a mutation, under the same limits as over HTTP. What goes wrong is in `errors`. */
  execute<Data = Record<string, unknown>, Variables = Record<string, unknown>>(
    operation: Operation<Data, Variables>,
  ): Promise<FormattedExecutionResult<Data>>;
  /** Runs any operation, and gives each of its results: for a subscription, until the loop over them is left. */
  subscribe(operation: Operation): AsyncIterable<FormattedExecutionResult>;
}

const WHOLE: RunOptions = {
  takesParts: false,
  subscriptionFailure: new Failure('BAD_USER_INPUT', 'A subscription has many results. Run it with subscribe.'),
};

/** The transport for a program that holds the API in its own process. */
export function inProcess(api: Api): Operations {
  function start<Variables>(
    operation: Operation<unknown, Variables>,
    options: RunOptions,
  ): AsyncIterableIterator<Result> {
    const { query, operationName, signal, maskSecrets } = operation;
    const params = {
      query: typeof query === 'string' ? query : print(query),
      operationName,
      variables: operation.variables ?? undefined,
    };
    const headers = mergeHeaders(operation.headers ?? {});
    const purpose = operation.patient ? 'job' : 'request';
    const lifetime = new LifetimeController();
    const end = (): void => lifetime.end();
    signal?.addEventListener('abort', end);
    lifetime.onEnd(() => signal?.removeEventListener('abort', end));
    if (signal?.aborted) end();
    return eachResult(
      api.open(
        params,
        { transport: 'process', purpose, headers, maskSecrets, lifetime, receive() {} },
        { ...options, onProgress: operation.onProgress },
      ),
      lifetime,
    );
  }

  return {
    async execute<Data, Variables>(operation: Operation<Data, Variables>) {
      const { value } = await start(operation, WHOLE).next();
      // The document's types are the caller's word.
      return publicResult(value) as FormattedExecutionResult<Data>;
    },
    async *subscribe(operation) {
      for await (const result of start(operation, { takesParts: false })) yield publicResult(result);
    },
  };
}
