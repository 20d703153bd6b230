import { digest } from './digest.ts';
import { toExactJson } from './exact-json.ts';
import { listMaskedFields } from './mask.ts';
import { perTool } from './per-tool.ts';

/** A part of a tool that a masked response does not show in full: a hidden member, or a field with a masked value. */
export interface ConcealedField {
  readonly field: string;
  /** Set for a hidden member only. */
  readonly hash: string | null;
  readonly isGuessable: boolean;
}

export const listConcealedFields = perTool((tool): readonly ConcealedField[] => {
  const maskedFields = listMaskedFields(tool);
  const shown = maskedFields.filter(({ isHidden }) => !isHidden);
  const guessableMembers = new Set(
    maskedFields.filter(({ isHidden, isGuessable }) => isHidden && isGuessable).map(({ field }) => field),
  );
  const hidden = tool.hidden ?? {};
  return [
    ...shown.map(({ field, isGuessable }) => ({ field, hash: null, isGuessable })),
    ...Object.keys(hidden)
      .sort()
      .map((field) => ({ field, hash: digest(toExactJson(hidden[field])), isGuessable: guessableMembers.has(field) })),
  ];
});
