import { execSync } from 'node:child_process';

/** Some tests run the `toolgraph` command, so it is built first. */
export function setup() {
  execSync('npm run --silent build -- --noCheck', { cwd: new URL('../..', import.meta.url), stdio: 'inherit' });
}
