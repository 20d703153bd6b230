import { graphql } from 'graphql';
import { assemble } from '../../src/app.ts';
import { LifetimeController } from '../../src/domain/lifetime.ts';
import { createContext } from '../../src/graphql/context.ts';
import { finish } from '../../src/graphql/finish.ts';
import { publicResult } from '../../src/graphql/results.ts';
import { buildSchema } from '../../src/graphql/schema.ts';

const schema = buildSchema();

/** The same resolvers, run by graphql-js alone, on vendor clients that are made for this one request. */
export async function answerPlainly(environment, headers, { query, variables, operationName }) {
  const { requests, store, release } = await assemble({ ...environment, LOG_LEVEL: 'silent' }, {});

  async function answer(request) {
    const contextValue = createContext({ requests, store, timeoutMs: 0 }, request, request.load);
    const result = await graphql({ schema, source: query, variableValues: variables, operationName, contextValue });
    return finish(result, contextValue, { operation: 'query' });
  }

  const incoming = { transport: 'process', headers, lifetime: new LifetimeController(), receive() {} };
  const body = await requests.run(incoming, { answer, refuse: (_, error) => Promise.reject(error) });
  await release();

  // As GraphQL over HTTP has it for a request that could not be executed.
  return { status: 'data' in body ? 200 : 400, body: JSON.parse(JSON.stringify(publicResult(body))) };
}
