// Asking the server. Each answer is a stream of JSON lines.

import { LANGUAGE, SAY } from "./words.js";

// The server's own limit.
const MOST_BYTES = 8 << 20;

/** What the user is to be told, in the place of an answer. */
export class Refusal extends Error {}

/** The server does not have what was named. */
export class Unknown extends Refusal {}

export class ServerGone extends Error {}

/**
 * Resolves to the answer's last line. Aborting `signal` ends any search that it has started.
 * @template T
 * @param {string} question
 * @param {object} data Sent as JSON, unless it is a file.
 * @param {{ signal?: AbortSignal, hear?: (line: T) => void, keepalive?: boolean }} options
 * @returns {Promise<T>}
 */
export async function ask(question, data = {}, { signal, hear, keepalive } = {}) {
  const body = data instanceof Blob ? data : JSON.stringify(data);
  if (body instanceof Blob && body.size > MOST_BYTES) throw new Refusal(SAY.tooLarge(MOST_BYTES >> 20));
  let last;
  for await (const text of lines(`${LANGUAGE}/${question}`, { method: "POST", body, signal, keepalive })) {
    signal?.throwIfAborted();
    last = JSON.parse(text);
    if ("error" in last) throw last.error ? new Refusal(last.error) : new Unknown(SAY.unknown);
    hear?.(last);
  }
  signal?.throwIfAborted();
  return last;
}

/**
 * @param {string} address
 * @param {RequestInit} request
 */
async function* lines(address, request) {
  try {
    const response = await fetch(address, request);
    // A later server on the same port has another secret.
    if (response.status === 403 || !response.body) throw new ServerGone();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const parts = chunk.value.split("\n");
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop() ?? "";
      yield* parts.filter(Boolean);
    }
  } catch (cause) {
    request.signal?.throwIfAborted();
    throw new ServerGone("", { cause });
  }
}

/** Runs tasks one after another, so that the server hears of moves in the order in which they were made. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** The tasks that have not begun. */
  waiting = 0;

  /** @param {() => Promise<void>} task */
  add(task) {
    this.waiting += 1;
    const done = this.#last.then(() => {
      this.waiting -= 1;
      return task();
    });
    this.#last = done.catch(() => {});
    return done.then();
  }
}
