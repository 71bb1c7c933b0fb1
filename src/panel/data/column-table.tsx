import type { JSX } from "preact";
import { formatCount, formatNumber, formatQuantity } from "../../core/format";
import type { ColumnProfile } from "../../core/report/views";
import type { TypeOverride } from "../../core/settings";
import { usePanel } from "../context";
import { change } from "../host";
import { Select } from "../widgets/fields";
import { NameCell, Scroller } from "../widgets/layout";
import { formatRange } from "../wording";

const TYPE_NAMES: Record<TypeOverride, string> = {
  number: "Number",
  "decimal-point": "Number 1,234.5",
  "decimal-comma": "Number 1.234,5",
  category: "Category",
  boolean: "Boolean",
  date: "Date",
  dmy: "Date, day first",
  mdy: "Date, month first",
  ymd: "Date, year first",
  text: "Text",
};
const TYPES = Object.entries(TYPE_NAMES) as [TypeOverride, string][];

export function ColumnTable({ columns }: { columns: ColumnProfile[] }): JSX.Element {
  return (
    <Scroller label="Columns of the file">
      <table class="profiles">
        <thead>
          <tr>
            {["Column", "Read as", "Values", "Spread"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns.map((column) => (
            <tr key={column.name}>
              <NameCell name={column.name} />
              <td>
                <TypePicker column={column} />
              </td>
              <td>
                <Values column={column} />
              </td>
              <td>
                <Bars column={column} />
                <div class="hint">{formatNumber(column.missing, 12)} missing</div>
                {column.unreadable > 0 && <div class="hint">{formatNumber(column.unreadable, 12)} unreadable</div>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function TypePicker({ column: { name, type } }: { column: ColumnProfile }): JSX.Element {
  const { types = [] } = usePanel().settings;
  const override = types.find(({ column }) => column === name)?.type ?? null;
  const choose = (chosen: TypeOverride | null): void => {
    const others = types.filter(({ column }) => column !== name);
    const next = chosen === null ? others : [...others, { column: name, type: chosen }];
    change({ types: next.length > 0 ? next : null });
  };
  return (
    <Select<TypeOverride | null>
      aria-label={`Read ${name} as`}
      value={override}
      options={[[null, override === null ? `Auto (${type})` : "Auto"], ...TYPES]}
      onChange={choose}
    />
  );
}

function Values({ column: { type, spread, levels, format } }: { column: ColumnProfile }): JSX.Element {
  const isDate = type === "date";
  const commonest = levels?.commonest.map(({ level }) => level).join(", ");
  const mean = spread && `mean ${formatQuantity(isDate ? Math.round(spread.mean) : spread.mean, isDate, 4)}`;
  const detail = [commonest, mean, format].filter(Boolean).join("; ");
  return (
    <>
      {spread && formatRange(spread.min, spread.max, isDate)}
      {levels && formatCount(levels.count, "level")}
      <span class="name hint" title={detail}>
        {detail}
      </span>
    </>
  );
}

/** A histogram of a quantity, or the sizes of the commonest levels. */
function Bars({ column: { name, spread, levels } }: { column: ColumnProfile }): JSX.Element | null {
  const counts = spread?.histogram.counts ?? levels?.commonest.map(({ rows }) => rows) ?? [];
  const tallest = Math.max(0, ...counts);
  if (tallest === 0) return null;
  // A bin with any rows stays visible: a lone far value is what one looks for here.
  const heights = counts.map((count) => (count === 0 ? 0 : Math.max(0.06, count / tallest)));
  return (
    <svg
      class="bars"
      role="img"
      aria-label={`Histogram of ${name}: ${counts.join(", ")}`}
      viewBox={`0 0 ${counts.length} 1`}
      preserveAspectRatio="none"
    >
      <path d={heights.map((height, bin) => `M${bin} 1v${-height}h0.85v${height}z`).join("")} />
    </svg>
  );
}
