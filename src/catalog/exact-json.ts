/**
 * Serializes parsed JSON with sorted keys, so that equal values give equal text. Nothing is lost at any depth: the
 * vendor decides the nesting, so this uses an explicit stack, and a `JSON.rawJSON` number keeps all of its digits.
 */
export function toExactJson(root: unknown): string {
  let json = '';
  const stack: ({ readonly value: unknown } | string)[] = [{ value: root }];
  for (let item = stack.pop(); item !== undefined; item = stack.pop()) {
    if (typeof item === 'string') {
      json += item;
    } else if (typeof item.value !== 'object' || item.value === null || JSON.isRawJSON(item.value)) {
      json += JSON.stringify(item.value ?? null);
    } else if (Array.isArray(item.value)) {
      json += '[';
      stack.push(']');
      for (let index = item.value.length - 1; index >= 0; index--) {
        stack.push({ value: item.value[index] }, index > 0 ? ',' : '');
      }
    } else {
      json += '{';
      stack.push('}');
      const keys = Object.keys(item.value).sort();
      for (let key = keys.pop(); key !== undefined; key = keys.pop()) {
        stack.push({ value: Reflect.get(item.value, key) }, `${keys.length > 0 ? ',' : ''}${JSON.stringify(key)}:`);
      }
    }
  }
  return json;
}
