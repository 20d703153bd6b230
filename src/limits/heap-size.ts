/** Sizes in 64-bit V8 without pointer compression, for values that `JSON.parse` returns. */
const BYTES_PER = {
  object: 24,
  /** `{}` has room for four properties. */
  emptyObject: 56,
  array: 48,
  /** A property's value, or an array's element. */
  slot: 8,
  /** The header, and the average padding. */
  string: 20,
  heapNumber: 16,
  /** A hidden class, with its descriptors and enum cache. */
  shape: 200,
  /** A hash table entry of an object in dictionary mode, at the lowest load factor. */
  dictionaryEntry: 72,
  /** A key such as `"30"` is stored as an element of a sparse array. */
  indexKey: 300,
};
const MIN_DICTIONARY_KEYS = 128;
const INDEX_KEY = /^\d+$/;

/** Objects with the same keys in the same order share a hidden class. This trie mirrors V8's tree of them. */
type Shape = Map<string, Shape>;

/** V8 stops sharing at 1,536 transitions from one hidden class. The other two limits bound the trie itself. */
const MAX_TRANSITIONS = 1500;
const MAX_SHAPES = 10_000;
const MAX_KEY_LENGTH = 64;
const UNSHARED_SHAPE: Shape = new Map();
const rootShape: Shape = new Map();
let shapeCount = 0;
let isTrieFull = false;

/**
 * Estimates the heap that parsed rows retain, at one byte for each character. Dense JSON such as `[{},{},…]` takes over
 * 20 times the size of its text. The walk is iterative, as JSON can nest deeper than the call stack.
 */
export function estimateHeapBytes(root: unknown): number {
  if (isTrieFull) {
    rootShape.clear();
    shapeCount = 0;
    isTrieFull = false;
  }
  const stack: object[] = [];
  let bytes = visitValue(root, stack);
  for (let value = stack.pop(); value; value = stack.pop()) {
    if (!Array.isArray(value)) bytes += visitObject(value as Record<string, unknown>, stack);
    else {
      bytes += BYTES_PER.array;
      for (const element of value) bytes += visitValue(element, stack);
    }
  }
  return bytes;
}

/** Returns the size of a slot and of a primitive in it. An object is pushed on `stack` instead. */
function visitValue(value: unknown, stack: object[]): number {
  if (typeof value === 'string') return BYTES_PER.slot + BYTES_PER.string + value.length;
  if (typeof value === 'number' && (value | 0) !== value) return BYTES_PER.slot + BYTES_PER.heapNumber;
  if (typeof value === 'object' && value !== null) stack.push(value);
  return BYTES_PER.slot;
}

function visitObject(object: Record<string, unknown>, stack: object[]): number {
  let bytes = 0;
  let keyCount = 0;
  let shape = rootShape;
  for (const key in object) {
    const value = object[key];
    // All tools of a vendor share one `ToolKind`. JSON cannot imitate its methods.
    if (key === 'kind' && typeof Object(value).fieldsOf === 'function') continue;
    keyCount++;
    bytes += visitValue(value, stack);
    const nextShape = shape.get(key);
    if (!nextShape) bytes += (INDEX_KEY.test(key) ? BYTES_PER.indexKey : BYTES_PER.shape) + key.length;
    shape = nextShape ?? addShape(shape, key);
  }
  if (keyCount >= MIN_DICTIONARY_KEYS) bytes += keyCount * BYTES_PER.dictionaryEntry;
  return bytes + (keyCount === 0 ? BYTES_PER.emptyObject : BYTES_PER.object);
}

function addShape(parent: Shape, key: string): Shape {
  if (parent === UNSHARED_SHAPE || key.length > MAX_KEY_LENGTH || INDEX_KEY.test(key)) return UNSHARED_SHAPE;
  if (parent.size >= MAX_TRANSITIONS || shapeCount >= MAX_SHAPES) {
    isTrieFull = true;
    return UNSHARED_SHAPE;
  }
  shapeCount++;
  return parent.getOrInsert(key, new Map());
}
