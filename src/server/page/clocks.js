// The players' clocks. The server keeps the time, and the page counts down between its answers.

const TICK_MILLISECONDS = 100;
const LOW_MILLISECONDS = 20_000;

export class Clocks {
  /** @type {number[] | null} */
  #left = null;
  /** @type {number | null} */
  #running = null;
  #since = 0;
  #faces = [0, 1].map(() => html("span", { class: "clock", role: "timer" }));

  /**
   * @param {() => unknown} flagFalls
   * @param {AbortSignal} signal
   */
  constructor(flagFalls, signal) {
    const timer = setInterval(() => {
      this.#tick();
      if (this.#running === null || this.#timeOf(this.#running) > 0) return;
      this.set(this.#left && [0, 1].map((side) => this.#timeOf(side)), null);
      flagFalls();
    }, TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /**
   * @param {number[] | null} left White's and Black's, in milliseconds.
   * @param {number | null} running
   */
  set(left, running) {
    [this.#left, this.#running, this.#since] = [left, left && running, performance.now()];
    this.#tick();
  }

  /** Puts each clock beside its player's name, which the viewer has just written. */
  place() {
    if (!this.#left) return;
    byId("near-player").append(this.#faces[Number(view.flipped)]);
    byId("far-player").append(this.#faces[Number(!view.flipped)]);
  }

  /** @param {number} side */
  #timeOf(side) {
    return Math.max(0, (this.#left?.[side] ?? 0) - (side === this.#running ? performance.now() - this.#since : 0));
  }

  #tick() {
    this.#faces.forEach((face, side) => {
      const time = this.#timeOf(side);
      // 0:00 shows only when the flag is down.
      const text = new Date(Math.ceil(time / 1000) * 1000)
        .toISOString()
        .slice(11, 19)
        .replace(/^(00:)?0?/, "");
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", side === this.#running);
      face.classList.toggle("low", time < LOW_MILLISECONDS);
    });
  }
}
