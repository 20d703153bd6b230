/** What replaces a masked value. */
export const MASK = '[secret]';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Where a text holds a secret. The span covers all of it, since masking replaces the span and nothing more. */
export interface Secret extends Span {
  /** What it looks like, to go in a sentence: "a GitHub token". */
  readonly kind: string;
  /** Whether its name or position marks it as a password, which a person may have chosen however random it looks. */
  readonly isPassword?: boolean;
}

export const USER_PASSWORD = { kind: "a user's password", isPassword: true };

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Where a sticky pattern's match ends, or the position itself if it has none. */
export function endOf(pattern: RegExp, text: string, position: number): number {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : position;
}

/**
 * Puts each match of a global pattern to `judge`, and goes on after the secret that it answers with.
 * `matchAll` would copy the pattern for each text, which costs more than searching a short one.
 */
export function scan(text: string, pattern: RegExp, judge: (match: RegExpExecArray) => Secret | undefined): Secret[] {
  const secrets: Secret[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const secret = judge(match);
    if (!secret) continue;
    secrets.push(secret);
    pattern.lastIndex = Math.max(pattern.lastIndex, secret.end);
  }
  return secrets;
}
