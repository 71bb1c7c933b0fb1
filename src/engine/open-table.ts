import { closeSync, fstatSync, openSync, readFileSync, statSync, type BigIntStats } from "node:fs";
import { sizeOf, type Runner, type Source } from "../core/runner";
import type { ReadSettings, Settings } from "../core/settings";
import { settingsKey } from "../core/pipeline/stages";
import { readTable } from "../core/table/read";
import type { Table } from "../core/table/table";
import { withFileErrors } from "./file-errors";
import type { Input } from "./job";
import { transcode } from "./transcode";

/** From this size on, reading takes longer than starting a thread. */
const THREADS_FROM_BYTES = 6 * 2 ** 20;
/** A smaller file is read whole, so that it is not held open: on Windows that can keep others from replacing it. */
const STREAM_FROM_BYTES = 2 ** 20;

/** Holds one table, and reads it again when its input or the way to read it has changed. */
export class OpenTable {
  private current: { key: string; stamp: string; table: Table } | null = null;
  private descriptor: number | null = null;

  /** `onDrop` is called before another table is read, so that what was made from the old one can be freed. */
  constructor(
    private readonly runner: Runner,
    private readonly onDrop: () => void = () => {},
  ) {}

  get(input: Input, settings: ReadSettings & Pick<Settings, "encoding">): Table {
    const key = settingsKey(settings, "missing", "delimiter", "decimal", "header", "keepLines", "types", "encoding");
    const stamp = stampOf(input);
    if (this.current?.key === key && this.current.stamp === stamp) return this.current.table;
    this.close();
    const source = "bytes" in input ? { bytes: input.bytes } : this.open(input.path, settings.encoding);
    if (sizeOf(source) >= THREADS_FROM_BYTES) this.runner.expectLongWork?.();
    const table = readTable(this.runner, source, settings);
    this.current = { key, stamp, table };
    return table;
  }

  close(): void {
    this.current = null;
    this.onDrop();
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private open(path: string, encoding: string | undefined): Source {
    const descriptor = (this.descriptor = withFileErrors(path, () => openSync(path, "r")));
    const stats = fstatSync(descriptor);
    const streams = stats.isFile() && stats.size >= STREAM_FROM_BYTES;
    const raw = streams
      ? { descriptor, size: stats.size }
      : { bytes: withFileErrors(path, () => readFileSync(descriptor)) };
    const source = transcode(this.runner, raw, encoding);
    if ("bytes" in source) {
      closeSync(descriptor);
      this.descriptor = null;
    }
    return source;
  }
}

/** Changes whenever the input does. */
export function stampOf(input: Input): string {
  if ("bytes" in input) return input.stamp;
  const stats: BigIntStats = withFileErrors(input.path, () => statSync(input.path, { bigint: true }));
  // A pipe's times move as it is read.
  return stats.isFile() ? [input.path, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : input.path;
}
