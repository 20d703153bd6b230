import { z } from 'zod';
import type { Listing } from '../../domain/listing.ts';
import type { Route } from '../../upstream/route.ts';
import type { Source } from '../source.ts';
import { unwrap, unwrapList } from './envelope.ts';
import { readTools } from './rows.ts';
import { readSignedIn } from './sign-in.ts';
import type { Tool } from './tool.ts';

const anything = z.unknown();

export const orkeiaTools: Source<Tool> = sourceOf({
  name: 'GET /tools',
  path: '/tools',
  decode: (status, body) => readTools(unwrapList(status, body)),
});

/** A list of one. No reply of this route means "no such tool": only the whole list can prove that. */
export function orkeiaTool(id: string): Source<Tool> {
  return sourceOf({
    name: 'GET /tools/{id}',
    path: `/tools/${encodeURIComponent(id)}`,
    decode: (status, body) => readTools([unwrap(status, body, anything)]),
    kind: 'shortcut',
  });
}

/** Whether `/tools/{id}` is sure to be that route and no other. `/tools/history` is a route of its own. */
export function fitsInPath(id: string): boolean {
  return /^[\w-]{1,128}$/.test(id) && id.toLowerCase() !== 'history';
}

export function sourceOf<Row>(route: Route<Listing<Row>>): Source<Row> {
  return { key: `orkeia${route.path}`, vendor: 'ORKEIA', read: (client) => readSignedIn(client, route) };
}
