import { maskText } from '../catalog/mask.ts';
import type { Definition } from '../domain/tool.ts';
import type { Members } from './rows.ts';
import { omitVolatile } from './volatile-members.ts';

/** The members of a vendor's row that its adapter knows, by their names in the wire format. */
export interface RowLayout {
  /** The members that become fields of the API. A dot leads into an object, as in `mcp.url`. */
  readonly shown: readonly string[];
  /** The members that the API never shows, each with the name that findings and changes give it. */
  readonly hidden?: Readonly<Record<string, string>>;
  /** The fields of the API whose names differ from those of the wire format. */
  readonly renamedFields?: readonly string[];
}

/** Holds the unknown members whose own names cannot be reported. */
const OTHER_MEMBERS = 'otherMembers';
/** The usual case, such as `body_template`, which needs no scan for secrets. */
const SNAKE_CASE_WORDS = /^[a-z]{1,12}(?:_[a-z]{1,12}){0,3}$/;
const IDENTIFIER = /^_{0,2}[a-z][\w-]{0,47}$/i;

/**
 * Creates the function that gives a tool its `hidden` members: all that the row has beyond the API's fields, so that
 * findings, hashes and changes cover the whole row. Null is the same as a missing member.
 */
export function createHiddenCollector(
  layout: RowLayout,
): (row: Members, unreadable: Members | undefined) => Pick<Definition, 'hidden'> | undefined {
  // By the prefix of their object, such as `mcp.`, so that a shown member costs one lookup.
  const shownNames = new Map<string, Set<string>>();
  for (const path of layout.shown) {
    const nameStart = path.lastIndexOf('.') + 1;
    shownNames.getOrInsert(path.slice(0, nameStart), new Set()).add(path.slice(nameStart));
  }
  const childPrefixes = new Map(
    shownNames
      .keys()
      .filter(Boolean)
      .map((prefix) => [prefix.slice(0, -1), prefix]),
  );
  const declared = new Map(Object.entries(layout.hidden ?? {}));
  const reserved = new Set([...layout.shown, ...declared.values(), ...(layout.renamedFields ?? []), OTHER_MEMBERS]);

  /** A name is the vendor's text, and reaches reports and assistants, so it must be short and hold no secret. */
  function isReportable(name: string, path: string): boolean {
    if (reserved.has(path) || name in Object.prototype) return false;
    return SNAKE_CASE_WORDS.test(name) || (IDENTIFIER.test(name) && maskText(name) === name);
  }

  function collectMembers(parent: Members, prefix: string, hidden: Record<string, unknown>): void {
    const shown = shownNames.get(prefix);
    for (const name in parent) {
      if (shown?.has(name) || parent[name] === null) continue;
      const [path, value] = [prefix + name, parent[name]];
      const [declaredName, childPrefix] = [declared.get(path), childPrefixes.get(path)];
      if (declaredName) hidden[declaredName] = value;
      else if (childPrefix) collectMembers(Object(value), childPrefix, hidden);
      else addUnknownMember(name, path, omitVolatile(name, value), hidden);
    }
  }

  function addUnknownMember(name: string, path: string, value: unknown, hidden: Record<string, unknown>): void {
    if (value === undefined) return;
    // Orkeia's `environment` is a label, which copies of a tool differ in. An object of that name is content.
    const isEnvironmentObject = /^environments?$/i.test(path) && typeof value === 'object';
    if (isReportable(name, path) && !isEnvironmentObject) {
      hidden[path] = value;
      return;
    }
    // Without a prototype, `__proto__` is a key like any other.
    hidden[OTHER_MEMBERS] ??= Object.create(null);
    Reflect.set(Object(hidden[OTHER_MEMBERS]), path, value);
  }

  return (row, unreadable) => {
    const hidden = { ...unreadable };
    collectMembers(row, '', hidden);
    return Object.keys(hidden).length > 0 ? { hidden } : undefined;
  };
}
