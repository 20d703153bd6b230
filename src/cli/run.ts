import { EXIT, JobError } from './exit.ts';
import { note } from './output.ts';

export function runJob(work: () => Promise<number>): Promise<number> {
  return runWithoutEnvFile(() => withEnvFile(work));
}

/** A job's 1 means that it found something, so whatever stops one, a bug included, gives 2. */
export async function runWithoutEnvFile(work: () => Promise<number>): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Error && (await isExpected(error))) note(error.message);
    else note(`toolgraph has a bug, and could not finish.\n${error instanceof Error ? error.stack : error}`);
    return EXIT.couldNotTell;
  }
}

/** For `serve`, `demo` and `check`, which give 1 where they cannot start, and 2 for a JobError as every command does. */
export async function runService(work: () => Promise<number>): Promise<number> {
  try {
    return await withEnvFile(work);
  } catch (error) {
    if (!(error instanceof Error && (await isExpected(error)))) throw error;
    const isAddress = 'syscall' in error && (error.syscall === 'listen' || error.syscall === 'getaddrinfo');
    note(isAddress ? `Cannot listen: ${error.message}. Set another HOST, PORT or METRICS_PORT.` : error.message);
    return error instanceof JobError ? EXIT.couldNotTell : EXIT.failed;
  }
}

async function withEnvFile(work: () => Promise<number>): Promise<number> {
  await (await import('./env-file.ts')).loadEnvFile();
  return work();
}

async function isExpected(error: Error): Promise<boolean> {
  if (error instanceof JobError || 'syscall' in error) return true;
  return error instanceof (await import('../config.ts')).SettingsError;
}
