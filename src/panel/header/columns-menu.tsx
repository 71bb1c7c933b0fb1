import type { JSX } from "preact";
import { formatCount, formatNumber } from "../../core/format";
import { canBeFeature, canBeTarget } from "../../core/report/outcome";
import type { ColumnChoice } from "../../core/report/report";
import { editFormula } from "../host";
import { Checkbox, Select, type Options } from "../widgets/fields";
import { ListEnd, SearchBox, useLongList } from "../widgets/long-list";

const FIRST_ROWS = 30;
const DEGREES: Options<number> = Array.from({ length: 10 }, (_, index) => [index + 1, `degree ${index + 1}`]);

export function ColumnsMenu({
  columns,
  hasIntercept,
}: {
  columns: ColumnChoice[];
  hasIntercept: boolean;
}): JSX.Element {
  const list = useLongList(columns, ({ name }) => name, FIRST_ROWS);
  const features = columns.filter(({ role }) => role === "feature");
  const scope = list.search === "" ? "all" : "these";

  const setMatches = (on: boolean): void => {
    const matches = new Set(list.matches.filter(canToggle));
    const chosen = columns.filter((column) => (matches.has(column) ? on : column.role === "feature"));
    editFormula({ kind: "features", columns: chosen.map(({ name }) => name) });
  };

  return (
    <div class="drawer">
      <div class="bar">
        <SearchBox list={list} label="Search columns" />
        <button class="link" onClick={() => setMatches(true)}>
          Add {scope}
        </button>
        <button class="link" onClick={() => setMatches(false)}>
          Remove {scope}
        </button>
        <Checkbox label="Intercept" checked={hasIntercept} onChange={(on) => editFormula({ kind: "intercept", on })} />
      </div>
      <ul class="column-list">
        {list.shown.map((column) => (
          <ColumnRow key={column.name} column={column} />
        ))}
      </ul>
      <p class="hint">
        Features: {formatNumber(features.length)} of {formatCount(columns.length, "column")}. <ListEnd list={list} />
      </p>
    </div>
  );
}

function canToggle(column: ColumnChoice): boolean {
  return column.role === "feature" || (column.role === "unused" && canBeFeature(column));
}

function ColumnRow({ column }: { column: ColumnChoice }): JSX.Element {
  const { name, type, role, degree, logged, asCategory } = column;
  const isFeature = role === "feature";
  const isQuantity = (type === "number" || type === "date") && !asCategory;
  return (
    <li>
      <Checkbox
        label={name}
        checked={isFeature}
        disabled={!canToggle(column)}
        onChange={(on) => editFormula({ kind: on ? "add" : "remove", column: name })}
      />
      <span class="hint">{role === "target" || role === "weights" ? role : type}</span>
      <span>
        {isFeature && isQuantity && (
          <Select
            aria-label={`Degree of ${name}`}
            value={degree}
            options={DEGREES}
            onChange={(chosen) => editFormula({ kind: "degree", column: name, degree: chosen })}
          />
        )}
        {role === "unused" && canBeTarget(column) && (
          <button class="link" onClick={() => editFormula({ kind: "target", column: name })}>
            Predict this<span class="unseen">: {name}</span>
          </button>
        )}
      </span>
      <span>
        {(isFeature || role === "target") && type === "number" && !asCategory && (
          <Checkbox
            label="log"
            name={`Take the log of ${name}`}
            checked={logged}
            onChange={(on) => editFormula({ kind: "log", column: name, on })}
          />
        )}
      </span>
      <span>
        {isFeature && type === "number" && (
          <Checkbox
            label="category"
            name={`Treat ${name} as a category`}
            checked={asCategory}
            onChange={(on) => editFormula({ kind: "category", column: name, on })}
          />
        )}
      </span>
    </li>
  );
}
