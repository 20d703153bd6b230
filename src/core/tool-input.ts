import { z } from 'zod';
import { MASK } from '../catalog/mask.ts';
import { textsIn, valueIn } from '../domain/tool.ts';
import { canonicalUuid } from '../domain/uuid.ts';
import { MCP_TRANSPORTS, type McpTransport, ORKEIA_TOOL, type ToolDraft } from '../vendors/orkeia/tool.ts';

export interface ToolInput {
  readonly name: string;
  readonly description: string;
  readonly code?: string | null;
  readonly entryFunctionName?: string | null;
  readonly sectors: readonly string[];
  readonly publisher: string;
  readonly enabled: boolean;
  readonly environments: readonly string[];
  readonly mcp?: { readonly url: string; readonly transport: McpTransport } | null;
}

export interface UserError {
  readonly field: readonly string[];
  readonly message: string;
}

/** Bounds the response for code that has a mask on every line. */
const MAX_MASK_ERRORS_PER_TEXT = 20;
const MASK_MESSAGE = `The text contains ${MASK}, the mask that replaces a secret in a masked response or an export. Restore the value, or read it from the environment. If the brackets are your own syntax, write [ secret ].`;
/** In code, `const [secret] = …`. */
const DESTRUCTURING = /\b(?:const|let|var)\s*\[secret\](?=\s*(?:=|of\b))/g;
/** In code, `cache[secret]` with no quote or comment before it on its line, but not the shell's `-p[secret]`. */
const INDEXING = /^[^"'`/#]*(?<![\w$-])[A-Za-z_$][\w$]{0,64}\[secret\](?=\s*(?:[;,.)=]|$))/;

const notBlank = (what: string): z.ZodString => z.string().regex(/[^\s\p{Cf}]/u, `${what} must not be blank.`);

const webAddress = z
  .string()
  .refine(
    (url) => /^https?:\/\/[^\s/]\S*$/i.test(url) && URL.canParse(url),
    'The MCP address must be an http or https URL, such as https://tools.example.com/mcp.',
  );

const rules = z.object({
  input: z.object({
    name: notBlank('The name').refine(
      (name) => !name.includes('\ufffd'),
      'The name contains U+FFFD, which replaces bytes that are not valid UTF-8. Send the input as UTF-8.',
    ),
    description: notBlank('The description'),
    sectors: z.array(notBlank('A sector')),
    publisher: notBlank('The publisher'),
    environments: z.array(notBlank('An environment')),
    mcp: z.object({ url: webAddress, transport: z.enum(MCP_TRANSPORTS) }).nullable(),
  }),
  idempotencyKey: z.string().refine(canonicalUuid, 'The idempotency key must be a UUID.').nullish(),
});

/** Text stays as it was written. Only the spaces around a pasted address go, as they are no part of it. */
export function toDraft(input: ToolInput): ToolDraft {
  return {
    vendor: 'ORKEIA',
    kind: ORKEIA_TOOL,
    name: input.name,
    description: input.description,
    code: input.code ?? null,
    entryFunctionName: input.entryFunctionName ?? null,
    sectors: input.sectors,
    publisher: input.publisher,
    enabled: input.enabled,
    environments: input.environments,
    mcp: input.mcp ? { url: input.mcp.url.trim(), transport: input.mcp.transport } : null,
  };
}

/** Every fault at once. No message repeats the input. */
export function checkInput(input: ToolDraft, idempotencyKey: string | null | undefined): UserError[] {
  const issues = rules.safeParse({ input, idempotencyKey }).error?.issues ?? [];
  const userErrors = issues.map(({ path, message }) => ({ field: path.map(String), message }));
  return [...userErrors, ...input.kind.textFields.flatMap((field) => findMasks(input, field))];
}

/** One error for each line of `field` that contains the mask. */
function findMasks(draft: ToolDraft, field: string): UserError[] {
  const isList = Array.isArray(valueIn(draft, field));
  return textsIn(draft, field).flatMap((text, itemIndex) => {
    if (!text.includes(MASK)) return [];
    const path = ['input', ...field.split('.'), ...(isList ? [String(itemIndex)] : [])];
    const lineNumbers = text.split(/\r\n?|\n/).flatMap((line, index) => (hasMask(line, field) ? [index + 1] : []));
    return lineNumbers
      .slice(0, MAX_MASK_ERRORS_PER_TEXT)
      .map((lineNumber) => ({ field: path, message: `Line ${lineNumber}: ${MASK_MESSAGE}` }));
  });
}

function hasMask(line: string, field: string): boolean {
  if (field !== 'code') return line.includes(MASK);
  return line
    .replace(DESTRUCTURING, '')
    .replace(INDEXING, (head) => head.slice(0, -MASK.length))
    .includes(MASK);
}
