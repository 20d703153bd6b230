import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { isFailure } from '../../domain/failure.ts';
import { memoize } from '../../domain/memoize.ts';
import { CACHE_BYTES } from '../../limits/budgets.ts';
import type { UpstreamClient } from '../../upstream/client.ts';
import type { DecodedReply, Route } from '../../upstream/route.ts';
import type { Upstream } from '../../upstream/upstream.ts';
import { keyStartingWith } from '../adapter.ts';
import * as wire from '../wire.ts';
import { unwrap } from './envelope.ts';

export const API_KEY = keyStartingWith('sk_');
const PATH = '/authentication/generate-access-token';
/** However long a token lasts, we keep it no longer than this: it is how long a revoked key goes on working. */
const MAX_AGE_SECONDS = 300;

const grant = z.object({
  idToken: z.string().regex(/^[\x21-\x7e]{1,8192}$/),
  expiresIn: wire.integer.optional().catch(undefined),
});

export const EXCHANGE: Route<z.output<typeof grant>> = {
  name: `GET ${PATH}`,
  path: PATH,
  decode: (status, body) => unwrap(status, body, grant),
  kind: 'secret',
};

/** The tokens that API keys were exchanged for, by credential. */
const tokensOf = memoize(
  (_upstream: Upstream) =>
    new LRUCache<string, string>({ maxSize: CACHE_BYTES.tokens, sizeCalculation: (token) => token.length + 256 }),
);

/** An API key opens nothing by itself: it has to be exchanged for a token. */
export function hasApiKey({ credential }: UpstreamClient): boolean {
  return /^ApiKey \S+$/.test(credential.headers.authorization ?? '');
}

export async function tokenFor(client: UpstreamClient): Promise<string> {
  const [tokens, { id }] = [tokensOf(client.upstream), client.credential];
  const kept = tokens.get(id);
  if (kept) return kept;
  const start = performance.now();
  const { idToken, expiresIn = MAX_AGE_SECONDS } = (await client.read(EXCHANGE)).value;
  const seconds = Math.min(MAX_AGE_SECONDS, expiresIn * 0.9);
  if (seconds > 0) tokens.set(id, idToken, { ttl: Math.ceil(seconds * 1000), start });
  return idToken;
}

/**
 * Where Orkeia has refused the credential, drops its token and returns true. How Orkeia
 * refuses an expired token is not documented, so a 403 counts too.
 */
export function signOutAfter(error: unknown, client: UpstreamClient, token: string | undefined): boolean {
  if (!isFailure(error, 'UNAUTHENTICATED', 'FORBIDDEN')) return false;
  const [tokens, { id }] = [tokensOf(client.upstream), client.credential];
  if (tokens.peek(id) === token) tokens.delete(id);
  return true;
}

/** Where the token behind an API key is refused, the key is exchanged once more. */
export async function readSignedIn<Value>(
  client: UpstreamClient,
  route: Route<Value>,
  mayExchangeAgain = true,
): Promise<DecodedReply<Value>> {
  const token = hasApiKey(client) ? await tokenFor(client) : undefined;
  try {
    return await client.read(route, token ? { authorization: token } : undefined);
  } catch (error) {
    const wasRefused = route.kind !== 'shortcut' && signOutAfter(error, client, token);
    if (wasRefused && token && mayExchangeAgain) return readSignedIn(client, route, false);
    throw error;
  }
}
