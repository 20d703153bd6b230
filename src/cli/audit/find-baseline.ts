import { lstatSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

export const DEFAULT_BASELINE = 'toolgraph.lock';

/** The mode bits of a directory such as `/tmp`, in which any user can create a file. */
const SHARED_DIRECTORY = 0o1002;

/** Returns the relative path of the nearest baseline, from the working directory up to the root of its repository. */
export function findBaseline(): string | undefined {
  const paths = listSearchedDirectories().map((directory) => join(directory, DEFAULT_BASELINE));
  const path = paths.find(exists);
  return path && relative(process.cwd(), path);
}

export function isInRepository(): boolean {
  return listSearchedDirectories().some(isRepositoryRoot);
}

/** A dangling symbolic link exists, so that reading it fails instead of passing for no baseline. */
export function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function isShared(directory: string): boolean {
  return (statSync(directory).mode & SHARED_DIRECTORY) === SHARED_DIRECTORY;
}

function listSearchedDirectories(directory = process.cwd()): string[] {
  const parent = dirname(directory);
  const isLast = parent === directory || isRepositoryRoot(directory) || isShared(parent);
  return isLast ? [directory] : [directory, ...listSearchedDirectories(parent)];
}

function isRepositoryRoot(directory: string): boolean {
  return exists(join(directory, '.git'));
}
