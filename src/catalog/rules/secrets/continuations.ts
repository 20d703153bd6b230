import { isSecret } from './names.ts';
import { matchAt, type Secret } from './secret.ts';

/** The next literal of a list, a sum or a choice, or the next line of a YAML block. */
const NEXT = /(?:["'`]\s{0,80}(?:[,+:]\s{0,80})?["'`]|\r?\n[ \t]{1,40})([\w+/=.~-]{16,4096})(?=["'`](?!:)|$)/my;

/** Adds each random literal that follows a secret: the rest of a long key, or the next key. The order is kept. */
export function withContinuations(text: string, secrets: readonly Secret[]): Secret[] {
  const all: Secret[] = [];
  let end = 0;
  for (const secret of secrets) {
    all.push(secret);
    if (secret.end <= end) continue;
    end = secret.end;
    for (
      let next = matchAt(NEXT, text, end);
      next?.[1] && isSecret(next[1], 'possible');
      next = matchAt(NEXT, text, end)
    ) {
      end += next[0].length;
      all.push({ ...secret, start: end - next[1].length, end });
    }
  }
  return all.sort((a, b) => a.start - b.start);
}
