import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { Cancelled, InputError } from "../../../src/core/errors";
import { EngineClient } from "../../../src/engine/client";

describe("EngineClient", () => {
  let client;
  beforeEach(() => {
    client = new EngineClient(join(import.meta.dirname, "scripted-worker.mjs"), { maxOldGenerationSizeMb: 32 });
  });
  afterEach(() => client.dispose());

  const ask = (formula, options) =>
    client.ask({ input: { path: "" }, settings: { formula } }, { kind: "fit" }, options);
  /** The scripted worker answers with its thread's id. */
  const thread = () => ask("answer");

  it("keeps one worker, also after a refusal", async () => {
    const first = await thread();
    await expect(ask("refuse")).rejects.toEqual(new InputError("The file is empty."));
    expect(await thread()).toBe(first);
  });

  it.each([
    ["exit", /stopped unexpectedly \(exit 3\)/],
    ["throw", /stopped unexpectedly \(a bug\)/],
    ["hoard", /ran out of memory/],
  ])("says how a worker ended (%s), and a new one answers the question that was waiting", async (fault, message) => {
    const first = await thread();
    const [failed, waiting] = [ask(fault), thread()];
    await expect(failed).rejects.toThrow(message);
    expect(await waiting).not.toBe(first);
  });

  it("passes progress on, and keeps a worker that stops when its work is replaced", async () => {
    const first = await thread();
    const wanted = new AbortController();
    const seen = [];
    const onProgress = (progress) => {
      seen.push(progress);
      wanted.abort();
    };
    await expect(ask("work until cancelled", { signal: wanted.signal, onProgress })).rejects.toThrow(Cancelled);
    expect(seen).toMatchObject([{ activity: "Reading", fraction: 0.5 }]);
    expect(await thread()).toBe(first);
  });

  it("ends a worker that ignores Cancel, and cancels what was waiting", async () => {
    const first = await thread();
    const outcomes = await Promise.allSettled([ask("work for ever", { onProgress: () => client.cancel() }), thread()]);
    expect(outcomes.map(({ reason }) => reason instanceof Cancelled)).toEqual([true, true]);
    expect(await thread()).not.toBe(first);
  });

  it("never sends a question that was withdrawn while it waited", async () => {
    const wanted = new AbortController();
    const [first, withdrawn] = [thread(), ask("exit", { signal: wanted.signal })];
    wanted.abort();
    await expect(withdrawn).rejects.toThrow(Cancelled);
    expect(await thread()).toBe(await first);
  });

  it("changes workers once a large table has been discarded, but not under a running question", async () => {
    const first = await thread();
    client.discard(1000);
    const running = thread();
    client.discard(2 ** 30);
    expect(await running).toBe(first);
    expect(await thread()).not.toBe(first);
  });

  it("is idle only when the worker has let go of a withdrawn question", async () => {
    const wanted = new AbortController();
    const events = [];
    const withdrawn = ask("work for ever", { signal: wanted.signal, onProgress: () => wanted.abort() });
    const idle = client.idle().then(() => events.push("idle"));
    await withdrawn.catch(() => events.push("released"));
    await idle;
    expect(events).toEqual(["released", "idle"]);
  });

  it("cancels everything once disposed", async () => {
    const running = ask("work for ever");
    client.dispose();
    await expect(running).rejects.toThrow(Cancelled);
    await expect(thread()).rejects.toThrow(Cancelled);
  });
});
