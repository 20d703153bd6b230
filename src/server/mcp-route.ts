import type { IncomingMessage, ServerResponse } from 'node:http';
import type { GraphQLFormattedError } from 'graphql';
import type { RequestContext } from '../core/request-context.ts';
import type { Cors } from './cors.ts';
import { errorAnswer, HttpFailure, NOT_JSON } from './http-failures.ts';
import { readBody } from './request-body.ts';
import { type Site, serveRoute } from './route.ts';

/** JSON-RPC's codes. The last is the first of those that it leaves to servers. */
const [PARSE_ERROR, INVALID_REQUEST, SERVER_ERROR] = [-32700, -32600, -32000];

const JSON_BODY = /^application\/json\s*(;|$)/i;
const LOOPBACK_NAME = /(?:^|\.)localhost$|^127(?:\.\d+){3}$|^\[::1\]$/;
const LOOPBACK_ADDRESS = /^(?:::ffff:)?127\.|^::1$/;

const FOREIGN_ORIGIN = new HttpFailure(403, 'Pages of this origin may not call /mcp. Name it in CORS_ORIGINS.');
const ONLY_POST = new HttpFailure(405, 'This MCP server has no sessions and no event stream. Send a POST.', {
  allow: 'POST',
});
const UNPARSABLE = new HttpFailure(400, 'The request body is not JSON.');
const BATCH = new HttpFailure(400, 'JSON-RPC batches are not served. Send each message in a request of its own.');

/** The SDK takes a while to load, which a server that no assistant calls need not spend. */
let mcp: Promise<typeof import('../mcp/http.ts')> | undefined;

/** One MCP message over HTTP. */
export function serveMcp(request: IncomingMessage, response: ServerResponse, site: Site): Promise<void> {
  async function receive(context: RequestContext): Promise<unknown> {
    if (!isOriginValid(request, site.cors)) throw FOREIGN_ORIGIN;
    if (request.method !== 'POST') throw ONLY_POST;
    if (!JSON_BODY.test(request.headers['content-type'] ?? '')) throw NOT_JSON;
    return parseMessage(await readBody(request, context, site.uploads));
  }

  return serveRoute(request, response, site, {
    transport: 'mcp',
    maskSecrets: true,
    receive,
    async answer(context, message) {
      mcp ??= import('../mcp/http.ts');
      return (await mcp).answerMessage(message, request.headers, site.api, context);
    },
    errorAnswer: (error) => errorAnswer(error, (rendered) => asJsonRpc(codeOf(error), rendered)),
  });
}

/**
 * MCP requires servers to check the origin, against DNS rebinding. A page that has pointed its own name at this
 * machine needs no CORS, and shows itself by a same-origin request for a public name that arrives on loopback.
 */
function isOriginValid({ headers: { origin, host }, socket }: IncomingMessage, cors: Cors): boolean {
  if (origin === undefined || cors.lists(origin)) return true;
  const page = URL.parse(origin);
  const isOwnName = page !== null && page.host === host?.toLowerCase() && !LOOPBACK_NAME.test(page.hostname);
  return cors.allows(origin) && !(isOwnName && LOOPBACK_ADDRESS.test(socket.localAddress ?? ''));
}

function parseMessage(body: string): unknown {
  let message: unknown;
  try {
    message = JSON.parse(body);
  } catch {
    throw UNPARSABLE;
  }
  // A batch would run many operations for the price of one. MCP dropped batches in its revision of 2025-06-18.
  if (Array.isArray(message)) throw BATCH;
  return message;
}

function codeOf(error: unknown): number {
  if (error === UNPARSABLE) return PARSE_ERROR;
  return error === BATCH ? INVALID_REQUEST : SERVER_ERROR;
}

function asJsonRpc(code: number, { message, extensions }: GraphQLFormattedError): object {
  return { jsonrpc: '2.0', id: null, error: { code, message, data: extensions } };
}
