import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';
import { styleText } from 'node:util';
import { visible } from '../clients/visible.ts';
import { JobError } from './exit.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

let writeError: JobError | undefined;

retryShortWrites(process.stdout);
// A stream reports a failed write twice, and the event would end the process with 1 if nothing listened.
process.stdout.on('error', recordWriteError);
process.stderr.on('error', () => {});

const hasColour = process.stdout.isTTY && process.stdout.hasColors();

export function paint(style: Style, text: string): string {
  return hasColour ? styleText(style, text) : text;
}

/**
 * Writes a result to standard output. It gives false where the reader has gone, as `head` does, which is no failure:
 * the exit code still tells what was found.
 */
export async function print(text: string): Promise<boolean> {
  const error = await new Promise<Error | null | undefined>((resolve) => process.stdout.write(text, resolve));
  if (error) recordWriteError(error);
  assertStdoutWritten();
  return !error;
}

/** Throws if a write to stdout has failed, including a library's. A closed pipe is no failure. */
export function assertStdoutWritten(): void {
  if (writeError) throw writeError;
}

function recordWriteError({ code, message }: NodeJS.ErrnoException): void {
  if (code !== 'EPIPE') writeError ??= new JobError(`The result could not be written to stdout: ${message}`);
}

/**
 * Where stdout is a file, Node calls `write(2)` once for each chunk and ignores the byte count, so a disk that fills
 * truncates the output without an error. `writeFileSync` writes the remainder, and so gets the error.
 */
function retryShortWrites(stdout: Writable & { readonly fd: number }): void {
  // Pipes and terminals are sockets, whose writes libuv completes.
  if (stdout instanceof Socket) return;
  stdout._write = (chunk: Buffer, _, callback) => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      return callback(error);
    }
    callback();
  };
}

/** Says on standard error what is no part of the result. */
export function note(...sentences: readonly string[]): void {
  for (const sentence of sentences) console.error(visible(sentence));
}

export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** At most `length` UTF-16 units, with no character cut in half. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
