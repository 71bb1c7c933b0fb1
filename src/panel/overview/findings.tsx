import type { JSX } from "preact";
import type { Finding, Fix, Location, Severity } from "../../core/findings/finding";
import { useOutOfDate, useRevision } from "../context";
import { host } from "../host";
import { Button } from "../widgets/button";
import { Notice } from "../widgets/message";

const GRAVEST_FIRST: Severity[] = ["error", "warning", "info"];

export function Findings({ findings }: { findings: Finding[] }): JSX.Element | null {
  if (findings.length === 0) return null;
  const rank = ([, { severity }]: [number, Finding]): number => GRAVEST_FIRST.indexOf(severity);
  return (
    <ul id="findings" class="findings" aria-label="Findings" tabIndex={-1}>
      {[...findings.entries()]
        .sort((a, b) => rank(a) - rank(b))
        .map(([index, finding]) => (
          <FindingItem key={index} finding={finding} index={index} />
        ))}
    </ul>
  );
}

/** `index` is the finding's place in the report, by which the extension knows it. */
function FindingItem({ finding, index }: { finding: Finding; index: number }): JSX.Element {
  const { code, severity, message, fixes, alsoAt } = finding;
  const revision = useRevision();
  const outOfDate = useOutOfDate();
  // Several cells of one line would read as the same link again and again.
  const places = [finding, ...alsoAt].filter(
    (place, at, all) => all.findIndex(({ line }) => line === place.line) === at,
  );

  // It mends nothing, so it goes with the links.
  const silence = fixes.find((fix) => "change" in fix && fix.change.silence);
  const fixButton = (fix: Fix, look: string, text: string): JSX.Element => (
    <Button
      key={fix.title}
      class={look}
      aria-label={fix === silence ? fix.title : undefined}
      title={fix === silence ? fix.title : undefined}
      unavailable={outOfDate}
      onClick={() => host.postMessage({ type: "fix", revision, finding: index, fix: fixes.indexOf(fix) })}
    >
      {text}
    </Button>
  );

  return (
    <li class="finding" data-code={code}>
      <Notice severity={severity} text={message}>
        <div class="bar">
          {fixes.map((fix) => fix !== silence && fixButton(fix, "fix", fix.title.replaceAll("`", "")))}
          <span class="bar">
            {places.map((place, at) => (
              <Button
                key={place.line}
                class="link"
                aria-label={`Line ${place.line}`}
                unavailable={outOfDate}
                onClick={() => reveal(place)}
              >
                {at === 0 && (places.length > 1 ? "Lines " : "Line ")}
                {place.line}
                {at < places.length - 1 && ","}
              </Button>
            ))}
            <button
              class="link"
              title={`What ${code} means`}
              onClick={() => host.postMessage({ type: "explain", code })}
            >
              Explain
            </button>
            {silence && fixButton(silence, "link", "Silence")}
          </span>
        </div>
      </Notice>
    </li>
  );
}

function reveal({ line, column, endLine, endColumn, field }: Location): void {
  host.postMessage({ type: "reveal", location: { line, column, endLine, endColumn, field } });
}
