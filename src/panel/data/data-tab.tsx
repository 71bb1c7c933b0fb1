import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount, formatNumber } from "../../core/format";
import type { DataView } from "../../core/report/views";
import { useOutOfDate, usePanel } from "../context";
import { revealRow } from "../host";
import { useView } from "../use-view";
import { Button } from "../widgets/button";
import { NameCell, Scroller } from "../widgets/layout";
import { ViewFrame } from "../widgets/view-frame";
import { ColumnTable } from "./column-table";
import { Reading } from "./reading";

export function DataTab(): JSX.Element {
  // The engine chooses the page size, so the way back is the list of the pages passed.
  const [turned, setTurned] = useState<number[]>([]);
  const columnCount = usePanel().result?.fit.columns.length ?? 0;
  const pages = turned.filter((firstColumn) => firstColumn < columnCount);
  const asked = useView("data", { firstColumn: pages.at(-1) ?? 0 });

  return (
    <>
      {/* Outside the frame, since a wrong override can leave no view at all and must still be undone. */}
      <Reading view={asked.view} revision={asked.revision} />
      <ViewFrame asked={asked}>
        {(view) => (
          <>
            <section class="part">
              <div class="bar spread">
                <h2>
                  {formatCount(view.columnCount, "column")}, {formatCount(view.rowCount, "row")}
                </h2>
                <Pager view={view} pages={pages} onTurn={setTurned} />
              </div>
              <ColumnTable columns={view.columns} />
            </section>
            {view.firstRows.length > 0 && <FirstRows view={view} revision={asked.revision} />}
          </>
        )}
      </ViewFrame>
    </>
  );
}

interface PagerProps {
  view: DataView;
  pages: number[];
  onTurn: (pages: number[]) => void;
}

function Pager({ view: { columns, columnCount, firstColumn }, pages, onTurn }: PagerProps): JSX.Element | null {
  if (columns.length === columnCount) return null;
  const end = firstColumn + columns.length;
  return (
    <div class="bar pager">
      <span class="hint">
        Columns {formatNumber(firstColumn + 1)} to {formatNumber(end)}
      </span>
      <Button unavailable={pages.length === 0} onClick={() => onTurn(pages.slice(0, -1))}>
        Previous
      </Button>
      <Button unavailable={end >= columnCount} onClick={() => onTurn([...pages.filter((page) => page < end), end])}>
        Next
      </Button>
    </div>
  );
}

function FirstRows({ view: { columns, firstRows }, revision }: { view: DataView; revision: number }): JSX.Element {
  const outOfDate = useOutOfDate(revision);
  return (
    <section class="part">
      <h2>First rows</h2>
      <Scroller label="First rows">
        <table class="first-rows">
          <thead>
            <tr>
              <th scope="col">Line</th>
              {columns.map(({ name }) => (
                <NameCell key={name} name={name} scope="col" />
              ))}
            </tr>
          </thead>
          <tbody>
            {firstRows.map(({ row, line, cells }) => (
              <tr key={row}>
                <th scope="row">
                  <Button
                    class="link"
                    aria-label={`Go to line ${line}`}
                    unavailable={outOfDate}
                    onClick={() => revealRow(revision, row)}
                  >
                    {line}
                  </Button>
                </th>
                {cells.map((cell, index) => (
                  <td key={index}>
                    <span class="name" title={cell}>
                      {cell}
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </section>
  );
}
