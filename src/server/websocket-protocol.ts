import type { IncomingMessage } from 'node:http';
import { type GraphQLError, GraphQLSchema, parse } from 'graphql';
import { CloseCode, makeServer, type SubscribePayload } from 'graphql-ws';
import { isAsyncIterable } from 'graphql-yoga';
import type { WebSocket } from 'ws';
import { mergeHeaders } from '../core/mask-header.ts';
import type { RequestContext } from '../core/request-context.ts';
import type { CallerHeaders } from '../domain/credentials.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import { publicError } from '../graphql/errors.ts';
import type { Result } from '../graphql/finish.ts';
import { eachResult, publicResult } from '../graphql/results.ts';
import { LIMITS } from '../limits/limits.ts';
import type { Caller } from '../limits/usage.ts';
import type { Site } from './route.ts';

/** graphql-ws wants a schema and a document to execute. Yoga does that, so it gets the results as a root value. */
const STAND_IN = { schema: new GraphQLSchema({}), document: parse('{ __typename }') };

export interface Peer {
  /** The upgrade's, and once the connection is open, `connectionParams` over them. */
  headers: CallerHeaders;
  readonly operations: Set<LifetimeController>;
  caller(): Caller;
}

/** An operation that never ran. The protocol has a message of its own for that, which graphql-ws sends on a throw. */
class RequestErrors extends Error {
  readonly errors: readonly GraphQLError[];

  constructor(errors: readonly GraphQLError[]) {
    super();
    this.errors = errors;
  }
}

/** Returns the function that speaks graphql-ws on a socket. Each operation is a request of its own, as over HTTP. */
export function speakGraphql({ api, requests, usage }: Site): (socket: WebSocket, request: IncomingMessage) => Peer {
  const protocol = makeServer<Record<string, unknown>, Peer>({
    onConnect({ extra: peer, connectionParams = {} }) {
      if (JSON.stringify(connectionParams).length > LIMITS.connectionParamsBytes) return false;
      // Clients put headers at the top of `connectionParams`, or under `headers` as gateways do.
      const { headers, ...params } = connectionParams;
      peer.headers = mergeHeaders(peer.headers, headers instanceof Object ? headers : {}, params);
      return true;
    },
    // Always as a stream, since that is all that graphql-ws can stop when the client sends `complete`.
    onSubscribe: ({ extra: peer }, _id, payload) => ({ ...STAND_IN, rootValue: start(payload, peer) }),
    execute: ({ rootValue }) => rootValue as AsyncIterableIterator<Result>,
    onNext: (_context, _id, _payload, _args, result) => publicResult(result),
    onError: (_context, _id, _payload, errors) =>
      errors
        .flatMap((error) => (error.originalError instanceof RequestErrors ? error.originalError.errors : error))
        .map(publicError),
  });

  function start(payload: SubscribePayload, { headers, operations }: Peer): AsyncIterableIterator<Result> {
    const lifetime = new LifetimeController();
    operations.add(lifetime);
    lifetime.onEnd(() => operations.delete(lifetime));
    const receive = (context: RequestContext): void => context.reserve('requestText', JSON.stringify(payload).length);
    const params = {
      query: payload.query,
      operationName: payload.operationName ?? undefined,
      variables: payload.variables ?? undefined,
      extensions: payload.extensions ?? undefined,
    };
    let stopped = false;
    const opened = api.open(params, { transport: 'ws', headers, lifetime, receive }, { takesParts: true });
    const results = eachResult(
      opened.then((result) => {
        if (stopped || isAsyncIterable(result) || 'data' in result || !result.errors) return result;
        throw new RequestErrors(result.errors);
      }),
      lifetime,
    );
    const stop = (): Promise<IteratorResult<Result>> => {
      stopped = true;
      return results.return();
    };
    return { ...results, return: stop };
  }

  return (socket, request) => {
    const caller = (): Caller => requests.callerOf(requests.credentialsOf(peer.headers));
    const peer: Peer = { headers: request.headers, operations: new Set(), caller };

    /** What the peer has yet to read counts against the memory budget. A peer whose backlog does not fit is dropped. */
    async function send(message: string): Promise<void> {
      const sent = new Promise((resolve) => socket.send(message, resolve));
      if (socket.bufferedAmount === 0) return;
      const unread = usage.memory.lease(caller());
      if (!unread.tryAdd(message.length)) return socket.terminate();
      await sent;
      unread.release();
    }

    const closed = protocol.opened(
      {
        protocol: socket.protocol,
        send,
        close: (code, reason) => socket.close(code, reason),
        onMessage: (handle) =>
          socket.on('message', (message) =>
            handle(String(message)).catch(() => socket.close(CloseCode.BadRequest, 'Invalid message')),
          ),
      },
      peer,
    );
    socket.once('close', (code, reason) => {
      for (const lifetime of peer.operations) lifetime.end();
      closed(code, String(reason)).catch(() => {});
    });
    return peer;
  };
}
