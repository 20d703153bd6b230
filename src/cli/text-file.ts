import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { JobError } from './exit.ts';

/**
 * The text of a file, or of standard input for `-`. It is UTF-8, or UTF-16 with a byte order mark. Invalid bytes are
 * an error, since a replacement character could end up in a tool that cannot be deleted.
 */
export async function readText(path: string, description: string): Promise<string> {
  try {
    const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path));
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error;
    const subject = `The ${description} ${path === '-' ? 'on standard input' : path}`;
    if (error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
      throw new JobError(`${subject} is not valid UTF-8. Save it as UTF-8.`);
    throw new JobError(
      `${subject} ${error.code === 'ENOENT' ? 'does not exist' : `cannot be read: ${error.message}`}.`,
    );
  }
}

/** A parser's own message may quote the text, which may hold a secret, so only the line is passed on. */
export function parseJson(text: string, refuse: (fault: string) => JobError): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position && ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw refuse(text.trim() ? `it is not valid JSON${line ?? ''}` : 'it is empty');
  }
}
