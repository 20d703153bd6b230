import { randomUUID } from 'node:crypto';
import { rmSync, type Stats } from 'node:fs';
import { chmod, chown, realpath, rename, stat, writeFile } from 'node:fs/promises';

const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Replaces the file at `path` with `text`, or rejects and leaves it intact. It writes through a symbolic link, and
 * keeps the file's mode and owner.
 */
export async function writeFileAtomically(path: string, text: string): Promise<void> {
  const targetPath = (await realpath(path).catch(ignoreCodes('ENOENT'))) ?? path;
  const targetStats = await stat(targetPath).catch(ignoreCodes('ENOENT'));
  const temporaryPath = `${targetPath}.${randomUUID()}.tmp`;
  const onSignal = (signal: NodeJS.Signals): void => {
    rmSync(temporaryPath, { force: true });
    process.kill(process.pid, signal);
  };

  for (const signal of TERMINATION_SIGNALS) process.once(signal, onSignal);
  try {
    // Unlike `fs.write`, `writeFile` continues after a short write, so a full disk is an error.
    await writeFile(temporaryPath, text, { flag: 'wx', mode: targetStats?.mode, flush: true });
    if (targetStats) await copyPermissions(targetStats, temporaryPath);
    await rename(temporaryPath, targetPath);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  } finally {
    for (const signal of TERMINATION_SIGNALS) process.off(signal, onSignal);
  }
}

/** Only root may change a file's owner, and some file systems have neither owners nor modes. */
async function copyPermissions({ uid, gid, mode }: Stats, path: string): Promise<void> {
  const ignoreUnsupported = ignoreCodes('EPERM', 'EINVAL', 'ENOSYS');
  await chown(path, uid, gid).catch(ignoreUnsupported);
  await chmod(path, mode).catch(ignoreUnsupported);
}

function ignoreCodes(...codes: readonly string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.some((code) => code === error.code)) throw error;
  };
}
