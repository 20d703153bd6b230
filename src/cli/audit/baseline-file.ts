import { z } from 'zod';
import { visibleJson } from '../../clients/visible.ts';
import { writeFileAtomically } from '../atomic-file.ts';
import { JobError } from '../exit.ts';
import { parseJson, readText } from '../text-file.ts';
import { identityOf } from '../tool-name.ts';
import type { Baseline } from './baseline.ts';
import { version1Schema } from './baseline-v1.ts';
import { type Snapshot, toVersion2, version2Schema } from './baseline-v2.ts';
import type { Hasher } from './hasher.ts';

/** By format version, from 1. */
const SCHEMAS: readonly z.ZodType<Baseline>[] = [version1Schema, version2Schema];
const versioned = z.object({ formatVersion: z.int().positive() });

export async function readBaseline(path: string): Promise<Baseline> {
  const damaged = (fault: string): JobError =>
    new JobError(
      `The baseline ${path} is damaged: ${fault}. Restore it from git, or delete it and run "toolgraph audit --update".`,
    );
  const text = await readText(path, 'baseline');
  if (/^<{7} /m.test(text)) throw damaged('it holds a merge conflict');
  const json = parseJson(text, damaged);

  const version = versioned.safeParse(json).data?.formatVersion;
  if (version === undefined) throw new JobError(`${path} is not a baseline, or is damaged: it has no formatVersion.`);
  const schema = SCHEMAS[version - 1];
  if (!schema) {
    throw new JobError(
      `The baseline ${path} has format version ${version}, and this toolgraph reads up to ${SCHEMAS.length}. Upgrade toolgraph.`,
    );
  }
  const { data, error } = schema.safeParse(json);
  if (error)
    throw damaged(`${z.core.toDotPath(error.issues[0]?.path ?? []) || 'its outer object'} is not as it was written`);
  if (data.tools.some(({ vendor }) => !data.vendors.includes(vendor)))
    throw damaged('vendors lacks the vendor of a tool');
  if (new Set(data.tools.map(identityOf)).size < data.tools.length) throw damaged('it holds a tool twice');
  return data;
}

export async function writeBaseline(path: string, snapshot: Snapshot, hasher: Hasher): Promise<void> {
  const text = `${visibleJson(await toVersion2(snapshot, hasher), 2)}\n`;
  await writeFileAtomically(path, text).catch((error: Error) => {
    throw new JobError(`The baseline ${path} could not be written, and is as it was: ${error.message}`);
  });
}
