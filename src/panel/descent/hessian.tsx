import type { JSX } from "preact";
import { formatCount, formatNumber } from "../../core/format";
import type { DescentView } from "../../core/report/views";
import { Figures, NameCell, Scroller, type Figure } from "../widgets/layout";

const MOST_EIGENVALUES = 8;

export function Hessian({ view: { hessian, parameters } }: { view: DescentView }): JSX.Element {
  const { corner, eigenvalues, conditionNumber, alphaLimit } = hessian;
  const terms = parameters.slice(0, corner.length).map(({ term }) => term);
  const figures: Figure[] = [
    ["Largest stable α", formatNumber(alphaLimit, 4)],
    ["Condition number", formatNumber(conditionNumber, 4)],
    ["Eigenvalues", eigenvalues ? listEigenvalues(eigenvalues) : "too many to compute"],
  ];

  return (
    <section class="part hessian">
      <h2>Hessian</h2>
      <Figures figures={figures} />
      <Scroller label="Entries of the Hessian">
        <table>
          <thead>
            <tr>
              <td />
              {terms.map((term) => (
                <NameCell key={term} name={term} scope="col" />
              ))}
            </tr>
          </thead>
          <tbody>
            {terms.map((term, i) => (
              <tr key={term}>
                <NameCell name={term} />
                {terms.map((other, j) => (
                  <td key={other}>{formatNumber(corner[i][j], 4)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint">
        The curvature of J. α must stay below 2 over the largest eigenvalue, and the larger the condition number, the
        more steps descent needs.
        {terms.length < parameters.length &&
          ` The first ${terms.length} of ${formatCount(parameters.length, "parameter")} are shown.`}
      </p>
    </section>
  );
}

/** All of them, or the largest few and the smallest. */
function listEigenvalues(values: number[]): string {
  const texts = values.map((value) => formatNumber(value, 4));
  const hidden = texts.length - MOST_EIGENVALUES;
  return (hidden > 0 ? texts.toSpliced(MOST_EIGENVALUES - 1, hidden, "…") : texts).join("; ");
}
