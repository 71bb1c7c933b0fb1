import type { JSX } from "preact";
import { formatNumber } from "../../core/format";
import type { SolversView } from "../../core/report/views";
import { useView } from "../use-view";
import { NameCell, Scroller } from "../widgets/layout";
import { ViewFrame } from "../widgets/view-frame";
import { shortSolverName } from "../wording";

type Row = [name: string, cell: (run: SolversView["runs"][number]) => string];

const OUTCOMES: Row[] = [
  ["Outcome", ({ status }) => status],
  ["J(θ)", ({ cost }) => formatNumber(cost)],
  ["Iterations", ({ iterations }) => formatNumber(iterations, 9)],
  ["Time", ({ milliseconds }) => (milliseconds < 0.1 ? "< 0.1 ms" : `${formatNumber(milliseconds, 2)} ms`)],
  ["Distance", ({ distance }) => formatNumber(distance, 2)],
];

export function Solvers(): JSX.Element {
  return <ViewFrame asked={useView("solvers", {})}>{(view) => <SolverTable view={view} />}</ViewFrame>;
}

function SolverTable({ view: { terms, runs } }: { view: SolversView }): JSX.Element {
  const estimates = terms.map((term, index): Row => [`θ ${term}`, (run) => formatNumber(run.estimates[index])]);
  return (
    <>
      <Scroller label="Comparison of methods">
        <table class="solvers">
          <thead>
            <tr>
              <td />
              {runs.map(({ solver }) => (
                <th key={solver} scope="col">
                  {shortSolverName(solver)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...OUTCOMES, ...estimates].map(([name, cell]) => (
              <tr key={name}>
                <NameCell name={name} />
                {runs.map((run) => (
                  <td key={run.solver}>{cell(run)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint">
        θ is in the file's units. Distance is from the exact solution: ‖θ − θ*‖ / ‖θ*‖, in scaled units.
      </p>
    </>
  );
}
