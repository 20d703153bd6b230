import { type Definition, valueIn } from '../../domain/tool.ts';

export interface ToolText {
  readonly field: string;
  readonly text: string;
  /** Whether `field` is a key of `tool.hidden`. Such a key may equal one of `kind.textFields`. */
  readonly isHidden: boolean;
  /** False for an item of a list and for text in hidden JSON, where a line number would point at nothing. */
  readonly hasLines: boolean;
  /** In hidden JSON, the name of the header, parameter or member that the text is the value of. */
  readonly name?: string;
  /** The name of the object that has that member. */
  readonly parentName?: string;
}

interface Node {
  readonly value: unknown;
  readonly name: string;
  readonly parentName?: string;
  /** How many JSON strings the value was found inside. */
  readonly encodings: number;
}

/** Each level costs another pass, so JSON inside more strings than this is read as plain text. */
const MAX_ENCODINGS = 3;
/** A name is tested once for each value under it, so only its end is kept, which keeps the time linear. */
const MAX_NAME_LENGTH = 80;
/** In `{ name, value }` and in a schema's `{ default }`, the value belongs to the name beside or above it. */
const NAME_MEMBER = /^(?:name|key|header|param(?:eter)?|field|nombre|clave)(?:_?name)?$/i;
const VALUE_MEMBER = /^(?:(?:default|static|fixed|header)?_?value|values|default|const|enum|examples?|schema|valor)$/i;
/** Two items of such a list are two names, not a name and its value: `required: ["password", "email"]`. */
const NAME_LIST = /^required$|fields$/i;

/** Every text that the rules read, field by field. */
export function textsOf(tool: Definition): ToolText[] {
  const texts: ToolText[] = [];
  for (const field of tool.kind.textFields) {
    const value = valueIn(tool, field);
    if (typeof value === 'string') texts.push({ field, text: value, isHidden: false, hasLines: true });
    else if (Array.isArray(value)) {
      for (const text of value) texts.push({ field, text, isHidden: false, hasLines: false });
    }
  }
  for (const field in tool.hidden) addHidden(texts, field, tool.hidden[field]);
  return texts;
}

/** The vendor decides how deep the JSON goes, so this keeps its own stack. */
function addHidden(texts: ToolText[], field: string, root: unknown): void {
  const pending: Node[] = [{ value: root, name: field.slice(field.lastIndexOf('.') + 1), encodings: 0 }];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { name, parentName = '', encodings } = node;
    // A number that a double cannot hold is kept as its source text.
    const value = JSON.isRawJSON(node.value) ? node.value.rawJSON : node.value;
    if (typeof value === 'string' || typeof value === 'number') {
      const text = String(value);
      const parsed = encodings < MAX_ENCODINGS ? parsedJson(text) : undefined;
      if (parsed) pending.push({ value: parsed, name, encodings: encodings + 1 });
      else texts.push({ field, text, isHidden: true, hasLines: false, name, parentName });
    } else if (Array.isArray(value)) {
      const startsWithName = value.length === 2 && typeof value[0] === 'string' && !NAME_LIST.test(name);
      const pairName = startsWithName ? `${name} ${value[0]}`.slice(-MAX_NAME_LENGTH) : name;
      for (const [index, item] of value.entries()) {
        // In a list of pairs, each pair has its own name.
        const isPair = pairName === name && Array.isArray(item) && item.length === 2;
        pending.push({ value: item, name: isPair ? '' : index ? pairName : name, encodings });
      }
    } else if (typeof value === 'object' && value !== null) {
      const members = Object.entries(value);
      const owner = members.find(([key, member]) => NAME_MEMBER.test(key) && typeof member === 'string')?.[1] ?? name;
      const isEntry = members.some(([key]) => VALUE_MEMBER.test(key) || key === 'description');
      for (const [key, member] of members) {
        texts.push({ field, text: key, isHidden: true, hasLines: false, name: '' });
        // In `{ key, value }` and `{ key, description }`, `key` is a name and not an API key.
        const memberName = VALUE_MEMBER.test(key) ? owner : key === 'key' && isEntry ? 'name' : key;
        pending.push({ value: member, name: memberName.slice(-MAX_NAME_LENGTH), parentName: name, encodings });
      }
    }
  }
}

function parsedJson(text: string): unknown {
  if (!/^\s*(?:\{\s*"|\[\s*["[{]|"[[{])/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
