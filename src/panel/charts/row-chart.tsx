import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RowPoint, Scatter } from "../../core/report/views";
import { useOutOfDate, usePanel } from "../context";
import { revealRow } from "../host";
import { useView } from "../use-view";
import { describeSample } from "../wording";
import { Chart, type ChartProps } from "./chart";
import type { Plot, Point } from "./plot";

interface Props<Data> extends Pick<ChartProps, "title" | "hint" | "children"> {
  data: Data;
  /** Its targets must be the data's points, in their order. */
  toPlot: (data: Data) => Plot;
  /** The result that the data belongs to. */
  revision: number;
  /** Where the row under the editor's cursor lies in this chart. */
  place: (point: RowPoint) => [number | null, number | null];
}

/** A chart whose points are rows of the file, linked both ways with the editor. */
export function RowChart<Data extends Scatter>({ data, toPlot, revision, place, ...chart }: Props<Data>): JSX.Element {
  const { cursor } = usePanel();
  const outOfDate = useOutOfDate(revision);
  const plot = useMemo(() => toPlot(data), [data]);
  const [x, y] = cursor ? place(cursor) : [null, null];
  const mark: Point | undefined = x === null || y === null ? undefined : [x, y];
  return (
    <Chart
      {...chart}
      plot={plot}
      mark={mark}
      note={describeSample(data.rows.length, data.total)?.concat(" The extreme ones are kept.")}
      pick={{ does: "goes to the row", run: (target) => revealRow(revision, data.rows[target]) }}
      detail={(target) => !outOfDate && <RowLine row={data.rows[target]} />}
    />
  );
}

/** Asked for one row at a time, as finding a line means reading its block of the file. */
function RowLine({ row }: { row: number }): JSX.Element | null {
  const { view, waiting } = useView("locate", { row });
  return view && !waiting ? <>, line {view.line}</> : null;
}
