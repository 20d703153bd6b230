import type { SourceState, UnreadableMember } from '../../core/scope.ts';
import type { Failure } from '../../domain/failure.ts';
import { builder } from '../builder.ts';
import { VendorType } from './agent-tool.ts';

export const ScopeInput = builder.inputType('ToolCatalogScope', {
  description: 'Which lists to read.',
  fields: (t) => ({
    vendors: t.field({
      type: [VendorType],
      description: 'Default: both. A vendor whose credential is missing is a failed source.',
    }),
    workflowIds: t.idList({ description: "Nexor agents' UUIDs. Default: every workflow of the account." }),
  }),
});

const SourceErrorType = builder.objectRef<Pick<Failure, 'code' | 'message'>>('ToolSourceError').implement({
  description: 'Why a list could not be read.',
  fields: (t) => ({
    code: t.exposeString('code', { description: "As an error's extensions.code, such as UPSTREAM_TIMEOUT." }),
    message: t.exposeString('message', { description: 'The cause, and what to do.' }),
  }),
});

const UnreadableValueType = builder.objectRef<UnreadableMember>('ToolUnreadableValue').implement({
  description: 'A value that was left out of a row which could otherwise be read.',
  fields: (t) => ({
    rowId: t.exposeID('id', { description: 'The id of the tool or workflow.' }),
    field: t.exposeString('field', {
      description: "The member's name at the vendor, such as sort_order or mcp.transport.",
    }),
  }),
});

export const SourceType = builder.objectRef<SourceState>('ToolSource').implement({
  description: 'One vendor list, and how reading it went.',
  fields: (t) => ({
    vendor: t.expose('vendor', { type: VendorType, description: 'Whose list it is.' }),
    workflowId: t.exposeID('workflowId', {
      description:
        "The workflow whose tools the list holds. Null for Orkeia's list, and for Nexor's list of workflows, which is a source only where it failed or gave warnings.",
      nullable: true,
    }),
    skippedRows: t.exposeInt('skippedRows', { description: 'How many rows could not be read.' }),
    warnings: t.exposeStringList('warnings', {
      description: "This list's part of extensions.warnings, which routers drop.",
    }),
    unreadableValues: t.expose('unreadableValues', {
      description: 'Every value of this list that could not be read.',
      type: [UnreadableValueType],
    }),
    error: t.field({
      description: 'Null where the list was read.',
      type: SourceErrorType,
      nullable: true,
      // An Error as a field's value would fail the field.
      resolve: ({ error }) => error && { code: error.code, message: error.message },
    }),
  }),
});
