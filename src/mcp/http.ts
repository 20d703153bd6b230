import type { IncomingHttpHeaders } from 'node:http';
import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type { FormattedExecutionResult } from 'graphql';
import { isAsyncIterable } from 'graphql-yoga';
import type { RequestContext } from '../core/request-context.ts';
import type { Api } from '../graphql/api.ts';
import type { WholeAnswer } from '../graphql/http-messages.ts';
import { publicResult } from '../graphql/results.ts';
import type { Backend } from './backend.ts';
import { createServer } from './server.ts';

/** The SDK wants a whole URL, and does not look at it. */
const ENDPOINT = 'http://toolgraph/mcp';
/** The SDK is told only what the protocol needs. Credentials travel apart, in the request context. */
const PROTOCOL_HEADER = /^(?:accept$|content-type$|mcp-)/;

/**
 * Handles one JSON-RPC message inside a request that is already open, with masking on. When its caller leaves, the
 * request's lifetime ends the operation, and with it the exchange.
 */
export async function answerMessage(
  parsedBody: unknown,
  incoming: IncomingHttpHeaders,
  api: Api,
  context: RequestContext,
): Promise<WholeAnswer> {
  const request = new Request(ENDPOINT, { method: 'POST' });
  for (const [name, value] of Object.entries(incoming))
    if (PROTOCOL_HEADER.test(name)) request.headers.set(name, String(value));

  const backend = backendOf(api, context);
  const response = (await isLegacyRequest(request, parsedBody))
    ? await answerLegacy(request, parsedBody, backend)
    : await createMcpHandler(() => createServer(backend), { legacy: 'reject' }).fetch(request, { parsedBody });
  // No answer is an open stream: the server announces no notifications, so the SDK ends a listen request at once.
  const body = Buffer.from(await response.arrayBuffer());
  const type = response.headers.get('content-type');
  return { status: response.status, headers: type ? { 'content-type': type } : {}, body };
}

/** The SDK's own fallback for the 2025 protocols answers with an event stream, which costs more than plain JSON. */
async function answerLegacy(request: Request, parsedBody: unknown, backend: Backend): Promise<Response> {
  const server = createServer(backend);
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}

function backendOf(api: Api, context: RequestContext): Backend {
  return {
    async execute<Data>(operation: Parameters<Backend['execute']>[0]) {
      const result = await api.run(operation, context, { takesParts: false });
      if (isAsyncIterable(result)) throw new Error('Expected a whole result, since no MCP tool subscribes.');
      // The document's types are the caller's word.
      return publicResult(result) as FormattedExecutionResult<Data>;
    },
    logBug: (error) => context.log.fail(error),
  };
}
