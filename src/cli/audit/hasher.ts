import { scrypt } from 'node:crypto';
import { type OnProgress, withProgress } from '../progress.ts';
import type { ToolName } from '../tool-name.ts';

/** A hash as the API gives it, or as a baseline stores it. */
export interface Hash {
  readonly value: string;
  /** Set where `value` is the scrypt of the API's hash. */
  readonly salt?: string;
  /** Set on an API's hash that covers a guessable secret. Such a hash is stored only through scrypt. */
  readonly isGuessable?: boolean;
}

/** These are part of the baseline's format. */
const SCRYPT_OPTIONS = { N: 2 ** 14, r: 8, p: 1 };
const SCRYPT_BYTES = 16;
const SCRYPT_PREFIX = 'scrypt:';

export function parseHash(text: string, tool: ToolName): Hash {
  return text.startsWith(SCRYPT_PREFIX)
    ? { value: text.slice(SCRYPT_PREFIX.length), salt: getSalt(tool) }
    : { value: text };
}

export function withHasher<Result>(work: (hasher: Hasher) => Promise<Result>): Promise<Result> {
  return withProgress('Hashing guessable secrets', (onProgress) => work(new Hasher(onProgress)));
}

/** Compares and formats hashes. Each scrypt is computed once, so the copies of a tool cost one. */
export class Hasher {
  readonly #results = new Map<string, Promise<string>>();
  readonly #onProgress: OnProgress;
  #completedCount = 0;

  constructor(onProgress: OnProgress) {
    this.#onProgress = onProgress;
  }

  /** The rest of the tool is in the baseline, so a fast hash would allow billions of guesses at a password. */
  async format(hash: Hash, tool: ToolName): Promise<string> {
    return hash.isGuessable ? SCRYPT_PREFIX + (await this.#computeScrypt(hash.value, getSalt(tool))) : hash.value;
  }

  /** Null stands for no value. The result is undefined where both went through scrypt with different salts. */
  async isEqual(first: Hash | null, second: Hash | null): Promise<boolean | undefined> {
    if (!first || !second) return first === second;
    if (first.salt === second.salt) return first.value === second.value;
    if (first.salt === undefined) return this.isEqual(second, first);
    if (second.salt !== undefined) return undefined;
    return first.value === (await this.#computeScrypt(second.value, first.salt));
  }

  #computeScrypt(hash: string, salt: string): Promise<string> {
    return this.#results.getOrInsertComputed(hash + salt, () => {
      const { promise, resolve, reject } = Promise.withResolvers<string>();
      scrypt(hash, salt, SCRYPT_BYTES, SCRYPT_OPTIONS, (error, key) =>
        error ? reject(error) : resolve(key.toString('hex')),
      );
      return promise.finally(() => this.#onProgress(++this.#completedCount, this.#results.size));
    });
  }
}

function getSalt({ vendor, name }: ToolName): string {
  return `${vendor}\n${name}`;
}
