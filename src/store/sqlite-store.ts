import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { createStoreFailure, RECORD_TTL_MS, type Store } from './store.ts';

const IN_MEMORY = ':memory:';
const LOCK_TIMEOUT_MS = 2000;
const LOCK_RETRY_MS = 10;
const SQLITE_BUSY = 5;

// With `synchronous = FULL`, a commit returns only after fsync. macOS also needs `fullfsync` for that to be durable.
const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT;
  CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires_at);`;

/** Records in a SQLite file that several processes may share. The first write creates it. */
export class SqliteStore implements Store {
  readonly #configuredPath: string | undefined;
  readonly #log: Logger;
  #database: DatabaseSync | undefined;
  #inode: bigint | undefined;
  #lastCause: string | undefined;
  #isClosed = false;

  constructor(path: string | undefined, log: Logger) {
    // A shell does not expand `~` in a quoted value or in `.env`.
    this.#configuredPath = path && path !== IN_MEMORY ? resolve(path.replace(/^~(?=[/\\])/, () => homedir())) : path;
    this.#log = log;
  }

  get(key: string): Promise<string | undefined> {
    return this.#run(() => (this.#database || existsSync(this.#path) ? selectValue(this.#open(), key) : undefined));
  }

  compareAndSet(key: string, expected: string | undefined, value: string | undefined): Promise<boolean> {
    return this.#run(() => {
      const database = this.#open();
      database.exec('BEGIN IMMEDIATE');
      try {
        if (selectValue(database, key) !== expected) return false;
        const now = Date.now();
        database.prepare('DELETE FROM records WHERE key = ? OR expires_at <= ?').run(key, now);
        if (value !== undefined) {
          database.prepare('INSERT INTO records VALUES (?, ?, ?)').run(key, value, now + RECORD_TTL_MS);
        }
        database.exec('COMMIT');
        this.#lastCause = undefined;
        return true;
      } finally {
        if (database.isTransaction) database.exec('ROLLBACK');
      }
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#database?.close();
  }

  /** Resolved on use, since `homedir` throws for a user without a home directory, whose reads must still work. */
  get #path(): string {
    if (this.#configuredPath) return this.#configuredPath;
    // The XDG specification says to ignore a relative path.
    const stateHome = process.env.XDG_STATE_HOME ?? '';
    return join(isAbsolute(stateHome) ? stateHome : join(homedir(), '.local', 'state'), 'toolgraph', 'store.sqlite');
  }

  #open(): DatabaseSync {
    if (this.#isClosed) throw new Error('the store is closed');
    if (this.#database && this.#inode === this.#getInode()) return this.#database;
    // The file may have been deleted or replaced, and records written to the old one would be lost at exit.
    this.#database?.close();
    this.#database = undefined;
    if (this.#path !== IN_MEMORY) createPrivateFile(this.#path);
    using cleanup = new DisposableStack();
    const database = cleanup.use(new (process.getBuiltinModule('node:sqlite').DatabaseSync)(this.#path));
    database.exec(SCHEMA);
    cleanup.move();
    this.#database = database;
    this.#inode = this.#getInode();
    return database;
  }

  #getInode(): bigint | undefined {
    return this.#path === IN_MEMORY ? undefined : statSync(this.#path, { bigint: true, throwIfNoEntry: false })?.ino;
  }

  /** SQLite's own busy timeout would block the event loop, so it stays at 0 and a locked `operation` is retried here. */
  async #run<Result>(operation: () => Result): Promise<Result> {
    // Yields to the event loop between two commits.
    await setImmediate();
    const deadline = performance.now() + LOCK_TIMEOUT_MS;
    for (; ; await sleep(LOCK_RETRY_MS)) {
      try {
        return operation();
      } catch (error) {
        if (!isBusy(error) || performance.now() >= deadline) throw this.#reportFailure(error);
      }
    }
  }

  /** Logs each cause once. The message of a file system error has the path, so the caller gets only its code. */
  #reportFailure(error: unknown): Error {
    const { message, errstr, code } = Object(error);
    if (message !== this.#lastCause) {
      this.#log.warn({ cause: message }, 'the SQLite store (STORE_PATH) is unavailable; creates that need it fail');
    }
    this.#lastCause = message;
    return createStoreFailure(
      `Its SQLite file cannot be used (${errstr ?? code ?? 'closed'}). Set STORE_PATH to a writable file on a disk with free space, or set REDIS_URL.`,
    );
  }
}

function selectValue(database: DatabaseSync, key: string): string | undefined {
  const row = database.prepare('SELECT value FROM records WHERE key = ? AND expires_at > ?').get(key, Date.now());
  return row && String(row.value);
}

/** SQLite would create the file with mode 0644. It gives the WAL and SHM files the mode of this one. */
function createPrivateFile(path: string): void {
  // Closing a descriptor of an existing file would release the POSIX locks that this process has on it.
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}

/** The low byte of an extended result code, such as SQLITE_BUSY_RECOVERY, is its primary code. */
function isBusy(error: unknown): boolean {
  return (Object(error).errcode & 0xff) === SQLITE_BUSY;
}
