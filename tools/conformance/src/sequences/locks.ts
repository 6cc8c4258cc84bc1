/** Keeps sequences apart that would change each other's replies. Locks are granted in the order asked for. */
export class Locks {
  readonly #lastExclusive = new Map<string, Promise<unknown>>();
  readonly #all = new Map<string, Promise<unknown>>();

  hold<T>(exclusive: string[], shared: string[], action: () => Promise<T>): Promise<T> {
    const earlier = [
      ...exclusive.map((name) => this.#all.get(name)),
      ...shared.map((name) => this.#lastExclusive.get(name)),
    ];
    const result = Promise.allSettled(earlier).then(action);
    for (const name of exclusive) this.#lastExclusive.set(name, result);
    for (const name of [...exclusive, ...shared])
      this.#all.set(
        name,
        Promise.allSettled([this.#all.get(name), result]).then(() => {}),
      );
    return result;
  }
}
