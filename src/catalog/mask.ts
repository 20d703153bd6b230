import { memoize } from '../domain/memoize.ts';
import { type Definition, valueIn } from '../domain/tool.ts';
import { isGuessable } from './masking/guessability.ts';
import { findHiddenCredentials } from './masking/hidden-credentials.ts';
import { findRandomLiterals } from './masking/random-literals.ts';
import { createRepeatFinder } from './masking/repeats.ts';
import { getScanContext, type ScanContext, secretsIn, secretsOf } from './rules/secrets/detect.ts';
import { MASK, type Secret, type Span } from './rules/secrets/secret.ts';
import { type ToolText, textsOf } from './rules/texts.ts';

export { MASK };

export interface MaskedField {
  readonly field: string;
  /** Whether `field` is a key of `tool.hidden`. Such a key may equal one of `kind.textFields`. */
  readonly isHidden: boolean;
  /** Whether an offline search against a fast hash could find any of the field's masked values. */
  readonly isGuessable: boolean;
}

/** One text while it is being masked. */
interface Draft {
  readonly context: ScanContext;
  readonly isHidden: boolean;
  text: string;
  /** What the next pass replaces in `text`. */
  spans: readonly Span[];
  readonly maskedValues: string[];
  /** The values that were detected as passwords in this text. */
  readonly passwords: string[];
}

interface FieldValues extends Omit<MaskedField, 'isGuessable'> {
  readonly maskedValues: readonly string[];
}

interface MaskResult {
  readonly copy: Definition;
  readonly fields: readonly FieldValues[];
  readonly passwords: readonly string[];
}

const MAX_PASSES = 6;

/**
 * The tool with `MASK` for each detected secret and high-entropy literal, and for the same value wherever else the
 * tool has it. A member of `hidden` that contains such a value, or a weak credential, becomes `MASK` as a whole.
 * A tool with nothing to mask is returned itself, and any other always as the same copy.
 */
export function masked<T extends Definition>(tool: T): T;
export function masked(tool: Definition): Definition {
  return maskTool(tool)?.copy ?? tool;
}

/** The same for a label that belongs to no tool, such as a workflow's name. */
export function maskText(text: string): string {
  const draft = createDraft(text, { isLabel: true }, false, secretsIn(text));
  maskDrafts([draft]);
  return draft.text;
}

/** The text fields, and then the members of `tool.hidden`, in which `masked` replaces something. */
export function listMaskedFields(tool: Definition): readonly MaskedField[] {
  const result = maskTool(tool);
  if (!result) return [];
  const findPasswords = createRepeatFinder(result.passwords);
  return result.fields.map(({ field, isHidden, maskedValues }) => ({
    field,
    isHidden,
    isGuessable: maskedValues.some((value) => findPasswords(value, true).length > 0 || isGuessable(value)),
  }));
}

const maskTool = memoize((tool: Definition): MaskResult | undefined => {
  if (tool.original) return undefined;
  const secretsByIndex = new Map(secretsOf(tool).map(({ index, secrets }) => [index, secrets]));
  const drafts = textsOf(tool).map((toolText, index) => {
    const { text, isHidden } = toolText;
    return { toolText, draft: createDraft(text, getScanContext(tool, toolText), isHidden, secretsByIndex.get(index)) };
  });
  maskDrafts(drafts.map(({ draft }) => draft));
  maskHiddenCredentials(drafts.filter(({ draft }) => draft.isHidden));
  if (drafts.every(({ draft }) => draft.maskedValues.length === 0)) return undefined;

  let copy: Definition = { ...tool, original: tool };
  const fields: FieldValues[] = [];
  for (const isHidden of [false, true]) {
    const candidates = drafts.filter(({ draft }) => draft.isHidden === isHidden);
    for (const [field, group] of Map.groupBy(candidates, ({ toolText }) => toolText.field)) {
      const maskedValues = group.flatMap(({ draft }) => draft.maskedValues);
      if (maskedValues.length === 0) continue;
      fields.push({ field, isHidden, maskedValues });
      if (isHidden) continue;
      const texts = group.map(({ draft }) => draft.text);
      copy = replaceValue(copy, field.split('.'), Array.isArray(valueIn(tool, field)) ? texts : texts[0]);
    }
  }
  const hiddenMasks = fields.filter(({ isHidden }) => isHidden).map(({ field }) => [field, MASK]);
  if (hiddenMasks.length > 0) copy = { ...copy, hidden: { ...tool.hidden, ...Object.fromEntries(hiddenMasks) } };
  return { copy, fields, passwords: drafts.flatMap(({ draft }) => draft.passwords) };
});

function createDraft(text: string, context: ScanContext, isHidden: boolean, secrets: readonly Secret[] = []): Draft {
  const draft: Draft = { context, isHidden, text, spans: [], maskedValues: [], passwords: [] };
  prepareNextPass(draft, secrets);
  return draft;
}

/** Detected secrets have exact bounds, as in `-p<password>`, so they are masked first and literals in the next pass. */
function prepareNextPass(draft: Draft, secrets: readonly Secret[]): void {
  draft.spans = secrets.length > 0 ? secrets : findRandomLiterals(draft.text, draft.context);
  for (const { start, end, isPassword } of secrets) if (isPassword) draft.passwords.push(draft.text.slice(start, end));
}

/**
 * A mask changes the context of the text beside it, which may then match a rule. So a changed text is scanned again
 * until it is stable, which makes masking idempotent. One that is still changing in pass `MAX_PASSES` is masked whole,
 * which keeps the time linear.
 */
function maskDrafts(drafts: readonly Draft[]): void {
  for (let pass = 1; pass <= MAX_PASSES; pass++) {
    const values = drafts.flatMap(({ text, spans }) => spans.map(({ start, end }) => text.slice(start, end)));
    if (values.length === 0) return;
    const findRepeats = createRepeatFinder(values);
    for (const draft of drafts) {
      const { text, context, isHidden } = draft;
      const spans = mergeSpans([...draft.spans, ...findRepeats(text, isHidden)]);
      draft.spans = [];
      if (spans.length === 0) continue;
      draft.text = replaceSpans(text, pass < MAX_PASSES ? spans : [{ start: 0, end: text.length }]);
      if (draft.text === text) continue;
      for (const { start, end } of spans) draft.maskedValues.push(text.slice(start, end));
      prepareNextPass(draft, secretsIn(draft.text, context));
    }
  }
}

/**
 * Records the weak credentials of hidden texts, and their repeats, as masked values. Such a value may be an ordinary
 * word, so shown texts are not searched for it. No text is edited, since a hidden member is replaced whole.
 */
function maskHiddenCredentials(hiddenDrafts: readonly { toolText: ToolText; draft: Draft }[]): void {
  const values: string[] = [];
  for (const { toolText, draft } of hiddenDrafts) {
    const isMasked = draft.maskedValues.length > 0;
    for (const { start, end, isPassword } of findHiddenCredentials(toolText)) {
      // The rest of a text that has a masked key, such as its scheme, must not make the key guessable.
      if (isMasked && !isPassword) continue;
      const value = toolText.text.slice(start, end);
      values.push(value);
      draft.maskedValues.push(value);
      if (isPassword) draft.passwords.push(value);
    }
  }
  if (values.length === 0) return;
  const findRepeats = createRepeatFinder(values);
  for (const { draft } of hiddenDrafts) {
    for (const { start, end } of mergeSpans(findRepeats(draft.text, true)))
      draft.maskedValues.push(draft.text.slice(start, end));
  }
}

/** Sorts `spans`, and joins those that overlap or touch. */
function mergeSpans(spans: Span[]): Span[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** A span of several lines gets a mask on each, so that line numbers are preserved. */
function replaceSpans(text: string, spans: readonly Span[]): string {
  let [result, offset] = ['', 0];
  for (const { start, end } of spans) {
    result += text.slice(offset, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
    offset = end;
  }
  return result + text.slice(offset);
}

function replaceValue<T extends object>(parent: T, [key = '', ...rest]: readonly string[], value: unknown): T {
  return { ...parent, [key]: rest.length === 0 ? value : replaceValue(Object(Reflect.get(parent, key)), rest, value) };
}
