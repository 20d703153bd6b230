import { GraphQLError } from 'graphql';
import { type GraphQLParams, isAsyncIterable } from 'graphql-yoga';
import { type Progress, withProgress } from '../core/loaders.ts';
import type { RequestContext } from '../core/request-context.ts';
import type { IncomingRequest } from '../core/requests.ts';
import { untilEnd } from '../domain/lifetime.ts';
import type { Usage } from '../limits/usage.ts';
import type { Services, YogaContext } from './context.ts';
import { createDocuments } from './documents.ts';
import { logErrors, renderError } from './errors.ts';
import { createExecution } from './execution.ts';
import type { Result } from './finish.ts';
import type { Answer, HttpRequest } from './http-messages.ts';
import { KnownQueries } from './known-queries.ts';
import { ResponseCache } from './response-cache.ts';
import { buildYoga, type Yoga } from './yoga.ts';

export interface RunOptions extends Pick<YogaContext, 'takesParts' | 'subscriptionFailure'> {
  onProgress?(progress: Progress): void;
}

/** Yoga wants a whole URL, and looks only at its query string. */
const ENDPOINT = 'http://toolgraph/graphql';
/** Yoga expects this hook and its own `log` in the context, where its adapter would put them. No plugin calls the hook. */
const waitUntil = (): void => {};
const [RESPONSE_TYPE, DRAFT_TYPE] = ['application/graphql-response+json', 'application/graphql+json'];
const NOT_ACCEPTABLE = new GraphQLError('Not acceptable.', {
  extensions: { code: 'BAD_USER_INPUT', http: { status: 406 } },
});
const STREAMED = /^(text\/event-stream|multipart\/mixed)/;

/** The GraphQL API, for a transport to serve. */
export class Api {
  readonly #services: Services;
  readonly #yoga: Yoga;
  readonly #knownQueries: KnownQueries;
  readonly #responses = new ResponseCache();

  constructor(services: Services, usage: Usage) {
    this.#services = services;
    const [documents, execution] = [createDocuments(usage.requestText), createExecution(services)];
    this.#yoga = buildYoga(documents, execution);
    this.#knownQueries = new KnownQueries(documents, execution);
  }

  /** Answers a request in the form that GraphQL over HTTP gives it. */
  answer(request: HttpRequest, requestContext: RequestContext): Promise<Answer> {
    return this.#responses.answer(request, requestContext, async (load, onCleanQuery) => {
      const { parts, events } = request.accepted;
      const subscriptionFailure = events ? undefined : NOT_ACCEPTABLE;
      const context = {
        requestContext,
        load,
        takesParts: parts !== undefined,
        subscriptionFailure,
        onCleanQuery,
        waitUntil,
        log: this.#yoga.log,
      };
      return (await this.#knownQueries.answer(request, context)) ?? this.#answerByYoga(request, context);
    });
  }

  async #answerByYoga(request: HttpRequest, context: Parameters<Yoga['handle']>[1]): Promise<Answer> {
    const { method, search, accepted, contentType, body } = request;
    // Yoga reads Accept loosely, and only once the operation has run. So it is told just what was settled.
    const whole = accepted.whole === DRAFT_TYPE ? RESPONSE_TYPE : accepted.whole;
    const accept = [whole, accepted.parts, accepted.events].filter(Boolean).join();
    const init = { method, headers: { accept, 'content-type': contentType }, body: method === 'POST' ? body : null };
    const { fetchAPI } = this.#yoga;
    const response = await this.#yoga.handle(new fetchAPI.Request(ENDPOINT + search, init), context, fetchAPI);
    return answerOf(response, accepted.whole);
  }

  /** Runs one operation inside a request that is already open. */
  async run(
    params: GraphQLParams,
    requestContext: RequestContext,
    options: RunOptions,
  ): Promise<Result | AsyncIterable<Result>> {
    const request = new this.#yoga.fetchAPI.Request(ENDPOINT, { method: 'POST' });
    const load = options.onProgress ? withProgress(options.onProgress, requestContext.load) : requestContext.load;
    const context = { ...options, requestContext, load, request, params, log: this.#yoga.log };
    try {
      return (await this.#yoga.getResultForParams({ params, request }, context)) ?? {};
    } catch (error) {
      const result = { errors: [renderError(error)] };
      logErrors(result, requestContext.log);
      return result;
    }
  }

  /**
   * Runs one operation as a request of its own. A whole result comes once that has ended. For a stream, it stays open
   * until its lifetime is ended, which is for whoever reads the stream to do.
   */
  open(
    params: GraphQLParams,
    request: IncomingRequest<void>,
    options: RunOptions,
  ): Promise<Result | AsyncIterable<Result>> {
    return new Promise((resolve, reject) => {
      const answer = async (context: RequestContext): Promise<Result> => {
        const result = await this.run(params, context, options);
        if (!context.lifetime.ended) context.log.answered(200);
        if (!isAsyncIterable<Result>(result)) return result;
        resolve(result);
        await untilEnd(context.lifetime);
        return {};
      };
      const refuse = ({ log, lifetime }: RequestContext, error: unknown): Result => {
        if (!lifetime.ended) log.answered(200);
        return { errors: [renderError(error)] };
      };
      this.#services.requests.run(request, { answer, refuse }).then(resolve, reject);
    });
  }
}

async function answerOf(response: Response, wholeType: string | undefined): Promise<Answer> {
  const { status } = response;
  const headers: Record<string, string> = {};
  // Beside other statuses, Yoga's `allow` names the QUERY method, which is not served here.
  for (const name of status === 405 ? ['content-type', 'allow'] : ['content-type']) {
    const value = response.headers.get(name);
    if (value) headers[name] = value;
  }
  if (STREAMED.test(headers['content-type'] ?? '') && isAsyncIterable<Uint8Array>(response.body))
    return { status, headers, stream: response.body };

  if (wholeType === DRAFT_TYPE) headers['content-type'] = `${DRAFT_TYPE}; charset=utf-8`;
  return { status, headers, body: Buffer.from(await response.text()) };
}
