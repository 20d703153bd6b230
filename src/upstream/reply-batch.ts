/** Past this, the parsed rows of a batch would be alive for long enough to slow the garbage collector. */
const BATCH_BYTES = 512 * 1024;

/**
 * Holds back the replies that arrive in one turn of the event loop, and passes them on together when it ends. Their
 * requests then take each step side by side, while its code is in the processor's cache, and their answers leave
 * together.
 */
export class ReplyBatch {
  #waiting: (() => void)[] = [];
  #bytes = 0;

  add(bytes: number, passOn: () => void): void {
    if (this.#waiting.push(passOn) === 1) setImmediate(this.#flush);
    this.#bytes += bytes;
    if (this.#bytes >= BATCH_BYTES) this.#flush();
  }

  readonly #flush = (): void => {
    const waiting = this.#waiting;
    this.#waiting = [];
    this.#bytes = 0;
    for (const passOn of waiting) passOn();
  };
}
