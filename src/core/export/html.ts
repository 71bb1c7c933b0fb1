import { extent } from "../arrays";
import { SAMPLE_ROWS } from "../assess/sample";
import { formatCount, formatSum } from "../format";
import type { Report } from "../report/report";
import { coefficientTable, statisticsTable } from "../report/tables";
import type { FitPlot, ResidualsView, Scatter, Trace } from "../report/views";
import { drawChart, escapeHtml, type Chart, type Layer } from "./svg";

export interface HtmlReport {
  title: string;
  report: Report;
  fit: FitPlot;
  trace: Trace;
  residuals: ResidualsView;
}

/** A cost that falls further than this would hug the axes of a linear plot. */
const LOG_FROM_RATIO = 100;

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
h2 { font-size: 1.1rem; margin-top: 2rem; }
code { font-family: ui-monospace, monospace; font-size: 0.95em; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 1.5rem 0.2rem 0; border-bottom: 1px solid #8884; text-align: left; }
.figures :is(th, td):not(:first-child) { text-align: right; white-space: nowrap; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1.5rem; }
figure { margin: 0; break-inside: avoid; }
svg text { font-size: 12px; fill: currentColor; text-anchor: middle; }
svg .end { text-anchor: end; }
svg path { fill: none; }
.grid { stroke: #8883; }
.points { stroke: #2f7fd1; stroke-opacity: 0.6; stroke-width: 5; stroke-linecap: round; }
.line { stroke: #d9730d; stroke-width: 2; }
.guide { stroke: #888; stroke-dasharray: 5 4; }
.band { fill: #d9730d22; }
`;

/** One file with no script and nothing to fetch. */
export function exportHtml({ title, report, fit, trace, residuals }: HtmlReport): string {
  const [heading, ...rows] = coefficientTable(report, 7);
  const row = (cells: string[], tag: string = "td"): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>`;
  const findings = report.findings.map(
    ({ severity, line, message }) => `<li><b>${severity}</b>, line ${line}: ${withCode(message)}</li>`,
  );
  const excluded = report.rows.excluded.filter(({ found }) => found).map(({ line }) => line);
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeHtml(title)}</title><style>${STYLE}</style></head><body><main>`,
    `<h1>${escapeHtml(title)}</h1><p><code>${escapeHtml(report.formula)}</code></p><p>${withCode(report.verdict)}</p>`,
    excluded.length > 0 ? `<p>Excluded: the rows on lines ${excluded.join(", ")}.</p>` : "",
    `<p><code>${escapeHtml(`${report.target.name} = ${formatSum(report.coefficients)}`)}</code></p>`,
    `<h2>Coefficients</h2><table class="figures">${row(heading, "th")}${rows.map((cells) => row(cells)).join("\n")}</table>`,
    ...report.caveats.map((caveat) => `<p>${escapeHtml(caveat)}</p>`),
    findings.length > 0 ? `<h2>Findings</h2><ul>${findings.join("\n")}</ul>` : "",
    `<h2>Charts</h2><div class="charts">${figuresOf(fit, trace, residuals).join("\n")}</div>`,
    `<h2>Statistics</h2><table>${statisticsTable(report)
      .map((cells) => row(cells))
      .join("\n")}</table>`,
    "</main></body></html>\n",
  ].join("\n");
}

function withCode(message: string): string {
  return escapeHtml(message).replace(/`([^`]*)`/g, "<code>$1</code>");
}

function figuresOf(fit: FitPlot, trace: Trace, { againstFitted, quantiles }: ResidualsView): string[] {
  const { curve } = fit;
  const bands = [curve?.prediction, curve?.confidence].flatMap((band): Layer[] =>
    band && curve ? [{ kind: "band", x: curve.x, ...band }] : [],
  );
  const costs = extent([...trace.cost, trace.optimum ?? Infinity].filter(Number.isFinite));
  const isLog = costs.min > 0 && costs.max > LOG_FROM_RATIO * costs.min;
  const descent: Chart = {
    title: "Convergence",
    xAxis: { label: "Iteration", isDate: false },
    yAxis: { label: isLog ? "J(θ), log scale" : "J(θ)", isDate: false, isLog },
    layers: [
      { kind: "line", x: trace.iterations, y: trace.cost },
      ...(trace.optimum === null ? [] : [level(trace.iterations, trace.optimum)]),
    ],
  };
  return [
    curve
      ? scatterFigure(
          "Fit",
          fit,
          [...bands, { kind: "line", ...curve }],
          `The fitted curve${bands.length > 0 ? ", with its 95% bands" : ""}.`,
        )
      : scatterFigure("Fit", fit, [identity(fit.x)], "A perfect prediction lies on the dashed line."),
    trace.cost.length > 0 ? figure(descent, "Gradient descent's cost. A dashed line marks the optimum.") : "",
    scatterFigure(
      "Residuals",
      againstFitted,
      [level(againstFitted.x, 0)],
      "A good model leaves an even band round zero.",
    ),
    quantiles.x.length > 0
      ? scatterFigure("Normal Q-Q", quantiles, [identity(quantiles.x)], "Gaussian errors follow the dashed line.")
      : "",
  ];
}

function scatterFigure(title: string, scatter: Scatter, over: Layer[], caption: string): string {
  const sample =
    scatter.total > SAMPLE_ROWS ? ` A sample of ${formatCount(scatter.x.length, "row")}, with the extreme ones.` : "";
  return figure(
    { ...scatter, title, layers: [{ kind: "points", x: scatter.x, y: scatter.y }, ...over] },
    caption + sample,
  );
}

function figure(chart: Chart, caption: string): string {
  return `<figure>${drawChart(chart)}<figcaption><b>${chart.title}.</b> ${caption}</figcaption></figure>`;
}

function identity(values: number[]): Layer {
  const ends = Object.values(extent(values));
  return { kind: "guide", x: ends, y: ends };
}

function level(values: number[], height: number): Layer {
  return { kind: "guide", x: Object.values(extent(values)), y: [height, height] };
}
