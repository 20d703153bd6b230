import { type Finding, findingsOf, RULE_IDS } from '../catalog/findings.ts';
import { Failure } from '../domain/failure.ts';
import type { ToolDraft } from '../vendors/orkeia/tool.ts';
import type { UserError } from './tool-input.ts';

/** A misspelt rule would never fire, and so let through what it was meant to stop. */
export function parseRules(typed: readonly string[] | null | undefined): ReadonlySet<string> {
  const rules = new Set(typed?.map((rule) => rule.trim().toLowerCase()));
  if ([...rules].every((rule) => RULE_IDS.includes(rule))) return rules;
  throw new Failure('BAD_USER_INPUT', `\`rejectOn\` names an unknown rule. The rules are ${RULE_IDS.join(', ')}.`);
}

/** The findings of `rules` in the draft's own text, followed by `nameConflict`, as user errors. */
export function checkRules(draft: ToolDraft, rules: ReadonlySet<string>, nameConflict?: Finding): UserError[] {
  const findings = rules.size === 0 ? [] : findingsOf(draft).filter(({ rule }) => rules.has(rule));
  return findings.concat(nameConflict ?? []).map(toUserError);
}

function toUserError({ rule, field, line, message }: Finding): UserError {
  return { field: ['input', ...field.split('.')], message: `${line ? `Line ${line}: ` : ''}${message} (${rule})` };
}
