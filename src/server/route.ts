import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RequestContext } from '../core/request-context.ts';
import type { Requests } from '../core/requests.ts';
import { untilEnd } from '../domain/lifetime.ts';
import type { Api } from '../graphql/api.ts';
import type { Answer } from '../graphql/http-messages.ts';
import type { Usage } from '../limits/usage.ts';
import type { Transport } from '../telemetry/request-log.ts';
import type { Cors } from './cors.ts';
import { lifetimeOf } from './node-http.ts';
import { respond, respondInParts } from './respond.ts';
import type { Uploads } from './uploads.ts';

/** What the routes share. */
export interface Site {
  readonly api: Api;
  readonly requests: Requests;
  readonly usage: Usage;
  readonly uploads: Uploads;
  readonly cors: Cors;
}

/** What one protocol does with a request. */
export interface Route<Body> {
  readonly transport: Transport;
  /** Turns masking on for every request of the route. */
  readonly maskSecrets?: boolean;
  receive(context: RequestContext): Promise<Body>;
  answer(context: RequestContext, body: Body): Promise<Answer>;
  /** The answer for whatever was thrown, by the route or by a limit. */
  errorAnswer(error: unknown): Answer;
}

/** One request over HTTP, from its headers to its log line. */
export function serveRoute<Body>(
  { headers }: IncomingMessage,
  response: ServerResponse,
  site: Site,
  route: Route<Body>,
): Promise<void> {
  /** The request lasts until its answer is out, since the answer takes memory until then. */
  async function send({ lifetime, log }: RequestContext, answer: Answer): Promise<void> {
    if (lifetime.ended) return;
    log.answered(answer.status);
    const common = {
      'cache-control': 'no-store',
      'x-request-id': log.id,
      ...site.cors.headers(headers),
      ...(site.requests.closed && { connection: 'close' }),
    };
    await ('body' in answer ? respond(response, answer, common) : respondInParts(response, answer, common, lifetime));
    await untilEnd(lifetime);
  }

  const { transport, maskSecrets, receive } = route;
  return site.requests.run(
    { transport, maskSecrets, headers, lifetime: lifetimeOf(response), receive },
    {
      answer: async (context, body) => send(context, await route.answer(context, body)),
      refuse: (context, error) => send(context, route.errorAnswer(error)),
    },
  );
}
