import { memoize } from '../../../domain/memoize.ts';
import type { Definition } from '../../../domain/tool.ts';
import { type ToolText, textsOf } from '../texts.ts';
import { secretsInAddresses } from './addresses.ts';
import { assignedSecrets, secretNamed } from './assignments.ts';
import { secretsAfterSchemes } from './auth-schemes.ts';
import { withContinuations } from './continuations.ts';
import { findPasswordArguments } from './password-arguments.ts';
import { privateKeys } from './private-keys.ts';
import { excludeReferences } from './references.ts';
import type { Secret } from './secret.ts';
import { issuedTokens } from './tokens.ts';

export interface TextWithSecrets extends ToolText {
  /** The index in `textsOf(tool)`. */
  readonly index: number;
  readonly secrets: readonly Secret[];
}

export interface ScanContext {
  /** What stands in an endpoint is sent, so it cannot be an illustration. */
  readonly isEndpoint?: boolean;
  /** In code, a word without quotes is more likely a variable than a password. */
  readonly isCode?: boolean;
  /** A name or a tag, as opposed to code, prose, a URL or a hidden member. */
  readonly isLabel?: boolean;
  /** The tool's `name` and `entryFunctionName`, which are labels wherever the text repeats them. */
  readonly toolNames?: readonly (string | null | undefined)[];
  /** The JSON member whose value the text is. */
  readonly name?: string | undefined;
}

/** Nothing shorter can be told from an ordinary word. */
const MIN_LENGTH = 6;

/** Those of a tool's texts that hold secrets. Masking starts here too, so every finding is masked. */
export const secretsOf = memoize((tool: Definition): readonly TextWithSecrets[] => {
  const found: TextWithSecrets[] = [];
  for (const [index, toolText] of textsOf(tool).entries()) {
    const secrets = secretsIn(toolText.text, getScanContext(tool, toolText));
    if (secrets.length > 0) found.push({ ...toolText, index, secrets });
  }
  return found;
});

export function getScanContext(tool: Definition, { field, name, isHidden }: ToolText): ScanContext {
  const [isEndpoint, isCode] = [field === tool.kind.endpointField, field === 'code'];
  const isLabel = !(isEndpoint || isCode || isHidden || field === 'description');
  return { isEndpoint, isCode, isLabel, toolNames: [tool.name, tool.entryFunctionName], name };
}

/** In order of their starts. Spans may overlap, and of two that start together the more exactly named is first. */
export function secretsIn(text: string, { isEndpoint = false, isCode = false, name }: ScanContext = {}): Secret[] {
  if (text.length < MIN_LENGTH) return [];
  const secrets = [
    ...privateKeys(text),
    ...issuedTokens(text),
    ...excludeReferences(text, [
      ...secretsInAddresses(text, isEndpoint),
      ...secretsAfterSchemes(text),
      ...findPasswordArguments(text),
      ...assignedSecrets(text, isCode),
      ...(name ? secretNamed(name, text) : []),
    ]),
  ].sort((a, b) => a.start - b.start);
  return withContinuations(text, secrets);
}
