import type { JSX } from "preact";
import { formatNumber, formatPValue } from "../../core/format";
import type { Coefficient, Report } from "../../core/report/report";
import { useKept, usePanel } from "../context";
import { Disclosure } from "../widgets/disclosure";
import { NameCell, Scroller } from "../widgets/layout";
import { ListEnd, SearchBox, useLongList } from "../widgets/long-list";
import { Message } from "../widgets/message";
import { formatRange } from "../wording";
import { Statistics } from "./statistics";

interface TableColumn {
  heading: string;
  meaning: string;
  /** A column in which this is null for every term is left out. */
  figure: Exclude<keyof Coefficient, "term">;
  format(coefficient: Coefficient): string;
}

const plain = (figure: TableColumn["figure"], heading: string, meaning: string, digits?: number): TableColumn => ({
  heading,
  meaning,
  figure,
  format: (coefficient) => formatNumber(coefficient[figure], digits),
});

const BASIC: TableColumn[] = [
  {
    heading: "θ",
    meaning: "The estimate, in the file's own units",
    figure: "estimate",
    format: ({ estimate }) => (estimate === null ? "dropped" : formatNumber(estimate)),
  },
  plain("scaled", "Scaled θ", "The same model in the scaled units that gradient descent runs in"),
  {
    heading: "95% interval",
    meaning: "The values of θ that the data are consistent with",
    figure: "lower",
    format: ({ lower, upper }) => formatRange(lower, upper),
  },
  {
    heading: "p",
    meaning: "The chance of an estimate this far from 0 if the term had no effect",
    figure: "pValue",
    format: ({ pValue }) => formatPValue(pValue),
  },
];

const FURTHER: TableColumn[] = [
  plain("standardError", "Std. error", "The standard error of θ", 4),
  plain("tValue", "t", "θ over its standard error", 3),
  plain("standardized", "Standardised", "Standard deviations of the target for one of the term", 3),
  plain("vif", "VIF", "How many times the other terms inflate the variance of θ", 3),
];

/** Up to this many terms are all listed. A longer table starts shorter still, to leave room for the plots. */
const MOST_LISTED_IN_FULL = 12;
const FIRST_OF_MANY = 6;

export function Coefficients({ report }: { report: Report }): JSX.Element {
  const { coefficients, caveats } = report;
  const [expanded, setExpanded] = useKept("statistics", false);
  const robust = usePanel().result?.settings.errors === "robust";
  const many = coefficients.length > MOST_LISTED_IN_FULL;
  const list = useLongList(coefficients, ({ term }) => term, many ? FIRST_OF_MANY : MOST_LISTED_IN_FULL);
  const holds = (figure: TableColumn["figure"]): boolean => coefficients.some((each) => each[figure] !== null);
  const isScaled = coefficients.some(({ estimate, scaled }) => formatNumber(estimate) !== formatNumber(scaled));
  const columns = (expanded ? [...BASIC, ...FURTHER] : BASIC).filter(({ figure }) =>
    figure === "scaled" ? isScaled && holds(figure) : holds(figure),
  );

  return (
    <section>
      <Scroller label="Coefficients">
        <table class="coefficients">
          <thead>
            <tr>
              <th scope="col">Term</th>
              {columns.map(({ heading, meaning }) => (
                <th key={heading} scope="col" title={meaning}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {list.shown.map((coefficient) => (
              <tr key={coefficient.term}>
                <NameCell name={coefficient.term} />
                {columns.map(({ figure, format }) => (
                  <td key={figure} class={figure}>
                    {format(coefficient)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="bar table-end">
        {(many || list.search !== "") && <SearchBox list={list} label="Search terms" />}
        <ListEnd list={list} />
        {!many && isScaled && <span class="hint">θ is in the file's units; scaled θ is what descent sees.</span>}
        {robust && holds("lower") && <span class="badge">robust errors</span>}
        <Disclosure label="More statistics" quiet open={expanded} onToggle={setExpanded} />
      </div>
      {expanded && <Statistics report={report} />}
      {(expanded || !holds("lower")) && caveats.length > 0 && (
        <p class="hint">
          <Message text={caveats.join(" ")} />
        </p>
      )}
    </section>
  );
}
