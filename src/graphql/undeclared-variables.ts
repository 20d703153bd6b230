import type { ExecutionArgs, GraphQLError, OperationDefinitionNode } from 'graphql';
import { Failure } from '../domain/failure.ts';
import { refuseDocument } from './errors.ts';

/** The arguments of `createTool` that prevent a create. */
const GUARD_NAMES = ['dryRun', 'idempotencyKey', 'rejectOn'];

/** GraphQL ignores a variable that the operation does not declare, so such a `dryRun: true` would create a tool. */
export function checkGuardVariables(
  { variableValues }: ExecutionArgs,
  { operation, variableDefinitions = [] }: OperationDefinitionNode,
): GraphQLError | undefined {
  if (operation !== 'mutation') return undefined;
  const isDeclared = (name: string): boolean =>
    variableDefinitions.some(({ variable }) => variable.name.value === name);
  const name = GUARD_NAMES.find((guardName) => variableValues?.[guardName] && !isDeclared(guardName));
  if (!name) return undefined;
  const message = `The variables set \`${name}\`, but the mutation does not declare $${name}, so it would have no effect. Nothing was sent.`;
  return refuseDocument(new Failure('BAD_USER_INPUT', message));
}
