import { type DocumentNode, type FormattedExecutionResult, visit } from 'graphql';
import { z } from 'zod';
import { describeGaps } from '../clients/sources.ts';
import { VENDORS, type Vendor } from '../domain/vendor.ts';

// A failed list and a rejected create are results without errors, and a user's operation need not ask about either,
// or select a new tool's id. So the command asks too, under aliases that it takes out of the result again.

const SOURCES = {
  alias: 'toolgraphCommandSources',
  selection: 'sources { vendor workflowId skippedRows warnings error { code message } }',
  schema: z
    .object({
      vendor: z.enum(VENDORS),
      workflowId: z.string().nullable(),
      skippedRows: z.number(),
      warnings: z.array(z.string()),
      error: z.object({ code: z.string(), message: z.string() }).nullable(),
    })
    .array(),
};
const USER_ERRORS = {
  alias: 'toolgraphCommandUserErrors',
  selection: 'userErrors { message }',
  schema: z.object({ message: z.string() }).array(),
};
const CREATED_TOOL = {
  alias: 'toolgraphCommandTool',
  selection: 'tool { id }',
  schema: z.object({ id: z.string() }).nullable(),
};
const SELECTIONS_BY_FIELD = new Map<string, readonly { alias: string; selection: string }[]>([
  ['toolCatalog', [SOURCES]],
  ['toolChanges', [SOURCES]],
  ['createTool', [USER_ERRORS, CREATED_TOOL]],
]);

export interface Outcome {
  readonly errors: readonly string[];
  /** Why the answer may lack something. A vendor whose credential the user left unset is no gap. */
  readonly gaps: readonly string[];
  readonly createdIds: readonly string[];
}

/** The selections go into the text itself, so that errors keep the line numbers of the user's file. */
export function withOutcomeSelected(text: string, document: DocumentNode): string {
  let [result, from] = ['', 0];
  visit(document, {
    Field: {
      leave({ name, selectionSet }) {
        const added = SELECTIONS_BY_FIELD.get(name.value)?.map(({ alias, selection }) => `${alias}: ${selection}`);
        if (!added || !selectionSet?.loc) return;
        const closingBrace = selectionSet.loc.end - 1;
        result += `${text.slice(from, closingBrace)} ${added.join(' ')} `;
        from = closingBrace;
      },
    },
  });
  return result + text.slice(from);
}

/** Removes from a result what `withOutcomeSelected` asked for, and says what it showed. */
export function takeOutcome(result: FormattedExecutionResult, vendors: readonly Vendor[]): Outcome {
  const errors = [...(result.errors ?? []), ...takeAlias(result, USER_ERRORS).flat()].map(({ message }) => message);
  const gaps = takeAlias(result, SOURCES).flatMap((sources) =>
    describeGaps(sources.filter(({ vendor }) => vendors.includes(vendor))),
  );
  if (result.extensions?.warnings) gaps.push('Something could not be read: see extensions.warnings.');
  const createdIds = takeAlias(result, CREATED_TOOL).flatMap((tool) => tool?.id ?? []);
  return { errors: [...new Set(errors)], gaps: [...new Set(gaps)], createdIds };
}

/** Removes `alias` from each root field that has it, and returns its values. */
function takeAlias<Value>(
  { data }: FormattedExecutionResult,
  { alias, schema }: { alias: string; schema: z.ZodType<Value> },
) {
  return Object.values(data ?? {}).flatMap((field) => {
    if (typeof field !== 'object' || field === null || !(alias in field)) return [];
    const value = schema.parse(Reflect.get(field, alias));
    Reflect.deleteProperty(field, alias);
    return [value];
  });
}
