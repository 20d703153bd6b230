/** Starts the same work many times at once. */
export function times(count, start) {
  return Promise.all(Array.from({ length: count }, (_, index) => start(index)));
}
