/** Remembers each stage's last result, with what it was made from. */
export class StageCache {
  private readonly entries = new Map<string, { inputs: unknown[]; value: unknown }>();

  /** `inputs` are compared by identity: earlier stages' results, and settings as text. */
  remember<Value>(name: string, inputs: unknown[], compute: () => Value): Value {
    if (this.holds(name, inputs)) return this.entries.get(name)?.value as Value;
    // The old result goes first, so that the two need not fit in memory together.
    this.entries.delete(name);
    const value = compute();
    this.entries.set(name, { inputs, value });
    return value;
  }

  holds(name: string, inputs: unknown[]): boolean {
    const known = this.entries.get(name)?.inputs;
    return known?.length === inputs.length && known.every((input, i) => Object.is(input, inputs[i]));
  }

  clear(): void {
    this.entries.clear();
  }
}

/** Some settings as one comparable value. */
export function settingsKey<Settings>(settings: Settings, ...keys: (keyof Settings)[]): string {
  return JSON.stringify(keys.map((key) => settings[key]));
}
