import { expect, test } from 'vitest';
import { codesOf } from '../kit/client.ts';
import { CREATE, toolInput } from '../kit/create.ts';
import { orkeiaError } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const BOTH = 'query ($id: ID!) { ORKEIA: tools { id } NEXOR: workflowTools(workflowId: $id) { id } }';
const RETRYABLE = ['RATE_LIMITED', 'UPSTREAM_UNAVAILABLE', 'UPSTREAM_TIMEOUT'];
const PAGE = '<html>private sign-in page</html>';

const EITHER = [
  [{ status: 401 }, 'UNAUTHENTICATED'],
  [{ status: 403, body: PAGE }, 'FORBIDDEN'],
  [{ status: 429 }, 'RATE_LIMITED'],
  [{ status: 404, body: PAGE }, 'UPSTREAM_REJECTED'],
  [{ status: 504, body: PAGE }, 'UPSTREAM_UNAVAILABLE'],
  [{ status: 200, body: PAGE }, 'UPSTREAM_INVALID_RESPONSE'],
  [{ status: 200, body: [] }, 'UPSTREAM_INVALID_RESPONSE'],
  [{ status: 200 }, 'UPSTREAM_INVALID_RESPONSE'],
  [{ status: 302, headers: { location: '/private' } }, 'UPSTREAM_INVALID_RESPONSE'],
  [{ cut: 'reset' }, 'UPSTREAM_UNAVAILABLE'],
  [{ cut: 'close', halfBody: true }, 'UPSTREAM_UNAVAILABLE'],
  [{ cut: 'stall' }, 'UPSTREAM_TIMEOUT'],
];
const ORKEIA = [
  [orkeiaError(400, 'auth/user-not-found'), 'UNAUTHENTICATED'],
  [orkeiaError(401, 'auth/user-not-has-permission'), 'FORBIDDEN'],
  [orkeiaError(500, 'auth/forbidden'), 'FORBIDDEN'],
  [orkeiaError(400, 'client/error'), 'UPSTREAM_REJECTED'],
  [orkeiaError(500, 'subscription/payment-error'), 'UPSTREAM_REJECTED'],
  [orkeiaError(400, 'integration/error'), 'UPSTREAM_UNAVAILABLE'],
  [orkeiaError(200, 'server/error'), 'UPSTREAM_UNAVAILABLE'],
  [{ status: 200, body: { status: 'ERROR', data: [] } }, 'UPSTREAM_REJECTED'],
  [{ status: 400, body: { status: 'ERROR', code: 'private text' } }, 'UPSTREAM_REJECTED'],
  [{ status: 200, body: { status: 'OK', data: null } }, 'UPSTREAM_INVALID_RESPONSE'],
];
const NEXOR = [
  [{ status: 404, body: { error: 'Not found', message: 'No such workflow: private' } }, 'NOT_FOUND'],
  [{ status: 404, body: { message: 'Route not found', error: 'Not Found', statusCode: 404 } }, 'UPSTREAM_REJECTED'],
  [{ status: 400, body: { error: 'Validation error', message: 'private' } }, 'UPSTREAM_REJECTED'],
  [{ status: 200, body: { success: false, tools: [] } }, 'UPSTREAM_REJECTED'],
  [{ status: 200, body: { success: true } }, 'UPSTREAM_INVALID_RESPONSE'],
];

test.for([
  ...[...EITHER, ...ORKEIA].map((row) => ['ORKEIA', ...row]),
  ...[...EITHER, ...NEXOR].map((row) => ['NEXOR', ...row]),
])('%s answering %j is %s, and the other vendor stays whole', async ([vendor, fault, code]) => {
  const world = await startWorld({ UPSTREAM_TIMEOUT_MS: 1000 });
  const caller = world.addCaller();
  world[vendor.toLowerCase()].script(fault);

  const { status, body, text } = await caller.post({ query: BOTH, variables: { id: caller.nexor.workflows[0].id } });

  expect(status).toBe(200);
  expect(body.errors).toHaveLength(1);
  expect(body.errors[0].path).toEqual([vendor]);
  expect(body.errors[0].extensions).toEqual({
    code,
    vendor,
    retryable: RETRYABLE.includes(code),
    upstreamStatus: fault.status,
    upstreamCode: fault.body?.code?.includes('/') ? fault.body.code : undefined,
  });
  expect(body.data[vendor]).toBeNull();
  expect(body.data[vendor === 'NEXOR' ? 'ORKEIA' : 'NEXOR']).toHaveLength(3);
  expect(text).not.toContain('private');
});

test.for([
  ['{ tools {', 'GRAPHQL_PARSE_FAILED'],
  ['{ tools { nope } }', 'GRAPHQL_VALIDATION_FAILED'],
  ['query ($id: ID!) { tool(id: $id) { id } }', 'BAD_USER_INPUT'],
])('%s is %s, and calls nobody', async ([query, code]) => {
  const { addCaller, orkeia } = await startWorld();
  expect(codesOf(await addCaller().query(query))).toEqual([code]);
  expect(orkeia.calls).toEqual([]);
});

test.for([
  [{ name: undefined }, 'Field "name" of required type "String!" was not provided.'],
  [{ enabled: 'private' }, 'at "input.enabled"; Boolean cannot represent a non boolean value.'],
  [{ colour: 'private' }, 'Field "colour" is not defined'],
])('the input %j is refused by place and reason, without repeating it', async ([fields, reason]) => {
  const caller = (await startWorld()).addCaller();
  const { errors } = await caller.query(CREATE, { input: toolInput({ code: 'private', ...fields }) });
  expect(errors).toMatchObject([{ message: expect.stringContaining(reason), extensions: { code: 'BAD_USER_INPUT' } }]);
  expect(JSON.stringify(errors)).not.toContain('private');
});
